#include <stdlib.h>

#include "games/kit/map_reader.h"

static bool is_within_reach(vec2 point)
{
    return fabsf(point.x) <= MAP_REACH_MAX && fabsf(point.y) <= MAP_REACH_MAX;
}

static enum map_shape shape_of(const json_t *json)
{
    if (json_object_get(json, "polygon"))
        return MAP_POLYGON;
    if (json_object_get(json, "polyline"))
        return MAP_POLYLINE;
    if (json_is_true(json_object_get(json, "point")))
        return MAP_POINT;
    return json_is_true(json_object_get(json, "ellipse")) ? MAP_ELLIPSE : MAP_RECTANGLE;
}

static bool read_points(const json_t *json, struct map_object *object, struct error *error)
{
    const json_t *points =
        json_object_get(json, object->shape == MAP_POLYGON ? "polygon" : "polyline");
    const size_t count = json_array_size(points);
    if (count < 2 || count > MAP_POINTS_MAX)
        return map_failure(error, object, "it has %zu points; 2 to %d are read", count,
                           MAP_POINTS_MAX);
    object->points = allocate(count, sizeof *object->points);
    object->point_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        const vec2 point = map_json_point(json_array_get(points, i), "x", "y");
        object->points[i] = vec_add(object->centre, vec_turn(point, object->angle));
        if (!is_within_reach(object->points[i]))
            return map_failure(error, object, "point %zu is over %d pixels out", i + 1,
                               MAP_REACH_MAX);
    }
    return true;
}

// Gives the object what it takes from its tile, and says by which point Tiled holds it.
static bool read_tile(struct map_reader *reader, uint32_t gid, struct map_object *object,
                      vec2 *anchor)
{
    struct map_cell cell;
    const struct map_tileset *tileset = map_find_tile(reader, gid, &cell);
    if (!tileset)
        return map_failure(reader->error, object, "%s", reader->error->message);
    object->tile = map_cell_tile(reader->map, cell);
    object->flips = cell.flips;
    object->properties.inherited = object->tile->properties.own;
    if (!*object->type)
        object->type = object->tile->type;
    if (object->size.x == 0 && object->size.y == 0)
        object->size = object->tile->size;
    *anchor = tileset->anchor;
    return true;
}

static bool read_object(struct map_reader *reader, json_t *json, vec2 offset,
                        struct map_object *object)
{
    *object = (struct map_object){
        .id = map_json_int(json, "id"),
        .name = map_json_text(json, "name"),
        .type = map_json_type(json),
        .shape = shape_of(json),
        .size = map_json_point(json, "width", "height"),
        .angle = angle_wrap(map_json_number(json, "rotation") * DEGREE),
        .properties.own = json_object_get(json, "properties"),
    };
    if (json_object_get(json, "template"))
        return map_failure(reader->error, object,
                           "templates are not read; in Tiled, right-click it and choose Detach");
    vec2 anchor = vec(0, 0);
    const uint32_t gid = map_json_gid(json_object_get(json, "gid"));
    // A tile's own collision shapes are read while the tiles may still move, and cannot use them.
    if (gid && reader->map->objects && !read_tile(reader, gid, object, &anchor))
        return false;

    // Tiled turns an object about the point that it saves.
    const vec2 to_centre =
        vec((0.5f - anchor.x) * object->size.x, (0.5f - anchor.y) * object->size.y);
    const vec2 saved = vec_add(offset, map_json_point(json, "x", "y"));
    const bool has_points = object->shape == MAP_POLYGON || object->shape == MAP_POLYLINE;
    object->centre = has_points ? saved : vec_add(saved, vec_turn(to_centre, object->angle));
    if (object->size.x < 0 || object->size.y < 0)
        return map_failure(reader->error, object, "its size is negative");
    if (!is_within_reach(object->centre) || !is_within_reach(object->size))
        return map_failure(reader->error, object, "it is over %d pixels out", MAP_REACH_MAX);
    return !has_points || read_points(json, object, reader->error);
}

bool map_read_objects(struct map_reader *reader, const json_t *group, vec2 offset,
                      struct map_object **objects, int *count)
{
    const json_t *list = json_object_get(group, "objects");
    const size_t most = (size_t)*count + json_array_size(list);
    if (most > MAP_OBJECTS_MAX)
        return failure(reader->error, "it has more than %d objects", MAP_OBJECTS_MAX);
    if (json_array_size(list) > 0)
        *objects = reallocate(*objects, most, sizeof **objects);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *json = json_array_get(list, i);
        if (map_json_is_hidden(json) || json_object_get(json, "text"))
            continue;
        if (!read_object(reader, json, offset, &(*objects)[(*count)++]))
            return false;
    }
    return true;
}

void map_free_objects(struct map_object *objects, int count)
{
    for (int i = 0; i < count; i++)
        free(objects[i].points);
    free(objects);
}
