#include <stdlib.h>

#include "theme/tiled/map_reader.h"

static bool is_within_reach(vec2 point)
{
    return fabsf(point.x) <= MAP_REACH_MAX && fabsf(point.y) <= MAP_REACH_MAX;
}

static enum map_shape shape_of(const json_t *json, enum map_reading reading)
{
    if (json_object_get(json, "polygon"))
        return MAP_POLYGON;
    if (json_object_get(json, "polyline"))
        return MAP_POLYLINE;
    if (json_is_true(json_object_get(json, "point")))
        return MAP_POINT;
    if (json_is_true(json_object_get(json, "capsule")) && reading == MAP_AS_SHOWN)
        return MAP_CAPSULE;
    return json_is_true(json_object_get(json, "ellipse")) ? MAP_ELLIPSE : MAP_RECTANGLE;
}

static bool read_points(struct map_reader *reader, const json_t *json, struct map_object *object)
{
    struct error *error = reader->error;
    const json_t *points =
        json_object_get(json, object->shape == MAP_POLYGON ? "polygon" : "polyline");
    const size_t count = json_array_size(points);
    if (count < 2 || count > MAP_POINTS_MAX)
        return map_failure(error, object, "it has %zu points; 2 to %d are read", count,
                           MAP_POINTS_MAX);
    reader->points += count;
    if (reader->points > MAP_ALL_POINTS_MAX)
        return map_failure(error, object, "a map can have at most %d points", MAP_ALL_POINTS_MAX);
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
    object->size = vec(object->size.x != 0 ? object->size.x : object->tile->size.x,
                       object->size.y != 0 ? object->size.y : object->tile->size.y);
    *anchor = tileset->anchor;
    return true;
}

static bool read_object(struct map_reader *reader, json_t *json, vec2 offset,
                        const json_t *template_properties, struct map_object *object)
{
    *object = (struct map_object){
        .id = map_json_int(json, "id"),
        .name = map_json_text(json, "name"),
        .type = map_json_type(json),
        .shape = shape_of(json, reader->map->reading),
        .size = map_json_point(json, "width", "height"),
        .angle = angle_wrap(map_json_number(json, "rotation") * DEGREE),
        .properties = {json_object_get(json, "properties"), template_properties},
    };
    vec2 anchor = vec(0, 0);
    const uint32_t gid = map_json_gid(json_object_get(json, "gid"));
    if (gid && !reader->in_tileset && !read_tile(reader, gid, object, &anchor))
        return false;

    // Tiled turns an object about the point that it saves.
    const vec2 to_centre =
        vec((0.5f - anchor.x) * object->size.x, (0.5f - anchor.y) * object->size.y);
    const vec2 saved = vec_add(offset, map_json_point(json, "x", "y"));
    const bool has_points = object->shape == MAP_POLYGON || object->shape == MAP_POLYLINE;
    object->centre = has_points ? saved : vec_add(saved, vec_turn(to_centre, object->angle));
    if (object->size.x < 0 || object->size.y < 0)
        return map_failure(reader->error, object, "its size is negative");
    if (object->tile) {
        const struct map_fit fit = map_tile_fit(object->tile, object->size);
        object->size = fit.size;
        object->centre = vec_add(object->centre, vec_turn(fit.shift, object->angle));
    }
    if (!is_within_reach(object->centre) || !is_within_reach(object->size))
        return map_failure(reader->error, object, "it is over %d pixels out", MAP_REACH_MAX);
    return !has_points || read_points(reader, json, object);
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
        const json_t *template_properties = NULL;
        if (!map_json_is_hidden(json) && !map_apply_template(reader, json, &template_properties))
            return failure(reader->error, "object %d: %s", map_json_int(json, "id"),
                           reader->error->message);
        if (map_json_is_hidden(json))
            continue;
        map_note_object(reader->map, json);
        if (!json_object_get(json, "text") &&
            !read_object(reader, json, offset, template_properties, &(*objects)[(*count)++]))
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
