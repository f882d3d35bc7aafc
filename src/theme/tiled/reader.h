// The parser's state and its stages; games use only tilemap.h. Each file becomes a JSON tree
// (document.c, xml.c), from which tilesets, objects and cells are read. A gid is Tiled's global
// tile number: it counts through all of a map's tilesets, and its top bits are flip flags.
#pragma once

#include <jansson.h>

#include "theme/tiled/tilemap.h"

enum {
    TILED_TILESETS_MAX = 32,
    TILED_TEMPLATES_MAX = 256,
    TILED_XML_DEPTH_MAX = 64,
    TILED_XML_NODES_MAX = 1 << 18,
};

struct tiled_tileset {
    const char *source; // as the map or a template names it; "" if it is embedded
    uint32_t first_gid;
    int first_tile, tile_count; // among the map's, sorted by id
    vec2 anchor;                // object alignment: where x and y lie in a tile's box, 0 to 1
};

struct tiled_reader {
    struct tilemap *map;
    const char *tileset_folder;
    struct tiled_tileset tilesets[TILED_TILESETS_MAX];
    int tileset_count;
    bool in_tileset;      // objects are then collision shapes, and cannot be tiles
    json_t *templates;    // by path
    size_t bytes, points; // read so far
    struct error *error;
};

// A tile layer, kept until the bounds of them all are known.
struct tiled_tile_layer {
    json_t *json;
    vec2 offset;
};

// Parses a file that then lives as long as the map, and adds it to the map's hash.
json_t *tiled_read_document(struct tiled_reader *reader, const char *path);

json_t *tiled_parse_xml(const char *text, size_t size, struct error *error);

// Fails in the mode TILEMAP_AS_IN_0_1, naming a `form` of file that the release could not read.
bool tiled_mode_allows(struct tiled_reader *reader, const char *form);

// Returns a number, a boolean as 0 or 1, or either of them typed as text; or else NaN.
double tiled_json_to_number(const json_t *value);

// Each returns a member of a JSON object, or "" or zero if it is missing.
const char *tiled_json_text(const json_t *json, const char *key);
float tiled_json_number(const json_t *json, const char *key);
int tiled_json_int(const json_t *json, const char *key);
vec2 tiled_json_point(const json_t *json, const char *x, const char *y);

// Returns a gid. A script may have written it as 7.0.
uint32_t tiled_json_gid(const json_t *number);

// Returns the class or type, trimmed and in lower case.
const char *tiled_json_type(json_t *json);

bool tiled_json_is_not_one(const json_t *json, const char *key); // false if it is missing
bool tiled_json_is_hidden(const json_t *json);

// Reads an entry of a map's list of tilesets.
bool tiled_read_tileset(struct tiled_reader *reader, const json_t *entry);

// Converts a template's gid to the map's numbering. `entry` is the template's tileset reference.
bool tiled_renumber_tile(struct tiled_reader *reader, const json_t *entry, uint32_t *gid);

// Turns a gid into a cell, and returns its tileset, or NULL if none has it.
const struct tiled_tileset *tiled_find_tile(struct tiled_reader *reader, uint32_t gid,
                                            struct tilemap_cell *cell);

// Appends the objects of an object layer or of a tile's collision shapes.
bool tiled_read_objects(struct tiled_reader *reader, const json_t *group, vec2 offset,
                        struct tilemap_object **objects, int *count);
void tiled_free_objects(struct tilemap_object *objects, int count);

// Sets the map's size and fills its layers.
bool tiled_read_cells(struct tiled_reader *reader, const json_t *root,
                      const struct tiled_tile_layer *layers, int count);
