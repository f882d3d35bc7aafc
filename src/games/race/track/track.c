#include "games/race/track/track.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "games/race/track/colliders.h"

struct track_builder {
    struct track *track;
    const struct tilemap *map;
    const struct theme *theme;
    const char **sprites;                 // for each of the map's tiles, once it has been looked up
    const struct tilemap_object **owners; // for each collider: its object, or NULL
    bool above_ground;       // a lower tile layer has ground that differs from the fill
    struct physics *physics; // of the colliders, to test the course against
    struct error *error;
};

// The course: the racing line, the start places and the power-ups.

static const char *const POWER_CLASSES[POWER_COUNT] = {"boost", "shield", "oil"};

static const float CLOSED_WITHIN = 48; // of each other, a polyline's ends count as joined
static const float ROOM_STEP = 8, ROOM_MAX = 280;
static const float GRID_LENGTH_MAX = 1500;

static enum power power_of(const char *class)
{
    enum power power = 0;
    while (power < POWER_COUNT && !text_equal(class, POWER_CLASSES[power]))
        power++;
    return power;
}

// Says whether objects of that class belong to the course.
static bool is_course_class(const char *class)
{
    return text_equal(class, "line") || text_equal(class, "start") || power_of(class) < POWER_COUNT;
}

// Says whether a rover can go from one point to the other, and if not, what is in the way.
static bool is_clear(const struct track_builder *builder, vec2 from, vec2 to)
{
    struct error *error = builder->error;
    struct sweep_hit hit;
    if (!physics_sweep(builder->physics, from, to, ROVER_WIDTH / 2, &hit))
        return true;
    const struct tilemap_object *owner = builder->owners[hit.tag - RACERS];
    if (!owner)
        return failure(error, "it crosses scenery at %.0f, %.0f", hit.at.x, hit.at.y);
    return failure(error, "it crosses scenery, object %d (%s), at %.0f, %.0f", owner->id,
                   owner->type, hit.at.x, hit.at.y);
}

static float road_width_beside(const struct track_builder *builder, const struct waypoint *waypoint,
                               float side)
{
    float room = 0;
    while (room < ROOM_MAX &&
           track_terrain(builder->track, waypoint_beside(waypoint, side * (room + ROOM_STEP))).road)
        room += ROOM_STEP;
    struct sweep_hit hit;
    if (physics_sweep(builder->physics, waypoint->at, waypoint_beside(waypoint, side * room),
                      ROOM_STEP, &hit))
        room *= hit.fraction;
    return room;
}

static bool lay_line(const struct track_builder *builder, const struct tilemap_object *object)
{
    struct track *track = builder->track;
    struct error *error = builder->error;
    struct racing_line *line = &track->line;
    if (!object->points)
        return failure(error, "the racing line must be a polygon");
    const float gap = vec_distance(object->points[0], object->points[object->point_count - 1]);
    if (object->shape == TILEMAP_POLYLINE && gap > CLOSED_WITHIN)
        return failure(error, "it is open, its ends %.0f pixels apart; end it on its first point",
                       gap);
    if (!racing_line_init(line, builder->map->trig, object->points,
                          object->point_count - (gap <= CLOSED_WITHIN)))
        return failure(error, "it is %.0f pixels long; a lap must be %d to %d", line->length,
                       LINE_LENGTH_MIN, LINE_LENGTH_MAX);

    for (int i = 0; i < line->count; i++) {
        struct waypoint *waypoint = &line->waypoints[i];
        const struct terrain terrain = track_terrain(track, waypoint->at);
        if (!terrain.road || !rect_contains(track->area, waypoint->at))
            return failure(error, "it leaves the road at %.0f, %.0f", waypoint->at.x,
                           waypoint->at.y);
        if (!is_clear(builder, waypoint->at, line->waypoints[(i + 1) % line->count].at))
            return false;
        waypoint->grip = terrain.grip;
        waypoint->left = road_width_beside(builder, waypoint, -1);
        waypoint->right = road_width_beside(builder, waypoint, 1);
    }
    racing_line_complete(line);
    return true;
}

static bool add_line(const struct track_builder *builder)
{
    const struct tilemap *map = builder->map;
    struct error *error = builder->error;
    const struct tilemap_object *found = NULL;
    for (const struct tilemap_object *object = map->objects;
         object < map->objects + map->object_count; object++) {
        if (!text_equal(object->type, "line"))
            continue;
        if (found)
            return tilemap_failure(error, object, "object %d is already the racing line",
                                   found->id);
        found = object;
    }
    if (!found)
        return failure(error, "it has no racing line; draw a polygon and give it the class line");
    return lay_line(builder, found) || tilemap_failure(error, found, "%s", error->message);
}

static float distance_to_line(const struct racing_line *line, vec2 at)
{
    return line->length -
           racing_line_locate(line, at, LINE_SEGMENTS / 2, LINE_SEGMENTS / 2).distance;
}

// Adds a start place to the `count` so far, keeping them in order.
static bool add_start(const struct track_builder *builder, vec2 at, int count)
{
    struct track *track = builder->track;
    struct error *error = builder->error;
    const struct racing_line *line = &track->line;
    const float behind = distance_to_line(line, at);
    if (count == RACERS)
        return failure(error, "there are already %d start places", RACERS);
    if (!track_terrain(track, at).road)
        return failure(error, "it is off the road");
    if (behind < ROVER_LENGTH / 2 || behind > GRID_LENGTH_MAX ||
        vec_distance(at, line_point(line, -behind, 0)) > ROOM_MAX)
        return failure(error, "it must be %.0f to %.0f pixels before the line's first point",
                       ROVER_LENGTH / 2, GRID_LENGTH_MAX);
    for (int i = 0; i < count; i++)
        if (vec_distance(at, track->starts[i]) < ROVER_LENGTH)
            return failure(error, "it is within %.0f pixels of another", ROVER_LENGTH);
    for (; count > 0 && distance_to_line(line, track->starts[count - 1]) > behind; count--)
        track->starts[count] = track->starts[count - 1];
    track->starts[count] = at;
    const vec2 axle =
        vec_scale(line_waypoint(line, -behind)->along, (ROVER_LENGTH - ROVER_WIDTH) / 2);
    return is_clear(builder, vec_sub(at, axle), vec_add(at, axle));
}

static bool add_pickup(struct track *track, enum power power, vec2 at, struct error *error)
{
    if (track->pickup_count == TRACK_PICKUPS_MAX)
        return failure(error, "a track can have at most %d power-ups", TRACK_PICKUPS_MAX);
    track->pickups[track->pickup_count++] =
        (struct pickup){power, at, racing_line_locate(&track->line, at, 0, LINE_SEGMENTS)};
    return true;
}

static bool add_places(const struct track_builder *builder)
{
    const struct tilemap *map = builder->map;
    struct error *error = builder->error;
    int starts = 0;
    for (int i = 0; i < map->object_count; i++) {
        const struct tilemap_object *object = &map->objects[i];
        const enum power power = power_of(object->type);
        bool added = true;
        if (text_equal(object->type, "start"))
            added = add_start(builder, object->centre, starts++);
        else if (power < POWER_COUNT)
            added = add_pickup(builder->track, power, object->centre, error);
        if (!added)
            return tilemap_failure(error, object, "%s", error->message);
    }
    return starts == RACERS ||
           failure(error, "it has %d start places, and needs %d", starts, RACERS);
}

// Adds the racing line, the start places and the power-ups, and checks them against the props.
static bool add_course(struct track_builder *builder)
{
    // Chipmunk's tree grows lopsided when scenery comes in rows, as it does from Tiled.
    const struct physics_options grid = {.cell = 256};
    builder->physics = track_create_physics(builder->track, grid);
    const bool added = add_line(builder) && add_places(builder);
    physics_destroy(builder->physics);
    return added;
}

// Props: the pictures of the tile layers and the objects.

enum { PROP_SIDE_MAX = 2048, PROPS_MAX = 32768 };

static const float GROUND_GRIP = 0.8f, GROUND_SPEED = 0.5f;

static const struct {
    const char *class;
    enum prop_layer layer;
} LAYERS[] = {
    {"ground", PROP_GROUND}, {"patch", PROP_PATCH},     {"road", PROP_ROAD},
    {"paint", PROP_PAINT},   {"start", PROP_PAINT},     {"tree", PROP_SCENERY},
    {"tyres", PROP_SCENERY}, {"scenery", PROP_SCENERY},
};

// A tile as it is used in one place.
struct tile_placement {
    const struct tilemap_tile *tile;
    const struct tilemap_object *object; // or NULL in a tile layer
    vec2 centre, size;
    float angle;
    unsigned flips;
};

static struct prop pose_prop(enum trig trig, const struct tile_placement *placement)
{
    const vec2 mirror =
        vec(placement->flips & TILEMAP_FLIP_X ? -1 : 1, placement->flips & TILEMAP_FLIP_Y ? -1 : 1);
    const vec2 size = placement->size;
    const bool diagonal = placement->flips & TILEMAP_FLIP_DIAGONAL;
    const vec2 turn = trig_polar(trig, placement->angle, 1);
    const float cosine = fabsf(turn.x), sine = fabsf(turn.y);
    const vec2 upright = diagonal ? vec(size.y, size.x) : size;
    return (struct prop){
        .part = placement->tile->part,
        .centre = placement->centre,
        .size = diagonal ? vec(size.x * mirror.y, -size.y * mirror.x)
                         : vec(size.x * mirror.x, size.y * mirror.y),
        .angle = placement->angle + (diagonal ? TAU / 4 : 0),
        .bounds = rect_around(placement->centre, upright.x * cosine + upright.y * sine,
                              upright.x * sine + upright.y * cosine),
        .in_cell = !placement->object,
    };
}

static bool choose_layer(const char *class, enum prop_layer *layer, struct error *error)
{
    for (int i = 0; i < COUNT_OF(LAYERS); i++) {
        *layer = LAYERS[i].layer;
        if (text_equal(class, LAYERS[i].class))
            return true;
    }
    return failure(error, "its class must be ground, patch, road, paint, tree, tyres or scenery");
}

static bool read_terrain(struct prop *prop, struct tilemap_properties properties,
                         struct error *error)
{
    prop->terrain = prop->layer == PROP_ROAD ? (struct terrain){true, 1, 1}
                                             : (struct terrain){false, GROUND_GRIP, GROUND_SPEED};
    return tilemap_number_property(properties, "grip", 0.4f, 2, &prop->terrain.grip, error) &&
           tilemap_number_property(properties, "speed", 0.3f, 1, &prop->terrain.speed, error);
}

static const char *find_sprite(struct track_builder *builder, const struct tilemap_tile *tile)
{
    const char **sprite = &builder->sprites[tile - builder->map->tiles];
    *sprite = *sprite ? *sprite : theme_tile_sprite(builder->theme, "race", tile->image);
    if (!*sprite)
        error_set(builder->error,
                  "its picture %s is not in the theme or cannot be read; put it in race/art, as "
                  "PNG, JPEG or SVG",
                  tile->image);
    return *sprite;
}

// Says whether a tile is drawn as the pattern that fills the world would draw it.
static bool is_plain_ground(const struct prop *prop, const struct tile_placement *placement)
{
    return prop->layer == PROP_GROUND && !placement->object && !placement->flips &&
           prop->part.width == 0;
}

// Says whether a cell of plain ground needs no prop, because the track's fill looks and drives the
// same. Above a layer with other ground it does need one, to cover that.
static bool is_same_as_fill(const struct track_builder *builder, const struct prop *prop,
                            const struct tile_placement *placement)
{
    const struct prop *fill = &builder->track->ground;
    if (prop->sprite != fill->sprite || placement->size.x != placement->tile->size.x ||
        placement->size.y != placement->tile->size.y)
        return false;
    return builder->map->mode == TILEMAP_AS_IN_0_1 ||
           (!builder->above_ground && prop->terrain.grip == fill->terrain.grip &&
            prop->terrain.speed == fill->terrain.speed);
}

static bool add_colliders(struct track_builder *builder, const struct prop *prop,
                          const struct tile_placement *placement)
{
    const int first = builder->track->collider_count;
    if (!colliders_add(builder->track, builder->map, prop, placement->tile, builder->error))
        return false;
    for (int i = first; i < builder->track->collider_count; i++) {
        builder->owners =
            allocate_one_more(builder->owners, i, sizeof(const struct tilemap_object *));
        builder->owners[i] = placement->object;
    }
    return true;
}

static bool add_prop(struct track_builder *builder, const struct tile_placement *placement)
{
    struct track *track = builder->track;
    const struct tilemap_tile *tile = placement->tile;
    const struct tilemap_object *object = placement->object;
    struct prop prop = pose_prop(builder->map->trig, placement);
    if (!*tile->image)
        return failure(builder->error, "its tileset gives it no picture");
    if (fminf(fminf(tile->size.x, tile->size.y), fminf(placement->size.x, placement->size.y)) < 1 ||
        fmaxf(placement->size.x, placement->size.y) > PROP_SIDE_MAX)
        return failure(builder->error, "it must be 1 to %d pixels each way", PROP_SIDE_MAX);
    if (track->props.count == PROPS_MAX)
        return failure(builder->error, "a track can have at most %d pictures", PROPS_MAX);
    prop.sprite = find_sprite(builder, tile);
    if (!prop.sprite ||
        !choose_layer(object ? object->type : tile->type, &prop.layer, builder->error) ||
        !read_terrain(&prop, object ? object->properties : tile->properties, builder->error))
        return false;

    if (is_plain_ground(&prop, placement)) {
        if (!track->ground.sprite)
            track->ground = prop;
        if (is_same_as_fill(builder, &prop, placement))
            return true;
    }
    if (prop.layer == PROP_ROAD && tile->shape_count > 0)
        prop.road = collision_shape_place(builder->map->trig, &prop, tile, &tile->shapes[0]);
    else if (placement->angle != 0 && (prop.layer == PROP_ROAD || prop.layer == PROP_GROUND) &&
             builder->map->mode == TILEMAP_AS_IN_TILED)
        prop.road = collision_shape_place(builder->map->trig, &prop, tile, NULL);
    props_add(&track->props, prop);
    return prop.layer != PROP_SCENERY || add_colliders(builder, &prop, placement);
}

static bool add_layer(struct track_builder *builder, const struct tilemap_layer *layer)
{
    const struct tilemap *map = builder->map;
    for (int i = 0; i < map->columns * map->rows; i++) {
        const struct tilemap_tile *tile = tilemap_cell_tile(map, layer->cells[i]);
        if (!tile)
            continue;
        // A tile that is larger than its cell reaches up and to the right.
        const int column = i % map->columns, row = i / map->columns;
        const vec2 foot = vec(map->origin.x + column * map->cell_size.x,
                              map->origin.y + (row + 1) * map->cell_size.y);
        const unsigned flips = layer->cells[i].flips;
        const vec2 box = tile->fills_cell ? map->cell_size : tile->size;
        const vec2 size = flips & TILEMAP_FLIP_DIAGONAL ? vec(box.y, box.x) : box;
        const struct tilemap_fit fit = tilemap_tile_fit(tile, box);
        const vec2 centre = vec_add(vec(foot.x + size.x / 2, foot.y - size.y / 2), fit.shift);
        if (!add_prop(builder, &(struct tile_placement){tile, NULL, centre, fit.size, 0, flips}))
            return failure(builder->error, "layer \"%s\": the tile at cell %.0f, %.0f: %s",
                           layer->name, foot.x / map->cell_size.x, foot.y / map->cell_size.y - 1,
                           builder->error->message);
    }
    return true;
}

static bool add_object(struct track_builder *builder, const struct tilemap_object *object)
{
    const bool is_painted_start = object->tile && text_equal(object->type, "start");
    if (is_course_class(object->type) && !is_painted_start)
        return true;
    if (!object->tile)
        return failure(builder->error, "a shape's class must be line, start, boost, shield or oil");
    return add_prop(builder, &(struct tile_placement){object->tile, object, object->centre,
                                                      object->size, object->angle, object->flips});
}

// Adds a prop for each cell and each object that is a picture, and the colliders of the scenery.
static bool add_props(struct track_builder *builder)
{
    const struct tilemap *map = builder->map;
    for (int i = 0; i < map->layer_count; i++) {
        if (!add_layer(builder, &map->layers[i]))
            return false;
        for (int j = 0; j < builder->track->props.count; j++)
            builder->above_ground |= builder->track->props.items[j].layer == PROP_GROUND;
    }
    for (int i = 0; i < map->object_count; i++)
        if (!add_object(builder, &map->objects[i]))
            return tilemap_failure(builder->error, &map->objects[i], "%s", builder->error->message);
    return builder->track->ground.sprite ||
           failure(
               builder->error,
               "it has no ground; fill a tile layer with a ground tile that is a whole picture");
}

void track_note(struct tilemap *map, const struct theme *theme)
{
    (void)theme;
    for (const struct tilemap_tile *tile = map->tiles; tile < map->tiles + map->tile_count;
         tile++) {
        enum prop_layer layer;
        struct error has_no_class;
        if (!tile->used || !choose_layer(tile->type, &layer, &has_no_class))
            continue;
        const char *picture = basename(tile->image);
        if (layer == PROP_ROAD && tile->shape_count > 1)
            tilemap_add_note(map,
                             "tile %d (%s): only the first collision shape of a road is played",
                             tile->id, picture);
        else if (layer != PROP_ROAD && layer != PROP_SCENERY && tile->shape_count > 0)
            tilemap_add_note(map,
                             "tile %d (%s): the collision shapes of the class %s are not played",
                             tile->id, picture, tile->type);
    }
}

// The whole track.

static const float SCENERY_BOUNCE = 0.6f;

static bool build(struct track_builder *builder)
{
    const struct tilemap *map = builder->map;
    struct track *track = builder->track;
    track->trig = map->trig;
    track->area = (struct rect){map->origin.x, map->origin.y, map->columns * map->cell_size.x,
                                map->rows * map->cell_size.y};
    if (track->area.width > TRACK_SIDE_MAX || track->area.height > TRACK_SIDE_MAX)
        return failure(builder->error, "it is %.0f by %.0f pixels; a track is at most %d each way",
                       track->area.width, track->area.height, TRACK_SIDE_MAX);
    const char *emblem = tilemap_text_property(map->properties, "emblem", NULL);
    track->emblem = emblem ? theme_named_sprite(builder->theme, "race", emblem) : NULL;
    if (emblem && !track->emblem)
        return failure(builder->error,
                       "the property \"emblem\": there is no picture \"%s\" in race/art", emblem);
    if (!add_props(builder))
        return false;
    props_index(&track->props, track->area);
    return add_course(builder);
}

struct track *track_create(const struct tilemap *map, const struct theme *theme,
                           struct error *error)
{
    struct track_builder builder = {
        .track = allocate(1, sizeof(struct track)),
        .map = map,
        .theme = theme,
        .sprites = allocate(map->tile_count + 1, sizeof(const char *)),
        .error = error,
    };
    if (!build(&builder)) {
        track_destroy(builder.track);
        builder.track = NULL;
    }
    free(builder.sprites);
    free(builder.owners);
    return builder.track;
}

void track_destroy(struct track *track)
{
    racing_line_finish(&track->line);
    props_finish(&track->props);
    free(track->colliders);
    free(track);
}

struct terrain track_terrain(const struct track *track, vec2 at)
{
    const struct prop *prop = props_under(&track->props, at);
    return (prop ? prop : &track->ground)->terrain;
}

struct physics *track_create_physics(const struct track *track, struct physics_options options)
{
    options.trig = track->trig;
    struct physics *physics = physics_create(options);
    for (int i = 0; i < track->collider_count; i++)
        body_create(physics, &(struct body_spec){.hull = track->colliders[i].hull,
                                                 .motion.at = track->colliders[i].at,
                                                 .bounce = SCENERY_BOUNCE,
                                                 .tag = RACERS + i});
    return physics;
}
