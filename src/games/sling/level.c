#include "games/sling/level.h"

#include <stdlib.h>

#include "base/text.h"
#include "games/sling/yard.h"

enum { SETTLE_TICKS_MAX = 3 * TICKS_PER_SECOND };

// How far a piece may be out of place, in pixels, for a hand that did not snap to the grid.
static const float TOLERANCE = 4;
static const float LEDGE_SIDE_MIN = 32;

// Chipmunk finds a deep overlap where there is none if a circle's centre is exactly in line with
// the side of a box, and a grid makes that common.
static const vec2 OFF_GRID = {1.0f / 64, -1.0f / 64};

// A level as it is read, with the object that each placing came from.
struct draft {
    struct sling_level level;
    const struct map_object *sources[SLING_PIECES_MAX];
};

int sling_level_stars(const struct sling_level *level, int birds)
{
    return CLAMP(SLING_STARS_MAX - (birds - level->par), 1, SLING_STARS_MAX);
}

static bool find_origin(const struct map *map, vec2 *origin, struct error *error)
{
    bool found = false;
    for (int i = 0; i < map->object_count; i++) {
        const struct map_object *object = &map->objects[i];
        if (!text_equal(object->type, "sling"))
            continue;
        if (found)
            return map_failure(error, object, "a level has only one sling");
        *origin = vec_add(object->centre, vec(0, object->size.y / 2));
        found = true;
    }
    return found || failure(error, "no object has the class \"sling\"");
}

static struct rect bounds_of(const struct sling_placing *placing)
{
    const float turn = placing->piece->shape == SHAPE_CIRCLE ? 0 : placing->angle;
    const float c = fabsf(cosf(turn)), s = fabsf(sinf(turn));
    const vec2 size = placing->size;
    return rect_around(placing->at, c * size.x + s * size.y, s * size.x + c * size.y);
}

static struct rect rect_join(struct rect a, struct rect b)
{
    const float left = fminf(a.x, b.x), top = fminf(a.y, b.y);
    return (struct rect){left, top, fmaxf(a.x + a.width, b.x + b.width) - left,
                         fmaxf(a.y + a.height, b.y + b.height) - top};
}

// Takes the object's size for a ledge, and holds any other piece to its own, lying or upright.
static bool fit_size(struct sling_placing *placing, const struct map_object *object,
                     struct error *error)
{
    const vec2 size = object->size, own = placing->piece->size;
    if (placing->piece->stuff == STUFF_LEDGE) {
        placing->size = size;
        if (object->angle != 0)
            return map_failure(error, object, "a ledge cannot be rotated");
        return fminf(size.x, size.y) >= LEDGE_SIDE_MIN ||
               map_failure(error, object, "a ledge must be at least %g pixels each way",
                           LEDGE_SIDE_MIN);
    }
    placing->size = own;
    if (vec_distance(size, own) <= TOLERANCE)
        return true;
    placing->angle += TAU / 4;
    return vec_distance(size, vec(own.y, own.x)) <= TOLERANCE ||
           map_failure(error, object, "it is %g by %g pixels, but must be %g by %g", size.x, size.y,
                       own.x, own.y);
}

static bool check_place(const struct sling_placing *placing, const struct map_object *object,
                        struct error *error)
{
    const struct rect plot = SLING_PLOT, bounds = rect_grow(bounds_of(placing), -TOLERANCE);
    if (bounds.x < plot.x || bounds.x + bounds.width > plot.x + plot.width)
        return map_failure(error, object, "it must lie from %g to %g pixels right of the sling",
                           plot.x, plot.x + plot.width);
    if (bounds.y < plot.y)
        return map_failure(error, object, "it is more than %g pixels above the ground", -plot.y);
    // A turned roof does not fill its bounds, so the trial run judges it.
    if (bounds.y + bounds.height > 0 && (placing->piece->shape != SHAPE_ROOF || placing->at.y > 0))
        return map_failure(error, object, "it is in the ground, which is at the sling's foot");
    return true;
}

static bool place(struct draft *draft, const struct map_object *object, vec2 origin,
                  struct error *error)
{
    struct sling_level *level = &draft->level;
    struct sling_placing placing = {
        .piece = sling_piece_named(object->type),
        .at = vec_sub(object->centre, origin),
        .angle = object->angle + (object->flips & MAP_FLIP_Y ? TAU / 2 : 0),
    };
    if (!placing.piece)
        return map_failure(error, object,
                           "its class must be a piece, such as wood-plank, robot or ledge");
    if (level->placing_count == SLING_PIECES_MAX)
        return map_failure(error, object, "a level holds at most %d pieces", SLING_PIECES_MAX);
    if (!fit_size(&placing, object, error) || !check_place(&placing, object, error))
        return false;
    if (placing.piece->shape == SHAPE_CIRCLE)
        placing.at = vec_add(placing.at, OFF_GRID);
    const struct rect bounds = bounds_of(&placing);
    level->fort = level->placing_count ? rect_join(level->fort, bounds) : bounds;
    draft->sources[level->placing_count] = object;
    level->placings[level->placing_count++] = placing;
    return true;
}

static bool read_pieces(struct draft *draft, const struct map *map, struct error *error)
{
    vec2 origin = {0};
    if (!find_origin(map, &origin, error))
        return false;
    for (int i = 0; i < map->object_count; i++)
        if (!text_equal(map->objects[i].type, "sling") &&
            !place(draft, &map->objects[i], origin, error))
            return false;
    return true;
}

// Lets the fort stand until it sleeps, and blames the piece that moved the furthest.
static bool stands(const struct draft *draft, struct sling_yard *yard, struct error *error)
{
    const struct contacts contacts = physics_step(yard->physics, SLING_STEP_SECONDS);
    for (int i = 0; i < contacts.count; i++) {
        const int *tags = contacts.items[i].tags;
        const int first = MIN(tags[0], tags[1]), last = MAX(tags[0], tags[1]);
        if (contacts.items[i].depth > TOLERANCE && last < SLING_PIECES_MAX)
            return map_failure(error, draft->sources[last], "it overlaps object %d by %.0f pixels",
                               draft->sources[first]->id, contacts.items[i].depth);
    }
    for (int tick = 0; tick < SETTLE_TICKS_MAX && !sling_yard_is_asleep(yard); tick++)
        sling_yard_tick(yard);

    int worst = 0;
    float furthest = 0;
    for (int i = 0; i < draft->level.placing_count; i++) {
        const struct sling_placing *placing = &draft->level.placings[i];
        const struct motion now = yard->things[i].motion;
        const float moved = vec_distance(now.at, placing->at) +
                            fabsf(now.angle - placing->angle) * placing->size.x / 2;
        if (moved > furthest) {
            furthest = moved;
            worst = i;
        }
    }
    return furthest <= 2 * TOLERANCE ||
           map_failure(error, draft->sources[worst], "it falls or rolls before it is hit");
}

static bool try_out(const struct draft *draft, struct error *error)
{
    struct sling_yard *yard = allocate(1, sizeof *yard);
    sling_yard_init(yard, &draft->level);
    const bool good =
        yard->robots > 0 ? stands(draft, yard, error) : failure(error, "there is no robot to hit");
    sling_yard_finish(yard);
    free(yard);
    return good;
}

static void *build(const struct map *map, const struct theme *theme, struct error *error)
{
    (void)theme;
    struct draft draft = {0};
    if (!read_pieces(&draft, map, error) ||
        !sling_level_read_properties(&draft.level, map->properties, error) ||
        !try_out(&draft, error))
        return NULL;
    struct sling_level *level = allocate(1, sizeof *level);
    *level = draft.level;
    return level;
}

static bool has_more_than_ground(const struct map *map, const struct map_layer *layer)
{
    for (int i = 0; i < map->columns * map->rows; i++) {
        const struct map_tile *tile = map_cell_tile(map, layer->cells[i]);
        if (tile && !text_equal(tile->type, "ground"))
            return true;
    }
    return false;
}

static void note(struct map *map, const struct theme *theme)
{
    for (int i = 0; i < map->layer_count; i++)
        if (has_more_than_ground(map, &map->layers[i]))
            map_note(map, "layer \"%s\": a tile layer is not played; place pieces with Insert Tile",
                     map->layers[i].name);
    for (const struct map_object *object = map->objects; object < map->objects + map->object_count;
         object++) {
        const struct map_tile *tile = object->tile;
        if (tile && theme_tile_sprite(theme, "sling", tile->image) !=
                        theme_named_sprite(theme, "sling", object->type))
            map_note(map, "the picture %s is not played; a %s is drawn as sling/art/%s.png",
                     map_file_name(tile->image), object->type, object->type);
        if (tile && tile->hull_count > 0)
            map_note(map, "tile %d: collision shapes are not played; a %s has its own", tile->id,
                     object->type);
    }
}

const struct map_recipe sling_recipe = {
    .pack = "sling", .build = build, .destroy = free, .note = note};
