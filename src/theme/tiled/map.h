// Reads a Tiled map, XML or JSON, in any of the forms that Tiled saves, into one plain shape:
// layers of cells and a flat list of objects. Groups, offsets, chunks, encodings, tilesets,
// templates and each kind of object's own anchor are resolved here. Lengths are the map's pixels,
// with y down.
#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "base/names.h"

enum {
    MAP_FILE_BYTES_MAX = 8 << 20,
    MAP_ALL_BYTES_MAX = 32 << 20, // of a map, its tilesets and its templates
    MAP_SIDE_MAX = 512,           // cells
    MAP_LAYERS_MAX = 8,
    MAP_TILES_MAX = 4096,
    MAP_OBJECTS_MAX = 8192,
    MAP_POINTS_MAX = 1024, // of one object
    MAP_ALL_POINTS_MAX = 1 << 20,
    MAP_REACH_MAX = 1000000, // pixels from the origin
};

// A replay is played on its map as that was read when it was recorded. These numbers are stored.
enum map_reading {
    MAP_AS_SHOWN, // by Tiled
    // Release 0.1 read only plain JSON. It ignored drawing offsets, image rectangles, render sizes,
    // fill modes and capsules, and Race filled in the dents of collision shapes.
    MAP_AS_IN_0_1,
    MAP_READING_COUNT
};

// A picture is mirrored in its diagonal first, then left to right, then top to bottom.
enum map_flip { MAP_FLIP_DIAGONAL = 1, MAP_FLIP_Y = 2, MAP_FLIP_X = 4 };

enum map_shape { MAP_RECTANGLE, MAP_ELLIPSE, MAP_CAPSULE, MAP_POINT, MAP_POLYGON, MAP_POLYLINE };

struct json_t;
struct map_tile;

// Custom properties. An object has its own, then those of its template, then those of its tile.
struct map_properties {
    const struct json_t *own, *template, *inherited;
};

struct map_object {
    int id;
    const char *name; // never NULL
    const char *type; // its class or type, or else its tile's, in lower case; never NULL
    enum map_shape shape;
    vec2 centre, size; // of its box or picture before it is turned; or its points' origin
    float angle;       // radians, clockwise about the centre
    vec2 *points;      // of a polygon or polyline, already turned and placed
    int point_count;
    const struct map_tile *tile; // or NULL; an object with a tile is a rectangle
    unsigned flips;
    struct map_properties properties;
};

struct map_tile {
    const char *type;  // in lower case; never NULL
    const char *image; // its picture's path, or ""
    struct rect part;  // of the picture, in fractions; zero for all of it
    int id;            // within its tileset
    vec2 size;
    vec2 offset;              // its tileset's drawing offset
    bool fills_cell;          // on a tile layer it is drawn at the size of a cell
    bool keeps_shape;         // it is fitted into a box of another shape, and not stretched
    bool used;                // on a layer that is not hidden
    struct map_object *hulls; // from the collision editor, with (0, 0) at the tile's top left
    int hull_count;
    struct map_properties properties;
};

struct map_cell {
    uint16_t tile; // an index into the map's tiles plus one, or zero where empty
    uint8_t flips;
};

struct map_layer {
    const char *name;
    struct map_cell *cells; // by rows
};

// Hidden layers, groups and objects are left out, as are image layers and text.
struct map {
    int columns, rows;
    vec2 cell_size;
    vec2 origin; // the first cell's top left corner, which only an infinite map has off (0, 0)
    struct map_layer layers[MAP_LAYERS_MAX]; // the lowest first
    int layer_count;
    struct map_tile *tiles;
    int tile_count;
    struct map_object *objects; // the lowest layer's first
    int object_count;
    struct map_properties properties;
    enum map_reading reading;
    struct names files;       // its own path, and those of its tilesets and templates
    uint64_t hash;            // of those files
    struct names notes;       // on what Tiled shows that is not played
    struct json_t *documents; // which own the strings
};

// Reads a map. A tileset that is not where the map says is looked for in `tileset_folder`, which
// may be NULL. The error names the layer or object, but not the file. On failure there is nothing
// to finish.
bool map_init(struct map *map, const char *path, const char *tileset_folder, struct error *error);
bool map_init_as(struct map *map, enum map_reading reading, const char *path,
                 const char *tileset_folder, struct error *error);

// Reads a tileset by itself, as a map that has only tiles.
bool map_init_tileset(struct map *map, const char *path, struct error *error);

void map_finish(struct map *map);

enum map_file_type { MAP_FILE_OTHER, MAP_FILE_MAP, MAP_FILE_TILESET, MAP_FILE_TEMPLATE };

// Goes by the ending, or for .json and .xml by the content. One of those that is broken is a map.
enum map_file_type map_file_type(const char *path);

// Returns what follows a path's last slash.
const char *map_file_name(const char *path);

void map_note(struct map *map, const char *format, ...) PRINTF_LIKE(2, 3);

// A tile's picture as Tiled draws it in a box.
struct map_fit {
    vec2 size;
    vec2 shift; // of its centre from the box's
};

struct map_fit map_tile_fit(const struct map_tile *tile, vec2 box);

// Returns the tile in a cell, or NULL.
const struct map_tile *map_cell_tile(const struct map *map, struct map_cell cell);

// Returns a text property, or `fallback` if there is none. Names match in any letter case.
const char *map_text(struct map_properties properties, const char *name, const char *fallback);

// Reads a number, typed as one or as text, or a boolean as 0 or 1. If there is no such property
// it leaves `number` alone. It fails on one that is no number or is out of the range.
bool map_number(struct map_properties properties, const char *name, float low, float high,
                float *number, struct error *error);

// Sets the message to `object 12 "gate" (tree): ` and the cause, which may quote the message
// before it. Use it through `map_failure`, which is false.
void map_blame(struct error *error, const struct map_object *object, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define map_failure(...) (map_blame(__VA_ARGS__), false)
