// Turns the collision shapes of scenery into hulls, which must be convex.
#include <stdlib.h>

#include "games/race/track_builder.h"

enum { ELLIPSE_CORNERS = 12, SHAPE_CORNERS_MAX = 256, SOLIDS_MAX = 8192 };

static const float SHAPE_AREA_MIN = 16;
static const float PIECE_AREA_MIN = 0.01f; // a sliver that is less is left out
static const float WALL_THICKNESS = 4;     // along a polyline

struct scenery {
    struct track_builder *builder;
    const struct prop *prop;
    const struct map_tile *tile;
    const struct map_object *owner;
};

// Returns a corner of a rectangle, ellipse or capsule, about its centre and before it is turned.
static vec2 corner_of(const struct map_object *shape, int index, int count)
{
    const vec2 size = shape->size;
    const vec2 unit = vec_polar((index + 0.5f) * TAU / count, count == 4 ? sqrtf(0.5f) : 0.5f);
    if (shape->shape != MAP_CAPSULE)
        return vec(unit.x * size.x, unit.y * size.y);
    const float diameter = fminf(size.x, size.y);
    return vec(unit.x * diameter + copysignf(size.x - diameter, unit.x) / 2,
               unit.y * diameter + copysignf(size.y - diameter, unit.y) / 2);
}

// Returns a collision shape's corners in the tile's own pixels, for the caller to free.
static struct outline outline_of(const struct map_object *shape)
{
    const bool round = shape->shape == MAP_ELLIPSE || shape->shape == MAP_CAPSULE;
    const int count = shape->points ? shape->point_count : (round ? ELLIPSE_CORNERS : 4);
    vec2 *corners = allocate(count, sizeof *corners);
    for (int i = 0; i < count; i++)
        corners[i] = shape->points ? shape->points[i]
                                   : vec_add(shape->centre,
                                             vec_turn(corner_of(shape, i, count), shape->angle));
    return (struct outline){corners, count};
}

static vec2 place_point(const struct prop *prop, const struct map_tile *tile, vec2 point)
{
    const vec2 scaled = vec((point.x / tile->size.x - 0.5f) * prop->size.x,
                            (point.y / tile->size.y - 0.5f) * prop->size.y);
    return vec_add(prop->centre, vec_turn(scaled, prop->angle));
}

struct outline track_place_shape(const struct prop *prop, const struct map_tile *tile,
                                 const struct map_object *shape)
{
    const struct map_object whole = {.centre = vec_scale(tile->size, 0.5f), .size = tile->size};
    const struct outline outline = outline_of(shape ? shape : &whole);
    for (int i = 0; i < outline.count; i++)
        outline.corners[i] = place_point(prop, tile, outline.corners[i]);
    return outline;
}

// Takes corners that are already placed, and uses them up.
static bool add_solid(const struct scenery *scenery, struct outline outline)
{
    struct track_builder *builder = scenery->builder;
    struct track *track = builder->track;
    if (track->solid_count == SOLIDS_MAX)
        return failure(builder->error, "a track can have at most %d hulls", SOLIDS_MAX);
    const vec2 centre = rect_centre(outline_bounds(outline));
    for (int i = 0; i < outline.count; i++)
        outline.corners[i] = vec_sub(outline.corners[i], centre);
    const int index = track->solid_count++;
    track->solids = allocate_one_more(track->solids, index, sizeof *track->solids);
    track->solids[index] = (struct solid){hull_polygon(outline.corners, outline.count), centre};
    builder->owners = allocate_one_more(builder->owners, index, sizeof(const struct map_object *));
    builder->owners[index] = scenery->owner;
    return true;
}

// Takes a convex piece of a shape, in the tile's own pixels.
static bool add_piece(void *context, struct outline piece)
{
    const struct scenery *scenery = context;
    vec2 corners[PHYSICS_CORNERS_MAX];
    for (int i = 0; i < piece.count; i++)
        corners[i] = place_point(scenery->prop, scenery->tile, piece.corners[i]);
    const struct outline placed = {corners, piece.count};
    return outline_area(placed) < PIECE_AREA_MIN || add_solid(scenery, placed);
}

static bool add_wall(const struct scenery *scenery, struct outline line)
{
    for (int i = 1; i < line.count; i++) {
        const vec2 from = line.corners[i - 1], to = line.corners[i];
        if (vec_distance(from, to) < PIECE_AREA_MIN)
            continue;
        const vec2 along = vec_scale(vec_unit(vec_sub(to, from)), WALL_THICKNESS / 2);
        const vec2 across = vec(-along.y, along.x);
        vec2 corners[] = {vec_add(from, across), vec_add(to, across), vec_sub(to, across),
                          vec_sub(from, across)};
        if (!add_solid(scenery, (struct outline){corners, COUNT_OF(corners)}))
            return false;
    }
    return true;
}

// `own` is a shape in the tile's pixels, and `placed` the same on the track. Both are used up.
static bool add_shape(struct scenery *scenery, enum map_shape shape, struct outline own,
                      struct outline placed)
{
    struct error *error = scenery->builder->error;
    const bool as_shown = scenery->builder->map->reading == MAP_AS_SHOWN;
    const int most = as_shown ? SHAPE_CORNERS_MAX : PHYSICS_CORNERS_MAX;
    if (placed.count > most)
        return failure(error, "a collision shape can have at most %d corners", most);
    if (as_shown && shape == MAP_POLYLINE)
        return add_wall(scenery, placed);
    outline_simplify(&own);
    if (as_shown && !outline_is_simple(own))
        return failure(error, "a collision shape crosses or touches itself");
    if (outline_area(placed) < SHAPE_AREA_MIN)
        return failure(error, "a collision shape needs an area");
    if (!as_shown || (placed.count <= PHYSICS_CORNERS_MAX && outline_is_convex(own)))
        return add_solid(scenery, placed);
    return outline_split(own, PHYSICS_CORNERS_MAX, add_piece, scenery);
}

bool track_add_solids(struct track_builder *builder, const struct prop *prop,
                      const struct map_tile *tile, const struct map_object *owner)
{
    struct scenery scenery = {builder, prop, tile, owner};
    bool added = true;
    for (int i = 0; added && i < tile->hull_count; i++) {
        const struct map_object *shape = &tile->hulls[i];
        const struct outline own = outline_of(shape), placed = track_place_shape(prop, tile, shape);
        added = add_shape(&scenery, shape->shape, own, placed);
        free(own.corners);
        free(placed.corners);
    }
    return added;
}
