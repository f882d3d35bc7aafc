// A Tiled file names its tilesets and templates by path, and the cabinet opens those. In an import
// they must not lead out of the theme.
#pragma once

#include "base/error.h"

// Removes each Tiled file at or below `path` that refers to a file outside the folder `theme`,
// unless it is one of our tilesets, which are found by name in `share`.
void map_paths_confine(const char *path, const char *theme, const char *share,
                       struct problems *faults);
