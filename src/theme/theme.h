// Finds art, sounds, words, colours and maps by name. A name is "PACK/NAME", where a pack is a
// game or a part of the cabinet:
//
//   PACK/art/NAME.png    PACK/sounds/NAME.wav    PACK/music/NAME.ogg    PACK/maps/NAME.tmx
//   PACK/words.ini       PACK/colours.ini        kit/font.ttf           cabinet/slides/NAME.png
// Our installed files are read first, then an owner's folders of the same layout, which override
// any of them. A file or line that would have no effect is reported and left out. Once in use a
// theme changes only its language, so any thread may read it.
#pragma once

#include "base/error.h"
#include "base/name_table.h"
#include "base/pixel.h"

// The folder in an owner's theme that holds copies of our files, and is not read.
#define THEME_ORIGINALS "originals"

// The folders among our installed files that are not packs, as part of a pattern.
#define THEME_NOT_PACKS "languages|profiles|themes|web"

enum { THEME_SLIDES_MAX = 20 };

struct theme;

// Returns the folders that the setting theme.dir names, one a line, for the caller to free.
// A relative path starts at the folder `from`. A bare name that is not there may be one of ours.
char *theme_locate(const char *setting, const char *from, const char *ours);

// `overrides` holds any number of folders, one a line, and the last is the strongest. Returns NULL
// only when our own files are missing.
struct theme *theme_create(const char *ours, const char *overrides, struct problems *problems);
void theme_destroy(struct theme *theme);

// Adds a word that comes from the program and not from a file. Later overrides can replace it.
void theme_define_word(struct theme *theme, const char *name, const char *word);

// Takes one of types/language.h, once all words are defined, and reads that translation if it has
// not been read. An owner's words stay, and so do the texts already returned.
void theme_set_language(struct theme *theme, int language, struct problems *problems);

// Reads more `overrides`.
void theme_override(struct theme *theme, const char *overrides, struct problems *problems);

// Returns a word: a text for the screen, such as "kit/best". It aborts on an unknown name.
const char *theme_word(const struct theme *theme, const char *name);

// The same, but returns NULL for an unknown name.
const char *theme_find_word(const struct theme *theme, const char *name);

const struct name_table *theme_word_names(const struct theme *theme);

colour theme_colour(const struct theme *theme, const char *name);

// Changes a colour, for a brand. Only the frame thread may read one that is ever changed.
void theme_set_colour(struct theme *theme, const char *name, colour value);

const char *theme_our_folder(const struct theme *theme);

enum theme_kind {
    THEME_ART,
    THEME_SOUND,
    THEME_MUSIC,
    THEME_MAP,
    THEME_SLIDE, // named "slides/NAME"
    THEME_FONT,
    THEME_LOGO, // the owner's own, from logo.* at the top of a theme
    THEME_KIND_COUNT
};

struct theme_file {
    char *name; // in lower case
    char *path;
};

struct theme_files {
    struct theme_file *items;
    int count;
};

// Returns all files of a kind, sorted by name, and slides by the numbers in their names. An
// owner's file follows ours of the same name, but a slide takes the other's place.
struct theme_files theme_files(const struct theme *theme, enum theme_kind kind);

// Returns a message for each of an owner's files that was skipped as harmless.
const struct name_table *theme_notes(const struct theme *theme);

// Each returns the name of a sprite for a map, or NULL if there is none: for the picture of that
// name in the pack's art, or for a tile's picture at that path.
const char *theme_named_sprite(const struct theme *theme, const char *pack, const char *picture);
const char *theme_tile_sprite(const struct theme *theme, const char *pack, const char *path);
