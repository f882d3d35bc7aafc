// An object that is made from a template has all of the template's that it does not set itself.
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

// A template numbers its tile in a tileset of its own, which the map need not have.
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

bool tiled_apply_template(struct tiled_reader *reader, json_t *object, const json_t **properties)
{
    static const char *const CLASS[] = {"type", "class"};
    static const char *const REST[] = {"name", "width", "height", "rotation", "opacity", "visible"};
    const char *path = tiled_json_text(object, "template");
    if (!*path)
        return true;
    const json_t *template =
        tiled_mode_allows(reader, "templates") ? find_template(reader, path) : NULL;
    if (!template || !inherit_tile(reader, template, object))
        return failure(reader->error, "template \"%s\": %s", tilemap_file_name(path),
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
