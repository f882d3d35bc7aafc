#include "games/sling/rules/level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "games/sling/rules/sim.h"

// The map's properties.

const char *sling_sky_name(enum sling_sky sky)
{
    static const char *const NAMES[SKY_COUNT] = {"day", "dusk", "night"};
    return NAMES[sky];
}

const char *sling_solution_property(int index)
{
    static const char *const NAMES[SLING_SOLUTIONS] = {"solution", "other-solution"};
    return NAMES[index];
}

static bool read_birds(struct sling_level *level, const char *list, struct error *error)
{
    struct text words = text_format("%s", list);
    for (char *rest = words.chars, *word; (word = strtok_r(rest, " ,;\t\r\n", &rest));) {
        enum sling_bird bird = 0;
        while (bird < BIRD_COUNT && strcasecmp(word, sling_bird_piece(bird)->name) != 0)
            bird++;
        if (bird == BIRD_COUNT)
            return failure(error, "property \"birds\": \"%s\" is not plain, dasher or bomb", word);
        if (level->bird_count == SLING_BIRDS_MAX)
            return failure(error, "property \"birds\": there are more than %d", SLING_BIRDS_MAX);
        level->birds[level->bird_count++] = bird;
    }
    return level->bird_count > 0 || failure(error, "property \"birds\": there are none");
}

static bool read_shot(struct sling_shot *shot, const char *text)
{
    long numbers[3] = {0};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = strtol(text, &end, 10);
        text = end;
    }
    *shot = (struct sling_shot){{(int)numbers[0], (int)numbers[1]}, (int)numbers[2]};
    return text[strspn(text, " \t\r")] == '\0' && numbers[0] >= 0 &&
           numbers[0] <= SLING_SWEEP_ANGLE_MAX && numbers[1] >= SLING_POWER_MIN &&
           numbers[1] <= SLING_POWER_MAX && numbers[2] >= 0 && numbers[2] <= SLING_SHOT_TICKS_MAX;
}

// Our map files never change, since replays and tables name them by their hashes. So where a stored
// solution has stopped winning, its replacement is here.
static const char *solution_text(const struct tilemap *map, int index)
{
    static const struct {
        uint64_t map_hash;
        int index;
        const char *shots;
    } REPLACED[] = {
        {0x7b24dcfcabb44a44, 0, "24 80"},    // 03-dominoes
        {0x12008efafd0ec850, 1, "48 59 66"}, // 09-high-rise
        {0x87abde4a2f511e8b, 0, "53 65 68"}, // 10-toll-bridge
    };
    for (int i = 0; i < COUNT_OF(REPLACED); i++)
        if (REPLACED[i].map_hash == map->hash && REPLACED[i].index == index)
            return REPLACED[i].shots;
    return tilemap_text_property(map->properties, sling_solution_property(index), "");
}

static bool read_solution(struct sling_level *level, int index, const struct tilemap *map,
                          struct error *error)
{
    const char *name = sling_solution_property(index);
    struct sling_solution *solution = &level->solutions[index];
    struct text shots = text_format("%s", solution_text(map, index));
    for (char *rest = shots.chars, *shot; (shot = strtok_r(rest, ",;\n", &rest));) {
        shot += strspn(shot, " \t\r");
        if (*shot == '\0')
            continue;
        if (solution->count == level->bird_count)
            return failure(error, "property \"%s\": there are more shots than birds", name);
        if (!read_shot(&solution->shots[solution->count++], shot))
            return failure(error,
                           "property \"%s\": \"%s\" is not an angle from 0 to %d, a power "
                           "from %d to %d and perhaps a tick to dash at",
                           name, shot, SLING_SWEEP_ANGLE_MAX, SLING_POWER_MIN, SLING_POWER_MAX);
    }
    return true;
}

static bool read_sky(struct sling_level *level, const char *text, struct error *error)
{
    char word[16] = "day";
    sscanf(text, "%15s", word);
    for (level->sky = 0; level->sky < SKY_COUNT; level->sky++)
        if (strcasecmp(word, sling_sky_name(level->sky)) == 0)
            return true;
    return failure(error, "property \"sky\": \"%s\" is not day, dusk or night", text);
}

// Fills in the birds, par, solutions and sky of a zeroed level, or names the wrong property.
static bool read_properties(struct sling_level *level, const struct tilemap *map,
                            struct error *error)
{
    const struct tilemap_properties properties = map->properties;
    if (!read_birds(level, tilemap_text_property(properties, "birds", "plain plain plain"), error))
        return false;
    float par = MAX(level->bird_count - 2, 1);
    if (!tilemap_number_property(properties, "par", 1, level->bird_count, &par, error))
        return false;
    level->par = (int)par;
    if (level->par != par)
        return failure(error, "property \"par\": %g is not a whole number of birds", par);
    for (int i = 0; i < SLING_SOLUTIONS; i++)
        if (!read_solution(level, i, map, error))
            return false;
    return read_sky(level, tilemap_text_property(properties, "sky", ""), error);
}

// The map's objects.

enum { SETTLE_TICKS_MAX = 3 * TICKS_PER_SECOND };

// How far a piece may be out of place, in pixels, for a hand that did not snap to the grid.
static const float TOLERANCE = 4;
static const float LEDGE_SIDE_MIN = 32;

// Chipmunk finds a deep overlap where there is none if a circle's centre is exactly in line with
// the side of a box, and a grid makes that common.
static const vec2 OFF_GRID = {1.0f / 64, -1.0f / 64};

// A level while it is read, with the object that each placement came from.
struct level_draft {
    struct sling_level level;
    const struct tilemap_object *sources[SLING_PIECES_MAX];
};

int sling_level_stars(const struct sling_level *level, int birds)
{
    return CLAMP(SLING_STARS_MAX - (birds - level->par), 1, SLING_STARS_MAX);
}

static bool find_origin(const struct tilemap *map, vec2 *origin, struct error *error)
{
    bool found = false;
    for (int i = 0; i < map->object_count; i++) {
        const struct tilemap_object *object = &map->objects[i];
        if (!text_equal(object->type, "sling"))
            continue;
        if (found)
            return tilemap_failure(error, object, "a level has only one sling");
        *origin = vec_add(object->centre, vec(0, object->size.y / 2));
        found = true;
    }
    return found || failure(error, "no object has the class \"sling\"");
}

static struct rect bounds_of(const struct sling_placement *placement)
{
    const float turn = placement->piece->shape == SHAPE_CIRCLE ? 0 : placement->angle;
    const vec2 unit = trig_polar(TRIG_PORTABLE, turn, 1);
    const float c = fabsf(unit.x), s = fabsf(unit.y);
    const vec2 size = placement->size;
    return rect_around(placement->at, c * size.x + s * size.y, s * size.x + c * size.y);
}

static struct rect rect_join(struct rect a, struct rect b)
{
    const float left = fminf(a.x, b.x), top = fminf(a.y, b.y);
    return (struct rect){left, top, fmaxf(a.x + a.width, b.x + b.width) - left,
                         fmaxf(a.y + a.height, b.y + b.height) - top};
}

// Takes the object's size for a ledge, and holds any other piece to its own, lying or upright.
static bool fit_size(struct sling_placement *placement, const struct tilemap_object *object,
                     struct error *error)
{
    const vec2 size = object->size, own = placement->piece->size;
    if (placement->piece->material == MATERIAL_LEDGE) {
        placement->size = size;
        if (object->angle != 0)
            return tilemap_failure(error, object, "a ledge cannot be rotated");
        return fminf(size.x, size.y) >= LEDGE_SIDE_MIN ||
               tilemap_failure(error, object, "a ledge must be at least %g pixels each way",
                               LEDGE_SIDE_MIN);
    }
    placement->size = own;
    if (vec_distance(size, own) <= TOLERANCE)
        return true;
    placement->angle += TAU / 4;
    return vec_distance(size, vec(own.y, own.x)) <= TOLERANCE ||
           tilemap_failure(error, object, "it is %g by %g pixels, but must be %g by %g", size.x,
                           size.y, own.x, own.y);
}

static bool check_place(const struct sling_placement *placement,
                        const struct tilemap_object *object, struct error *error)
{
    const struct rect plot = SLING_PLOT, bounds = rect_grow(bounds_of(placement), -TOLERANCE);
    if (bounds.x < plot.x || bounds.x + bounds.width > plot.x + plot.width)
        return tilemap_failure(error, object, "it must lie from %g to %g pixels right of the sling",
                               plot.x, plot.x + plot.width);
    if (bounds.y < plot.y)
        return tilemap_failure(error, object, "it is more than %g pixels above the ground",
                               -plot.y);
    // A turned roof does not fill its bounds, so `check_stability` judges it.
    if (bounds.y + bounds.height > 0 &&
        (placement->piece->shape != SHAPE_ROOF || placement->at.y > 0))
        return tilemap_failure(error, object, "it is in the ground, which is at the sling's foot");
    return true;
}

static bool place(struct level_draft *draft, const struct tilemap_object *object, vec2 origin,
                  struct error *error)
{
    struct sling_level *level = &draft->level;
    struct sling_placement placement = {
        .piece = sling_piece_named(object->type),
        .at = vec_sub(object->centre, origin),
        .angle = object->angle + (object->flips & TILEMAP_FLIP_Y ? TAU / 2 : 0),
    };
    if (!placement.piece)
        return tilemap_failure(error, object,
                               "its class must be a piece, such as wood-plank, robot or ledge");
    if (level->placement_count == SLING_PIECES_MAX)
        return tilemap_failure(error, object, "a level holds at most %d pieces", SLING_PIECES_MAX);
    if (!fit_size(&placement, object, error) || !check_place(&placement, object, error))
        return false;
    if (placement.piece->shape == SHAPE_CIRCLE)
        placement.at = vec_add(placement.at, OFF_GRID);
    const struct rect bounds = bounds_of(&placement);
    level->fort = level->placement_count ? rect_join(level->fort, bounds) : bounds;
    draft->sources[level->placement_count] = object;
    level->placements[level->placement_count++] = placement;
    return true;
}

static bool read_pieces(struct level_draft *draft, const struct tilemap *map, struct error *error)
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
static bool stands(const struct level_draft *draft, struct sling_sim *sim, struct error *error)
{
    const struct contacts contacts = physics_step(sim->physics, SLING_STEP_SECONDS);
    for (int i = 0; i < contacts.count; i++) {
        const int *tags = contacts.items[i].tags;
        const int first = MIN(tags[0], tags[1]), last = MAX(tags[0], tags[1]);
        if (contacts.items[i].depth > TOLERANCE && last < SLING_PIECES_MAX)
            return tilemap_failure(error, draft->sources[last],
                                   "it overlaps object %d by %.0f pixels",
                                   draft->sources[first]->id, contacts.items[i].depth);
    }
    for (int tick = 0; tick < SETTLE_TICKS_MAX && !sling_sim_is_asleep(sim); tick++)
        sling_sim_tick(sim);

    int worst = 0;
    float furthest = 0;
    for (int i = 0; i < draft->level.placement_count; i++) {
        const struct sling_placement *placement = &draft->level.placements[i];
        const struct motion now = sim->entities[i].motion;
        const float moved = vec_distance(now.at, placement->at) +
                            fabsf(now.angle - placement->angle) * placement->size.x / 2;
        if (moved > furthest) {
            furthest = moved;
            worst = i;
        }
    }
    return furthest <= 2 * TOLERANCE ||
           tilemap_failure(error, draft->sources[worst], "it falls or rolls before it is hit");
}

static bool check_stability(const struct level_draft *draft, struct error *error)
{
    struct sling_sim *sim = allocate(1, sizeof *sim);
    sling_sim_init(sim, &draft->level);
    const bool good =
        sim->robots > 0 ? stands(draft, sim, error) : failure(error, "there is no robot to hit");
    sling_sim_finish(sim);
    free(sim);
    return good;
}

static void *build(const struct tilemap *map, const struct theme *theme, struct error *error)
{
    (void)theme;
    struct level_draft draft = {.level.trig = map->trig};
    if (!read_pieces(&draft, map, error) || !read_properties(&draft.level, map, error) ||
        !check_stability(&draft, error))
        return NULL;
    struct sling_level *level = allocate(1, sizeof *level);
    *level = draft.level;
    return level;
}

static bool has_more_than_ground(const struct tilemap *map, const struct tilemap_layer *layer)
{
    for (int i = 0; i < map->columns * map->rows; i++) {
        const struct tilemap_tile *tile = tilemap_cell_tile(map, layer->cells[i]);
        if (tile && !text_equal(tile->type, "ground"))
            return true;
    }
    return false;
}

static void note(struct tilemap *map, const struct theme *theme)
{
    for (int i = 0; i < map->layer_count; i++)
        if (has_more_than_ground(map, &map->layers[i]))
            tilemap_add_note(
                map, "layer \"%s\": a tile layer is not played; place pieces with Insert Tile",
                map->layers[i].name);
    for (const struct tilemap_object *object = map->objects;
         object < map->objects + map->object_count; object++) {
        const struct tilemap_tile *tile = object->tile;
        if (tile && theme_tile_sprite(theme, "sling", tile->image) !=
                        theme_named_sprite(theme, "sling", object->type))
            tilemap_add_note(map, "the picture %s is not played; a %s is drawn as sling/art/%s.png",
                             basename(tile->image), object->type, object->type);
        if (tile && tile->shape_count > 0)
            tilemap_add_note(map, "tile %d: collision shapes are not played; a %s has its own",
                             tile->id, object->type);
    }
}

const struct level_builder sling_level_builder = {
    .pack = "sling", .build = build, .destroy = free, .note = note};
