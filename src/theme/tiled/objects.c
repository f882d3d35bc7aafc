// Reads objects, from object layers and from tiles' collision shapes, and applies their templates.
#include <stdlib.h>
#include <string.h>

#include "theme/tiled/reader.h"

static const char *const SHAPES[] = {"polygon", "polyline", "ellipse", "capsule", "point", "text"};

static const json_t *find_template(struct tiled_reader *reader, const char *path)
{
    json_t *template = json_object_get(reader->templates, path);
    if (template)
        return template;
    if (json_object_size(reader->templates) == TILED_TEMPLATES_MAX) {
        error_set(reader->error, "a map can use at most %d templates", TILED_TEMPLATES_MAX);
        return NULL;
    }
    template = tiled_read_document(reader, path);
    if (!template)
        return NULL;
    const json_t *object = json_object_get(template, "object");
    if (!json_is_object(object) || json_object_get(object, "template")) {
        error_set(reader->error, "%s",
                  json_is_object(object) ? "a template cannot use a template"
                                         : "it is not a template, as it has no object");
        return NULL;
    }
    json_object_set_nocheck(reader->templates, path, template);
    return template;
}

// Tiled takes an empty name, class or size for one that is not set.
static void drop_unset(json_t *object)
{
    static const char *const TEXTS[] = {"name", "type", "class"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++)
        if (!*tiled_json_text(object, TEXTS[i]))
            json_object_del(object, TEXTS[i]);
    if (tiled_json_number(object, "width") <= 0 || tiled_json_number(object, "height") <= 0) {
        json_object_del(object, "width");
        json_object_del(object, "height");
    }
}

static bool has_shape(const json_t *object)
{
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        const json_t *shape = json_object_get(object, SHAPES[i]);
        if (shape && !json_is_false(shape))
            return true;
    }
    return false;
}

static void inherit(json_t *object, const json_t *base, const char *const *keys, int count)
{
    for (int i = 0; i < count; i++)
        if (!json_object_get(object, keys[i]) && json_object_get(base, keys[i]))
            json_object_set(object, keys[i], json_object_get(base, keys[i]));
}

// A template's gid refers to its own tileset, which the map may not list.
static bool inherit_tile(struct tiled_reader *reader, const json_t *template, json_t *object)
{
    uint32_t gid = tiled_json_gid(json_object_get(json_object_get(template, "object"), "gid"));
    if (!gid || reader->in_tileset || tiled_json_gid(json_object_get(object, "gid")))
        return true;
    if (!tiled_renumber_tile(reader, json_object_get(template, "tileset"), &gid))
        return false;
    json_object_set_new(object, "gid", json_integer(gid));
    return true;
}

// Fills in what an object inherits from its template, if any, and gives the template's properties.
static bool apply_template(struct tiled_reader *reader, json_t *object, const json_t **properties)
{
    static const char *const CLASS[] = {"type", "class"};
    static const char *const REST[] = {"name", "width", "height", "rotation", "opacity", "visible"};
    const char *path = tiled_json_text(object, "template");
    if (!*path)
        return true;
    const json_t *template =
        tiled_mode_allows(reader, "templates") ? find_template(reader, path) : NULL;
    if (!template || !inherit_tile(reader, template, object))
        return failure(reader->error, "template \"%s\": %s", basename(path),
                       reader->error->message);

    drop_unset(object);
    const json_t *base = json_object_get(template, "object");
    if (!has_shape(object))
        inherit(object, base, SHAPES, COUNT_OF(SHAPES));
    if (!json_object_get(object, "type"))
        inherit(object, base, CLASS, COUNT_OF(CLASS));
    inherit(object, base, REST, COUNT_OF(REST));
    *properties = json_object_get(base, "properties");
    return true;
}

static bool is_in_range(vec2 point)
{
    return fabsf(point.x) <= TILEMAP_COORDINATE_MAX && fabsf(point.y) <= TILEMAP_COORDINATE_MAX;
}

static enum tilemap_shape shape_of(const json_t *json, enum tilemap_mode mode)
{
    if (json_object_get(json, "polygon"))
        return TILEMAP_POLYGON;
    if (json_object_get(json, "polyline"))
        return TILEMAP_POLYLINE;
    if (json_is_true(json_object_get(json, "point")))
        return TILEMAP_POINT;
    if (json_is_true(json_object_get(json, "capsule")) && mode == TILEMAP_AS_IN_TILED)
        return TILEMAP_CAPSULE;
    return json_is_true(json_object_get(json, "ellipse")) ? TILEMAP_ELLIPSE : TILEMAP_RECTANGLE;
}

static bool read_points(struct tiled_reader *reader, const json_t *json,
                        struct tilemap_object *object)
{
    struct error *error = reader->error;
    const json_t *points =
        json_object_get(json, object->shape == TILEMAP_POLYGON ? "polygon" : "polyline");
    const size_t count = json_array_size(points);
    if (count < 2 || count > TILEMAP_POINTS_MAX)
        return tilemap_failure(error, object, "it has %zu points; 2 to %d are read", count,
                               TILEMAP_POINTS_MAX);
    reader->points += count;
    if (reader->points > TILEMAP_ALL_POINTS_MAX)
        return tilemap_failure(error, object, "a map can have at most %d points",
                               TILEMAP_ALL_POINTS_MAX);
    object->points = allocate(count, sizeof *object->points);
    object->point_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        const vec2 point = tiled_json_point(json_array_get(points, i), "x", "y");
        object->points[i] =
            vec_add(object->centre, trig_turn(reader->map->trig, point, object->angle));
        if (!is_in_range(object->points[i]))
            return tilemap_failure(error, object, "point %zu is over %d pixels out", i + 1,
                                   TILEMAP_COORDINATE_MAX);
    }
    return true;
}

// Fills in what the object inherits from its tile, and gives the tileset's object alignment.
static bool read_tile(struct tiled_reader *reader, uint32_t gid, struct tilemap_object *object,
                      vec2 *anchor)
{
    struct tilemap_cell cell;
    const struct tiled_tileset *tileset = tiled_find_tile(reader, gid, &cell);
    if (!tileset)
        return tilemap_failure(reader->error, object, "%s", reader->error->message);
    object->tile = tilemap_cell_tile(reader->map, cell);
    object->flips = cell.flips;
    object->properties.inherited = object->tile->properties.own;
    if (!*object->type)
        object->type = object->tile->type;
    object->size = vec(object->size.x != 0 ? object->size.x : object->tile->size.x,
                       object->size.y != 0 ? object->size.y : object->tile->size.y);
    *anchor = tileset->anchor;
    return true;
}

static bool read_object(struct tiled_reader *reader, json_t *json, vec2 offset,
                        const json_t *template_properties, struct tilemap_object *object)
{
    *object = (struct tilemap_object){
        .id = tiled_json_int(json, "id"),
        .name = tiled_json_text(json, "name"),
        .type = tiled_json_type(json),
        .shape = shape_of(json, reader->map->mode),
        .size = tiled_json_point(json, "width", "height"),
        .angle = angle_wrap(tiled_json_number(json, "rotation") * DEGREE),
        .properties = {json_object_get(json, "properties"), template_properties},
    };
    vec2 anchor = vec(0, 0);
    const uint32_t gid = tiled_json_gid(json_object_get(json, "gid"));
    if (gid && !reader->in_tileset && !read_tile(reader, gid, object, &anchor))
        return false;

    // Tiled rotates an object about its x and y, not about its centre.
    const vec2 to_centre =
        vec((0.5f - anchor.x) * object->size.x, (0.5f - anchor.y) * object->size.y);
    const vec2 saved = vec_add(offset, tiled_json_point(json, "x", "y"));
    const bool has_points = object->shape == TILEMAP_POLYGON || object->shape == TILEMAP_POLYLINE;
    object->centre =
        has_points ? saved : vec_add(saved, trig_turn(reader->map->trig, to_centre, object->angle));
    if (object->size.x < 0 || object->size.y < 0)
        return tilemap_failure(reader->error, object, "its size is negative");
    if (object->tile) {
        const struct tilemap_fit fit = tilemap_tile_fit(object->tile, object->size);
        object->size = fit.size;
        object->centre =
            vec_add(object->centre, trig_turn(reader->map->trig, fit.shift, object->angle));
    }
    if (!is_in_range(object->centre) || !is_in_range(object->size))
        return tilemap_failure(reader->error, object, "it is over %d pixels out",
                               TILEMAP_COORDINATE_MAX);
    return !has_points || read_points(reader, json, object);
}

bool tiled_read_objects(struct tiled_reader *reader, const json_t *group, vec2 offset,
                        struct tilemap_object **objects, int *count)
{
    const json_t *list = json_object_get(group, "objects");
    const size_t most = (size_t)*count + json_array_size(list);
    if (most > TILEMAP_OBJECTS_MAX)
        return failure(reader->error, "it has more than %d objects", TILEMAP_OBJECTS_MAX);
    if (json_array_size(list) > 0)
        *objects = reallocate(*objects, most, sizeof **objects);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *json = json_array_get(list, i);
        const json_t *template_properties = NULL;
        if (!tiled_json_is_hidden(json) && !apply_template(reader, json, &template_properties))
            return failure(reader->error, "object %d: %s", tiled_json_int(json, "id"),
                           reader->error->message);
        if (tiled_json_is_hidden(json))
            continue;
        const bool is_text = json_object_get(json, "text");
        if (is_text || tiled_json_is_not_one(json, "opacity"))
            tilemap_add_note(reader->map, "object %d: %s is not played", tiled_json_int(json, "id"),
                             is_text ? "text" : "its opacity");
        if (!is_text &&
            !read_object(reader, json, offset, template_properties, &(*objects)[(*count)++]))
            return false;
    }
    return true;
}

void tiled_free_objects(struct tilemap_object *objects, int count)
{
    for (int i = 0; i < count; i++)
        free(objects[i].points);
    free(objects);
}
