// Walks a theme's folder and decides, for each entry, whether it is used. One that is not becomes a
// problem if it looks like a mistake, and a note if it is harmless, as a README is.
#pragma once

#include "theme/asset_index.h"
#include "theme/word_table.h"

// Adds the folder at `path` to `index` and `words`. `our_folder` is NULL when `path` is ours.
void scan_theme(const char *path, const char *our_folder, struct asset_index *index,
                struct word_table *words, struct problems *problems);
