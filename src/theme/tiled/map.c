#include "theme/tiled/map.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/format.h"
#include "base/text.h"
#include "theme/tiled/map_reader.h"

struct tile_layers {
    struct map_tile_layer items[MAP_LAYERS_MAX];
    int count;
};

// Walks a map's or a group's layers, reading the objects and noting the tile layers.
static bool read_layers(struct map_reader *reader, const json_t *parent, vec2 parent_offset,
                        struct tile_layers *tile_layers)
{
    struct map *map = reader->map;
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_t *layer = json_array_get(layers, i);
        if (map_json_is_hidden(layer))
            continue;
        map_note_layer(map, layer);
        const char *type = map_json_text(layer, "type");
        const vec2 offset = vec_add(parent_offset, map_json_point(layer, "offsetx", "offsety"));
        if (text_equal(type, "group")) {
            if (!read_layers(reader, layer, offset, tile_layers))
                return false;
        } else if (text_equal(type, "objectgroup")) {
            if (!map_read_objects(reader, layer, offset, &map->objects, &map->object_count))
                return false;
        } else if (text_equal(type, "tilelayer")) {
            if (tile_layers->count == MAP_LAYERS_MAX)
                return failure(reader->error, "it has more than %d tile layers", MAP_LAYERS_MAX);
            tile_layers->items[tile_layers->count++] = (struct map_tile_layer){layer, offset};
        } else if (!text_equal(type, "imagelayer")) {
            return failure(reader->error, "layer \"%s\": unknown type \"%s\"",
                           map_json_text(layer, "name"), type);
        }
    }
    return true;
}

static bool read_map(struct map_reader *reader, const char *path)
{
    struct map *map = reader->map;
    const json_t *root = map_read_document(reader, path);
    if (!root)
        return false;
    if (!json_is_array(json_object_get(root, "layers")))
        return failure(reader->error, "it is not a Tiled map, as it has no layers");
    const char *orientation = map_json_text(root, "orientation");
    if (!text_equal(orientation, "orthogonal"))
        return failure(reader->error, "its orientation is \"%s\"; only orthogonal maps are read",
                       orientation);
    map->cell_size = map_json_point(root, "tilewidth", "tileheight");
    if (map->cell_size.x < 1 || map->cell_size.y < 1)
        return failure(reader->error, "it has no tile size");
    map->properties.own = json_object_get(root, "properties");

    map_note_root(map, root);

    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        if (!map_read_tileset(reader, json_array_get(tilesets, i)))
            return false;
    struct tile_layers layers = {0};
    return read_layers(reader, root, vec(0, 0), &layers) &&
           map_read_cells(reader, root, layers.items, layers.count);
}

static struct map_reader begin_reading(struct map *map, enum map_reading reading,
                                       struct error *error)
{
    // A template may bring a tileset when objects already point at tiles, so these never move.
    *map = (struct map){.reading = reading,
                        .documents = json_array(),
                        .tiles = reallocate(NULL, MAP_TILES_MAX, sizeof *map->tiles)};
    json_t *templates = json_object();
    json_array_append_new(map->documents, templates);
    return (struct map_reader){.map = map, .templates = templates, .error = error};
}

bool map_init_as(struct map *map, enum map_reading reading, const char *path,
                 const char *tileset_folder, struct error *error)
{
    struct map_reader reader = begin_reading(map, reading, error);
    reader.tileset_folder = tileset_folder;
    const bool read = read_map(&reader, path);
    if (!read)
        map_finish(map);
    return read;
}

bool map_init(struct map *map, const char *path, const char *tileset_folder, struct error *error)
{
    return map_init_as(map, MAP_AS_SHOWN, path, tileset_folder, error);
}

bool map_init_tileset(struct map *map, const char *path, struct error *error)
{
    struct map_reader reader = begin_reading(map, MAP_AS_SHOWN, error);
    const json_t *tileset = map_read_document(&reader, path);
    const bool read = tileset && map_read_tileset(&reader, tileset);
    if (!read)
        map_finish(map);
    return read;
}

static enum map_file_type type_by_content(const char *path)
{
    struct map map;
    struct error reported_on_loading;
    struct map_reader reader = begin_reading(&map, MAP_AS_SHOWN, &reported_on_loading);
    const char *type = map_json_text(map_read_document(&reader, path), "type");
    const enum map_file_type found = text_equal(type, "tileset")    ? MAP_FILE_TILESET
                                     : text_equal(type, "template") ? MAP_FILE_TEMPLATE
                                                                    : MAP_FILE_MAP;
    map_finish(&map);
    return found;
}

enum map_file_type map_file_type(const char *path)
{
    static const char *const ENDINGS[] = {[MAP_FILE_MAP] = "*.tm[xj]",
                                          [MAP_FILE_TILESET] = "*.ts[xj]",
                                          [MAP_FILE_TEMPLATE] = "*.t[xj]"};
    for (int type = MAP_FILE_MAP; type < COUNT_OF(ENDINGS); type++)
        if (fnmatch(ENDINGS[type], path, FNM_CASEFOLD) == 0)
            return type;
    return fnmatch("*.@(json|xml)", path, FNM_CASEFOLD | FNM_EXTMATCH) == 0 ? type_by_content(path)
                                                                            : MAP_FILE_OTHER;
}

void map_finish(struct map *map)
{
    for (int i = 0; i < map->layer_count; i++)
        free(map->layers[i].cells);
    for (int i = 0; i < map->tile_count; i++)
        map_free_objects(map->tiles[i].hulls, map->tiles[i].hull_count);
    free(map->tiles);
    map_free_objects(map->objects, map->object_count);
    names_finish(&map->files);
    names_finish(&map->notes);
    json_decref(map->documents);
    *map = (struct map){0};
}

const struct map_tile *map_cell_tile(const struct map *map, struct map_cell cell)
{
    return cell.tile ? &map->tiles[cell.tile - 1] : NULL;
}

struct map_fit map_tile_fit(const struct map_tile *tile, vec2 box)
{
    if (tile->size.x < 1 || tile->size.y < 1)
        return (struct map_fit){.size = box};
    vec2 scale = vec(box.x / tile->size.x, box.y / tile->size.y);
    if (tile->keeps_shape) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        box = vec_scale(tile->size, scale.x);
    }
    return (struct map_fit){box, vec(tile->offset.x * scale.x, tile->offset.y * scale.y)};
}

void map_note(struct map *map, const char *format, ...)
{
    struct error note;
    FORMAT_ARGUMENTS(note.message, sizeof note.message, format);
    names_add(&map->notes, note.message);
}

void map_blame(struct error *error, const struct map_object *object, const char *format, ...)
{
    struct error cause;
    FORMAT_ARGUMENTS(cause.message, sizeof cause.message, format);
    error_set(error, "object %d%s%s: %s", object->id,
              *object->name ? text_format(" \"%s\"", object->name).chars : "",
              *object->type ? text_format(" (%s)", object->type).chars : "", cause.message);
}
