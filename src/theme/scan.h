// What the files of this folder share.
#pragma once

#include "base/text.h"
#include "theme/listing.h"
#include "theme/theme.h"

struct theme_word {
    char *ours, *theirs;
};

struct theme {
    char *our_folder;
    struct name_table packs, word_names, colour_names;
    struct theme_word *words;
    colour *colours;
    struct theme_files files[THEME_KIND_COUNT];
    struct name_table notes;
};

// What the maps in one of an owner's folders use.
struct map_dependencies {
    struct name_table used;   // the real paths of files, and of the folders above them
    struct name_table placed; // the names of the sprites that are on a map
    struct name_table listed; // and of those that are in a tileset
    bool incomplete;          // since a map could not be read
};

// A place in a folder that is being read.
struct theme_scan {
    struct theme *theme;
    struct problems *problems;
    bool is_ours;     // so it makes new names, where an owner's can only use them
    const char *pack; // empty at the top of the folder
    struct map_dependencies *dependencies;
};

void theme_add_file(struct theme *theme, enum theme_kind kind, const char *name, const char *path);

// Returns the index of the first file of a kind that is sorted after `name`.
int theme_upper_bound(const struct theme *theme, enum theme_kind kind, const char *name);

// Returns the theme's own copy of a name, or NULL if no file has it.
const char *theme_find_file(const struct theme *theme, enum theme_kind kind, const char *name);

void theme_add_note(struct theme *theme, const char *format, ...) PRINTF_LIKE(2, 3);

void scan_theme(struct theme_scan scan, const char *path);
void scan_words(struct theme_scan scan, const char *path);
void scan_colours(struct theme_scan scan, const char *path);

// Adds those that have an effect, and reports the rest.
void scan_assets(struct theme_scan scan, enum theme_kind kind,
                 const struct folder_listing *listing);

// Notes that a harmless file is not read, unless a map uses it.
void scan_note_skipped(struct theme_scan scan, const char *path, const char *reason);

// Reads the listing of `folder`, a pack's maps in the theme at `root`, into the source's map files.
void scan_map_dependencies(struct theme_scan scan, const char *root, const char *folder,
                           const struct folder_listing *listing);
bool scan_is_used_by_a_map(struct theme_scan scan, const char *path);
void map_dependencies_finish(struct map_dependencies *files);
