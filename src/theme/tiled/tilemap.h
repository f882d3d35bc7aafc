// Reads a Tiled map, XML or JSON, in any of the forms that Tiled saves, into one structure:
// layers of cells and a flat list of objects. Groups, offsets, chunks, encodings, tilesets,
// templates and each kind of object's own anchor are resolved here. Lengths are the map's pixels,
// with y down.
#pragma once

#include "base/error.h"
#include "base/name_table.h"
#include "base/trig.h"

enum {
    TILEMAP_FILE_BYTES_MAX = 8 << 20,
    TILEMAP_ALL_BYTES_MAX = 32 << 20, // of a map, its tilesets and its templates
    TILEMAP_SIDE_MAX = 512,           // cells
    TILEMAP_LAYERS_MAX = 8,
    TILEMAP_TILES_MAX = 4096,
    TILEMAP_OBJECTS_MAX = 8192,
    TILEMAP_POINTS_MAX = 1024, // of one object
    TILEMAP_ALL_POINTS_MAX = 1 << 20,
    TILEMAP_COORDINATE_MAX = 1000000, // pixels from the origin
};

// How a map is interpreted. A replay stores its mode, so these numbers must not change.
enum tilemap_mode {
    TILEMAP_AS_IN_TILED,
    // Release 0.1 read only plain JSON. It ignored drawing offsets, image rectangles, render sizes,
    // fill modes and capsules, and Race used the convex hull of each collision shape.
    TILEMAP_AS_IN_0_1,
    TILEMAP_MODE_COUNT
};

// A picture is mirrored in its diagonal first, then left to right, then top to bottom.
enum tilemap_flip { TILEMAP_FLIP_DIAGONAL = 1, TILEMAP_FLIP_Y = 2, TILEMAP_FLIP_X = 4 };

enum tilemap_shape {
    TILEMAP_RECTANGLE,
    TILEMAP_ELLIPSE,
    TILEMAP_CAPSULE,
    TILEMAP_POINT,
    TILEMAP_POLYGON,
    TILEMAP_POLYLINE
};

struct json_t;
struct tilemap_tile;

// Custom properties. An object has its own, then those of its template, then those of its tile.
struct tilemap_properties {
    const struct json_t *own, *template, *inherited;
};

struct tilemap_object {
    int id;
    const char *name; // never NULL
    const char *type; // its class or type, or else its tile's, in lower case; never NULL
    enum tilemap_shape shape;
    vec2 centre, size; // of its box or picture before it is turned; or its points' origin
    float angle;       // radians, clockwise about the centre
    vec2 *points;      // of a polygon or polyline, already turned and placed
    int point_count;
    const struct tilemap_tile *tile; // or NULL; an object with a tile is a rectangle
    unsigned flips;
    struct tilemap_properties properties;
};

struct tilemap_tile {
    const char *type;  // in lower case; never NULL
    const char *image; // its picture's path, or ""
    struct rect part;  // of the picture, in fractions; zero for all of it
    int id;            // within its tileset
    vec2 size;
    vec2 offset;                   // its tileset's drawing offset
    bool fills_cell;               // on a tile layer it is drawn at the size of a cell
    bool keeps_shape;              // it keeps its aspect ratio when fitted into a box
    bool used;                     // on a layer that is not hidden
    struct tilemap_object *shapes; // from the collision editor, with (0, 0) at the tile's top left
    int shape_count;
    struct tilemap_properties properties;
};

struct tilemap_cell {
    uint16_t tile; // an index into the map's tiles plus one, or zero where empty
    uint8_t flips;
};

struct tilemap_layer {
    const char *name;
    struct tilemap_cell *cells; // by rows
};

// Hidden layers, groups and objects are left out, as are image layers and text.
struct tilemap {
    int columns, rows;
    vec2 cell_size;
    vec2 origin; // the first cell's top left corner, which only an infinite map has off (0, 0)
    struct tilemap_layer layers[TILEMAP_LAYERS_MAX]; // the lowest first
    int layer_count;
    struct tilemap_tile *tiles;
    int tile_count;
    struct tilemap_object *objects; // the lowest layer's first
    int object_count;
    struct tilemap_properties properties;
    enum tilemap_mode mode;
    enum trig trig;           // with which its objects are turned, and its level is to be built
    struct name_table files;  // its own path, and those of its tilesets and templates
    uint64_t hash;            // of those files
    struct name_table notes;  // on what Tiled shows that is not played
    struct json_t *documents; // which own the strings
};

// Reads a map. A tileset that is not where the map says is looked for in `tileset_folder`, which
// may be NULL. The error names the layer or object, but not the file. On failure there is nothing
// to finish.
bool tilemap_init(struct tilemap *map, enum tilemap_mode mode, enum trig trig, const char *path,
                  const char *tileset_folder, struct error *error);

// Reads a tileset by itself, as a map that has only tiles.
bool tilemap_init_tileset(struct tilemap *map, const char *path, struct error *error);

void tilemap_finish(struct tilemap *map);

enum tilemap_file_type {
    TILEMAP_FILE_OTHER,
    TILEMAP_FILE_MAP,
    TILEMAP_FILE_TILESET,
    TILEMAP_FILE_TEMPLATE
};

// Decides by the ending, or for .json and .xml by the content. A broken one counts as a map.
enum tilemap_file_type tilemap_file_type(const char *path);

void tilemap_add_note(struct tilemap *map, const char *format, ...) PRINTF_LIKE(2, 3);

// A tile's picture as Tiled draws it in a box.
struct tilemap_fit {
    vec2 size;
    vec2 shift; // of its centre from the box's
};

struct tilemap_fit tilemap_tile_fit(const struct tilemap_tile *tile, vec2 box);

// Returns the tile in a cell, or NULL.
const struct tilemap_tile *tilemap_cell_tile(const struct tilemap *map, struct tilemap_cell cell);

// Returns a text property, or `fallback` if there is none. Names match in any letter case.
const char *tilemap_text_property(struct tilemap_properties properties, const char *name,
                                  const char *fallback);

// Reads a number, typed as one or as text, or a boolean as 0 or 1. If there is no such property
// it leaves `number` alone. It fails on one that is no number or is out of the range.
bool tilemap_number_property(struct tilemap_properties properties, const char *name, float low,
                             float high, float *number, struct error *error);

// Sets the message to `object 12 "gate" (tree): ` and the cause, which may quote the previous
// message. `tilemap_failure` does the same and evaluates to false.
void tilemap_object_error(struct error *error, const struct tilemap_object *object,
                          const char *format, ...) PRINTF_LIKE(3, 4);
#define tilemap_failure(...) (tilemap_object_error(__VA_ARGS__), false)

// Adds the path of each tileset and template that a Tiled file names, and opens none of them.
void tilemap_list_references(const char *path, struct name_table *paths);
