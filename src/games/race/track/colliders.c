#include "games/race/track/colliders.h"

#include <stdlib.h>

enum { ELLIPSE_CORNERS = 12, SHAPE_CORNERS_MAX = 256, COLLIDERS_MAX = 8192 };

static const float SHAPE_AREA_MIN = 16;
static const float PIECE_AREA_MIN = 0.01f; // a sliver that is less is left out
static const float WALL_THICKNESS = 4;     // along a polyline

struct scenery_tile {
    struct track *track;
    const struct tilemap *map;
    const struct prop *prop;
    const struct tilemap_tile *tile;
    struct error *error;
};

// Returns a corner of a rectangle, ellipse or capsule, about its centre and before it is turned.
static vec2 corner_of(enum trig trig, const struct tilemap_object *shape, int index, int count)
{
    const vec2 size = shape->size;
    const vec2 unit =
        trig_polar(trig, (index + 0.5f) * TAU / count, count == 4 ? sqrtf(0.5f) : 0.5f);
    if (shape->shape != TILEMAP_CAPSULE)
        return vec(unit.x * size.x, unit.y * size.y);
    const float diameter = fminf(size.x, size.y);
    return vec(unit.x * diameter + copysignf(size.x - diameter, unit.x) / 2,
               unit.y * diameter + copysignf(size.y - diameter, unit.y) / 2);
}

// Returns a collision shape's corners in the tile's own pixels, for the caller to free.
static struct polygon polygon_of(enum trig trig, const struct tilemap_object *shape)
{
    const bool round = shape->shape == TILEMAP_ELLIPSE || shape->shape == TILEMAP_CAPSULE;
    const int count = shape->points ? shape->point_count : (round ? ELLIPSE_CORNERS : 4);
    vec2 *corners = allocate(count, sizeof *corners);
    for (int i = 0; i < count; i++)
        corners[i] = shape->points
                         ? shape->points[i]
                         : vec_add(shape->centre,
                                   trig_turn(trig, corner_of(trig, shape, i, count), shape->angle));
    return (struct polygon){corners, count};
}

static vec2 place_point(enum trig trig, const struct prop *prop, const struct tilemap_tile *tile,
                        vec2 point)
{
    const vec2 scaled = vec((point.x / tile->size.x - 0.5f) * prop->size.x,
                            (point.y / tile->size.y - 0.5f) * prop->size.y);
    return vec_add(prop->centre, trig_turn(trig, scaled, prop->angle));
}

struct polygon collision_shape_place(enum trig trig, const struct prop *prop,
                                     const struct tilemap_tile *tile,
                                     const struct tilemap_object *shape)
{
    const struct tilemap_object whole = {.centre = vec_scale(tile->size, 0.5f), .size = tile->size};
    const struct polygon polygon = polygon_of(trig, shape ? shape : &whole);
    for (int i = 0; i < polygon.count; i++)
        polygon.corners[i] = place_point(trig, prop, tile, polygon.corners[i]);
    return polygon;
}

// Takes a convex polygon in track coordinates, and overwrites its corners.
static bool add_collider(const struct scenery_tile *scenery, struct polygon polygon)
{
    struct track *track = scenery->track;
    if (track->collider_count == COLLIDERS_MAX)
        return failure(scenery->error, "a track can have at most %d hulls", COLLIDERS_MAX);
    const vec2 centre = rect_centre(polygon_bounds(polygon));
    for (int i = 0; i < polygon.count; i++)
        polygon.corners[i] = vec_sub(polygon.corners[i], centre);
    const int index = track->collider_count++;
    track->colliders = allocate_one_more(track->colliders, index, sizeof *track->colliders);
    track->colliders[index] =
        (struct collider){hull_polygon(polygon.corners, polygon.count), centre};
    return true;
}

// Takes a convex piece of a shape, in the tile's own pixels.
static bool add_piece(void *context, struct polygon piece)
{
    const struct scenery_tile *scenery = context;
    vec2 corners[PHYSICS_CORNERS_MAX];
    for (int i = 0; i < piece.count; i++)
        corners[i] =
            place_point(scenery->map->trig, scenery->prop, scenery->tile, piece.corners[i]);
    const struct polygon placed = {corners, piece.count};
    return polygon_area(placed) < PIECE_AREA_MIN || add_collider(scenery, placed);
}

static bool add_wall(const struct scenery_tile *scenery, struct polygon line)
{
    for (int i = 1; i < line.count; i++) {
        const vec2 from = line.corners[i - 1], to = line.corners[i];
        if (vec_distance(from, to) < PIECE_AREA_MIN)
            continue;
        const vec2 along = vec_scale(vec_unit(vec_sub(to, from)), WALL_THICKNESS / 2);
        const vec2 across = vec(-along.y, along.x);
        vec2 corners[] = {vec_add(from, across), vec_add(to, across), vec_sub(to, across),
                          vec_sub(from, across)};
        if (!add_collider(scenery, (struct polygon){corners, COUNT_OF(corners)}))
            return false;
    }
    return true;
}

// `own` is a shape in the tile's pixels, and `placed` the same on the track. Both are overwritten.
static bool add_shape(struct scenery_tile *scenery, enum tilemap_shape shape, struct polygon own,
                      struct polygon placed)
{
    struct error *error = scenery->error;
    const bool as_shown = scenery->map->mode == TILEMAP_AS_IN_TILED;
    const int most = as_shown ? SHAPE_CORNERS_MAX : PHYSICS_CORNERS_MAX;
    if (placed.count > most)
        return failure(error, "a collision shape can have at most %d corners", most);
    if (as_shown && shape == TILEMAP_POLYLINE)
        return add_wall(scenery, placed);
    polygon_simplify(&own);
    if (as_shown && !polygon_is_simple(own))
        return failure(error, "a collision shape crosses or touches itself");
    if (polygon_area(placed) < SHAPE_AREA_MIN)
        return failure(error, "a collision shape needs an area");
    if (!as_shown || (placed.count <= PHYSICS_CORNERS_MAX && polygon_is_convex(own)))
        return add_collider(scenery, placed);
    return polygon_split(own, PHYSICS_CORNERS_MAX, add_piece, scenery);
}

bool colliders_add(struct track *track, const struct tilemap *map, const struct prop *prop,
                   const struct tilemap_tile *tile, struct error *error)
{
    struct scenery_tile scenery = {track, map, prop, tile, error};
    bool added = true;
    for (int i = 0; added && i < tile->shape_count; i++) {
        const struct tilemap_object *shape = &tile->shapes[i];
        const struct polygon own = polygon_of(map->trig, shape),
                             placed = collision_shape_place(map->trig, prop, tile, shape);
        added = add_shape(&scenery, shape->shape, own, placed);
        free(own.corners);
        free(placed.corners);
    }
    return added;
}
