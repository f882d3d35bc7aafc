#include "games/kit/map.h"

#include <stdlib.h>

#include "base/format.h"
#include "base/text.h"
#include "games/kit/map_reader.h"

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

static bool read_map(struct map_reader *reader)
{
    struct map *map = reader->map;
    const json_t *root = map_read_document(reader, reader->path);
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

    struct tile_layers layers = {0};
    return map_read_tilesets(reader, json_object_get(root, "tilesets")) &&
           read_layers(reader, root, vec(0, 0), &layers) &&
           map_read_cells(reader, root, layers.items, layers.count);
}

bool map_init(struct map *map, const char *path, const char *tileset_folder, struct error *error)
{
    *map = (struct map){.documents = json_array()};
    struct map_reader reader = {
        .map = map,
        .path = path,
        .tileset_folder = tileset_folder,
        .error = error,
    };
    if (read_map(&reader))
        return true;
    map_finish(map);
    return false;
}

void map_finish(struct map *map)
{
    for (int i = 0; i < map->layer_count; i++)
        free(map->layers[i].cells);
    for (int i = 0; i < map->tile_count; i++)
        map_free_objects(map->tiles[i].hulls, map->tiles[i].hull_count);
    free(map->tiles);
    map_free_objects(map->objects, map->object_count);
    json_decref(map->documents);
    *map = (struct map){0};
}

const struct map_tile *map_cell_tile(const struct map *map, struct map_cell cell)
{
    return cell.tile ? &map->tiles[cell.tile - 1] : NULL;
}

void map_blame(struct error *error, const struct map_object *object, const char *format, ...)
{
    struct error cause;
    FORMAT_ARGUMENTS(cause.message, sizeof cause.message, format);
    error_set(error, "object %d%s%s: %s", object->id,
              *object->name ? text_format(" \"%s\"", object->name).chars : "",
              *object->type ? text_format(" (%s)", object->type).chars : "", cause.message);
}
