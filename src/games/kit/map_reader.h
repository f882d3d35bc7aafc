// What the parts of the map loader share. Games use map.h.
#pragma once

#include <jansson.h>

#include "games/kit/map.h"

enum { MAP_TILESETS_MAX = 32 };

struct map_tileset {
    uint32_t first_gid;
    int first_tile, tile_count; // among the map's, sorted by id
    vec2 anchor;                // the point of a tile object that Tiled saves, in fractions
};

struct map_reader {
    struct map *map;
    const char *path, *tileset_folder;
    struct map_tileset tilesets[MAP_TILESETS_MAX];
    int tileset_count;
    struct error *error;
};

// A tile layer, kept until the bounds of them all are known.
struct map_tile_layer {
    json_t *json;
    vec2 offset;
};

// Parses a file that then lives as long as the map, and adds it to the map's hash.
json_t *map_read_document(struct map_reader *reader, const char *path);

// Each returns a member of a JSON object, or "" or zero if it is missing.
const char *map_json_text(const json_t *json, const char *key);
float map_json_number(const json_t *json, const char *key);
int map_json_int(const json_t *json, const char *key);
vec2 map_json_point(const json_t *json, const char *x, const char *y);

// Returns a tile's number with its flips. A script may have written it as 7.0.
uint32_t map_json_gid(const json_t *number);

// Returns the class or type, trimmed and in lower case.
const char *map_json_type(json_t *json);

bool map_json_is_hidden(const json_t *json);

bool map_read_tilesets(struct map_reader *reader, const json_t *tilesets);

// Turns Tiled's global tile number into a cell, and returns its tileset, or NULL if none has it.
const struct map_tileset *map_find_tile(struct map_reader *reader, uint32_t gid,
                                        struct map_cell *cell);

// Appends the objects of an object layer or of a tile's collision shapes.
bool map_read_objects(struct map_reader *reader, const json_t *group, vec2 offset,
                      struct map_object **objects, int *count);
void map_free_objects(struct map_object *objects, int count);

// Sets the map's size and fills its layers.
bool map_read_cells(struct map_reader *reader, const json_t *root,
                    const struct map_tile_layer *layers, int count);
