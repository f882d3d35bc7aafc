// What the parts of the map loader share. Games use map.h.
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
    vec2 anchor;                // the point of a tile object that Tiled saves, in fractions
};

struct tiled_reader {
    struct tilemap *map;
    const char *tileset_folder;
    struct tiled_tileset tilesets[TILED_TILESETS_MAX];
    int tileset_count;
    bool in_tileset;      // so objects are collision shapes, which cannot be tiles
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

// Fails if the map is being read as release 0.1 read it, since that refused this form.
bool tiled_mode_allows(struct tiled_reader *reader, const char *form);

// Returns a number, a boolean as 0 or 1, or either of them typed as text; or else NaN.
double tiled_json_to_number(const json_t *value);

// Each returns a member of a JSON object, or "" or zero if it is missing.
const char *tiled_json_text(const json_t *json, const char *key);
float tiled_json_number(const json_t *json, const char *key);
int tiled_json_int(const json_t *json, const char *key);
vec2 tiled_json_point(const json_t *json, const char *x, const char *y);

// Returns a tile's number with its flips. A script may have written it as 7.0.
uint32_t tiled_json_gid(const json_t *number);

// Returns the class or type, trimmed and in lower case.
const char *tiled_json_type(json_t *json);

bool tiled_json_is_hidden(const json_t *json);

// Reads an entry of a map's list of tilesets.
bool tiled_read_tileset(struct tiled_reader *reader, const json_t *entry);

// Turns a tile's number in a template, whose entry for its tileset is given, into one in the map.
bool tiled_renumber_tile(struct tiled_reader *reader, const json_t *entry, uint32_t *gid);

// Fills in what an object takes from its template, if it has one, and gives that one's properties.
bool tiled_apply_template(struct tiled_reader *reader, json_t *object, const json_t **properties);

// Turns Tiled's global tile number into a cell, and returns its tileset, or NULL if none has it.
const struct tiled_tileset *tiled_find_tile(struct tiled_reader *reader, uint32_t gid,
                                            struct tilemap_cell *cell);

// Appends the objects of an object layer or of a tile's collision shapes.
bool tiled_read_objects(struct tiled_reader *reader, const json_t *group, vec2 offset,
                        struct tilemap_object **objects, int *count);
void tiled_free_objects(struct tilemap_object *objects, int count);

// Sets the map's size and fills its layers.
bool tiled_read_cells(struct tiled_reader *reader, const json_t *root,
                      const struct tiled_tile_layer *layers, int count);

// Each adds to the map's notes.
void tiled_note_root(struct tilemap *map, const json_t *root);
void tiled_note_layer(struct tilemap *map, const json_t *layer);
void tiled_note_object(struct tilemap *map, const json_t *object);
void tiled_note_tileset(struct tilemap *map, const json_t *tileset);
