// Finds an installed font for a character that the theme's fonts lack. fontconfig is not opened
// until the first such character. An answer never changes, and any thread may ask.
#pragma once

#include "base/common.h"

enum { SYSTEM_FONTS_MAX = 32 };

// Answers that are not the number of a font.
enum { FONT_NONE = -1, FONT_PENDING = -2 };

struct font_file {
    char *path;
    int index; // of the face within the file
};

struct system_fonts;

struct system_fonts *system_fonts_create(void);
void system_fonts_destroy(struct system_fonts *fonts);

// Returns the number of the font that suits the character best, or FONT_NONE. It may read the disk.
int system_fonts_find(struct system_fonts *fonts, uint32_t character);

// The same without waiting: it returns FONT_PENDING until a thread of its own has the answer. Only
// one thread may call this.
int system_fonts_request(struct system_fonts *fonts, uint32_t character);

struct font_file system_fonts_file(const struct system_fonts *fonts, int number);
