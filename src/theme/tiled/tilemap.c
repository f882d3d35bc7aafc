#include "theme/tiled/tilemap.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/format.h"
#include "base/text.h"
#include "theme/tiled/reader.h"

struct tile_layers {
    struct tiled_tile_layer items[TILEMAP_LAYERS_MAX];
    int count;
};

static bool is_other_than(const json_t *json, const char *key, const char *usual)
{
    return *tiled_json_text(json, key) && !text_equal(tiled_json_text(json, key), usual);
}

// Notes what Tiled shows of a layer and no game does, for `flapcade check` to list.
static void note_layer(struct tilemap *map, const json_t *layer)
{
    const struct {
        bool present;
        const char *name;
    } features[] = {
        {text_equal(tiled_json_text(layer, "type"), "imagelayer"), "an image layer"},
        {tiled_json_is_not_one(layer, "opacity"), "its opacity"},
        {is_other_than(layer, "tintcolor", "#ffffff"), "its tint"},
        {is_other_than(layer, "mode", "normal"), "its blend mode"},
        {tiled_json_is_not_one(layer, "parallaxx") || tiled_json_is_not_one(layer, "parallaxy"),
         "its parallax"},
    };
    for (int i = 0; i < COUNT_OF(features); i++)
        if (features[i].present)
            tilemap_add_note(map, "layer \"%.80s\": %s is not played",
                             tiled_json_text(layer, "name"), features[i].name);
}

// Walks a map's or a group's layers, reading the objects and collecting the tile layers.
static bool read_layers(struct tiled_reader *reader, const json_t *parent, vec2 parent_offset,
                        struct tile_layers *tile_layers)
{
    struct tilemap *map = reader->map;
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_t *layer = json_array_get(layers, i);
        if (tiled_json_is_hidden(layer))
            continue;
        note_layer(map, layer);
        const char *type = tiled_json_text(layer, "type");
        const vec2 offset = vec_add(parent_offset, tiled_json_point(layer, "offsetx", "offsety"));
        if (text_equal(type, "group")) {
            if (!read_layers(reader, layer, offset, tile_layers))
                return false;
        } else if (text_equal(type, "objectgroup")) {
            if (!tiled_read_objects(reader, layer, offset, &map->objects, &map->object_count))
                return false;
        } else if (text_equal(type, "tilelayer")) {
            if (tile_layers->count == TILEMAP_LAYERS_MAX)
                return failure(reader->error, "it has more than %d tile layers",
                               TILEMAP_LAYERS_MAX);
            tile_layers->items[tile_layers->count++] = (struct tiled_tile_layer){layer, offset};
        } else if (!text_equal(type, "imagelayer")) {
            return failure(reader->error, "layer \"%s\": unknown type \"%s\"",
                           tiled_json_text(layer, "name"), type);
        }
    }
    return true;
}

static bool read_map(struct tiled_reader *reader, const char *path)
{
    struct tilemap *map = reader->map;
    const json_t *root = tiled_read_document(reader, path);
    if (!root)
        return false;
    if (!json_is_array(json_object_get(root, "layers")))
        return failure(reader->error, "it is not a Tiled map, as it has no layers");
    const char *orientation = tiled_json_text(root, "orientation");
    if (!text_equal(orientation, "orthogonal"))
        return failure(reader->error, "its orientation is \"%s\"; only orthogonal maps are read",
                       orientation);
    map->cell_size = tiled_json_point(root, "tilewidth", "tileheight");
    if (map->cell_size.x < 1 || map->cell_size.y < 1)
        return failure(reader->error, "it has no tile size");
    map->properties.own = json_object_get(root, "properties");
    if (is_other_than(root, "renderorder", "right-down"))
        tilemap_add_note(map, "its Tile Render Order is not played");

    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        if (!tiled_read_tileset(reader, json_array_get(tilesets, i)))
            return false;
    struct tile_layers layers = {0};
    return read_layers(reader, root, vec(0, 0), &layers) &&
           tiled_read_cells(reader, root, layers.items, layers.count);
}

static struct tiled_reader reader_init(struct tilemap *map, enum tilemap_mode mode,
                                       struct error *error)
{
    // Objects point at tiles, and a template can add more later, so the array must never move.
    *map = (struct tilemap){.mode = mode,
                            .documents = json_array(),
                            .tiles = reallocate(NULL, TILEMAP_TILES_MAX, sizeof *map->tiles)};
    json_t *templates = json_object();
    json_array_append_new(map->documents, templates);
    return (struct tiled_reader){.map = map, .templates = templates, .error = error};
}

bool tilemap_init(struct tilemap *map, enum tilemap_mode mode, enum trig trig, const char *path,
                  const char *tileset_folder, struct error *error)
{
    struct tiled_reader reader = reader_init(map, mode, error);
    reader.tileset_folder = tileset_folder;
    map->trig = trig;
    const bool read = read_map(&reader, path);
    if (!read)
        tilemap_finish(map);
    return read;
}

bool tilemap_init_tileset(struct tilemap *map, const char *path, struct error *error)
{
    struct tiled_reader reader = reader_init(map, TILEMAP_AS_IN_TILED, error);
    const json_t *tileset = tiled_read_document(&reader, path);
    const bool read = tileset && tiled_read_tileset(&reader, tileset);
    if (!read)
        tilemap_finish(map);
    return read;
}

enum tilemap_file_type tilemap_file_type(const char *path)
{
    static const char *const ENDINGS[] = {[TILEMAP_FILE_MAP] = "*.tm[xj]",
                                          [TILEMAP_FILE_TILESET] = "*.ts[xj]",
                                          [TILEMAP_FILE_TEMPLATE] = "*.t[xj]"};
    for (int type = TILEMAP_FILE_MAP; type < COUNT_OF(ENDINGS); type++)
        if (fnmatch(ENDINGS[type], path, FNM_CASEFOLD) == 0)
            return type;
    if (fnmatch("*.@(json|xml)", path, FNM_CASEFOLD | FNM_EXTMATCH) != 0)
        return TILEMAP_FILE_OTHER;

    struct tilemap map;
    struct error reported_on_loading;
    struct tiled_reader reader = reader_init(&map, TILEMAP_AS_IN_TILED, &reported_on_loading);
    const char *type = tiled_json_text(tiled_read_document(&reader, path), "type");
    const enum tilemap_file_type found = text_equal(type, "tileset")    ? TILEMAP_FILE_TILESET
                                         : text_equal(type, "template") ? TILEMAP_FILE_TEMPLATE
                                                                        : TILEMAP_FILE_MAP;
    tilemap_finish(&map);
    return found;
}

static void add_references(json_t *json, struct name_table *paths)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        add_references(json_array_get(json, i), paths);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *key = json_object_iter_key(at);
        if ((text_equal(key, "source") || text_equal(key, "template")) &&
            *tiled_json_text(json, key))
            name_table_add(paths, tiled_json_text(json, key));
        else if (!text_equal(key, "properties"))
            add_references(json_object_iter_value(at), paths);
    }
}

void tilemap_list_references(const char *path, struct name_table *paths)
{
    // A file that one mode refuses may still be read in another.
    for (int mode = 0; mode < TILEMAP_MODE_COUNT; mode++) {
        struct tilemap map;
        struct error reported_on_loading;
        struct tiled_reader reader = reader_init(&map, mode, &reported_on_loading);
        add_references(tiled_read_document(&reader, path), paths);
        tilemap_finish(&map);
    }
}

void tilemap_finish(struct tilemap *map)
{
    for (int i = 0; i < map->layer_count; i++)
        free(map->layers[i].cells);
    for (int i = 0; i < map->tile_count; i++)
        tiled_free_objects(map->tiles[i].shapes, map->tiles[i].shape_count);
    free(map->tiles);
    tiled_free_objects(map->objects, map->object_count);
    name_table_finish(&map->files);
    name_table_finish(&map->notes);
    json_decref(map->documents);
    *map = (struct tilemap){0};
}

const struct tilemap_tile *tilemap_cell_tile(const struct tilemap *map, struct tilemap_cell cell)
{
    return cell.tile ? &map->tiles[cell.tile - 1] : NULL;
}

struct tilemap_fit tilemap_tile_fit(const struct tilemap_tile *tile, vec2 box)
{
    if (tile->size.x < 1 || tile->size.y < 1)
        return (struct tilemap_fit){.size = box};
    vec2 scale = vec(box.x / tile->size.x, box.y / tile->size.y);
    if (tile->keeps_shape) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        box = vec_scale(tile->size, scale.x);
    }
    return (struct tilemap_fit){box, vec(tile->offset.x * scale.x, tile->offset.y * scale.y)};
}

void tilemap_add_note(struct tilemap *map, const char *format, ...)
{
    struct error note;
    FORMAT_ARGUMENTS(note.message, sizeof note.message, format);
    name_table_add(&map->notes, note.message);
}

void tilemap_object_error(struct error *error, const struct tilemap_object *object,
                          const char *format, ...)
{
    struct error cause;
    FORMAT_ARGUMENTS(cause.message, sizeof cause.message, format);
    error_set(error, "object %d%s%s: %s", object->id,
              *object->name ? text_format(" \"%s\"", object->name).chars : "",
              *object->type ? text_format(" (%s)", object->type).chars : "", cause.message);
}
