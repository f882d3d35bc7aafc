// What the files of this folder share.
#pragma once

#include "base/text.h"
#include "theme/listing.h"
#include "theme/theme.h"

struct word {
    char *ours, *theirs;
};

struct theme {
    char *our_folder;
    struct names packs, word_names, colour_names;
    struct word *words;
    colour *colours;
    struct theme_files files[THEME_KIND_COUNT];
    struct names notes;
};

// What the maps in one of an owner's folders use.
struct map_files {
    struct names used;   // the real paths of files, and of the folders above them
    struct names placed; // the names of the sprites that are on a map
    struct names listed; // and of those that are in a tileset
    bool incomplete;     // since a map could not be read
};

// A place in a folder that is being read.
struct source {
    struct theme *theme;
    struct problems *problems;
    bool is_ours;     // so it makes new names, where an owner's can only use them
    const char *pack; // empty at the top of the folder
    struct map_files *map_files;
};

void theme_add_file(struct theme *theme, enum theme_kind kind, const char *name, const char *path);

// Returns the index of the first file of a kind that is sorted after `name`.
int theme_place_of(const struct theme *theme, enum theme_kind kind, const char *name);

// Returns the theme's own copy of a name, or NULL if no file has it.
const char *theme_find_file(const struct theme *theme, enum theme_kind kind, const char *name);

void theme_note(struct theme *theme, const char *format, ...) PRINTF_LIKE(2, 3);

void source_read_folder(struct source source, const char *path);
void source_read_words(struct source source, const char *path);
void source_read_colours(struct source source, const char *path);

// Adds those that have an effect, and reports the rest.
void source_read_files(struct source source, enum theme_kind kind, const struct listing *listing);

// Notes that a harmless file is not read, unless a map uses it.
void source_pass_over(struct source source, const char *path, const char *reason);

// Reads the listing of `folder`, a pack's maps in the theme at `root`, into the source's map files.
void source_find_map_files(struct source source, const char *root, const char *folder,
                           const struct listing *listing);
bool source_is_used_by_a_map(struct source source, const char *path);
void map_files_finish(struct map_files *files);
