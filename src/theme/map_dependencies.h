// Finds the pictures, tilesets and templates that an owner's maps use, so that they are not
// reported as stray files, and adds the pictures to the index as sprites. This cannot wait until a
// game loads the map, since by then other threads are reading the index.
#pragma once

#include "theme/asset_index.h"

struct map_dependencies {
    struct name_table used;   // the real paths of files, and of the folders above them
    struct name_table placed; // the names of the sprites that are on a map
    struct name_table listed; // the names of the sprites that are only in a tileset
    bool incomplete;          // a map could not be read
};

// A search of one pack's maps folder.
struct dependency_search {
    struct map_dependencies *dependencies;
    struct asset_index *index;
    const char *pack, *our_maps;
    char *root, *folder;        // the real paths of the theme and of its maps folder
    struct name_table pictures; // the paths of the pictures that have been seen
};

// Adds what a file uses, if it is a map or a tileset.
void map_dependencies_add(struct dependency_search *search, const char *path);
bool map_dependencies_include(const struct map_dependencies *files, const char *path);
void map_dependencies_finish(struct map_dependencies *files);

// See theme_named_sprite and theme_tile_sprite.
const char *map_named_sprite(const struct asset_index *index, const char *pack,
                             const char *picture);
const char *map_tile_sprite(const struct asset_index *index, const char *pack, const char *path);
