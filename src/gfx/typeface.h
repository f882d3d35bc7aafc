// The shapes of glyphs, from a stack of the theme's font files and, behind those, the installed
// fonts. All measures are in TYPEFACE_UNITS to the height of each font's capitals. A typeface
// belongs to one thread.
#pragma once

#include <freetype/freetype.h>

#include "base/error.h"
#include "gfx/system_fonts.h"

enum { TYPEFACE_UNITS = 4096 };

// A glyph that reaches further than this is a fault of its file, and is left blank.
enum { GLYPH_MAX_REACH = 8 * TYPEFACE_UNITS };

struct glyph {
    FT_Face face;
    FT_UInt index; // in its face; 0 is the mark for a missing letter
    int edge;
    bool is_damaged;
    int advance;
    FT_Outline shape, border; // the border is empty without an edge
};

// A line's width, kept by a hash of its text.
struct kept_width {
    uint64_t key;
    int width;
};

struct typeface;

struct typeface *typeface_create(void);
void typeface_destroy(struct typeface *typeface);

// Adds a font over those before it. Fails if the file is not a font with outlines.
bool typeface_add(struct typeface *typeface, const char *path, struct error *error);

// Takes what the added fonts lack from the installed ones, which must outlive the typeface.
void typeface_fall_back_on(struct typeface *typeface, struct system_fonts *installed);

// From now on an installed font is looked for in the background.
void typeface_never_wait(struct typeface *typeface);

// Returns the topmost added font that has all of the characters, or NULL.
FT_Face typeface_added_font(struct typeface *typeface, const uint32_t *characters, int count);

// Returns the installed font for a character, or NULL. Sets `*pending` if that is not yet known.
FT_Face typeface_installed_font(struct typeface *typeface, uint32_t character, bool *pending);

// Returns the first font that was added, whose mark stands in for a missing letter.
FT_Face typeface_base_font(const struct typeface *typeface);

bool typeface_font_has(struct typeface *typeface, FT_Face font, const uint32_t *characters,
                       int count);

// Returns a glyph, with a border that reaches `edge` to either side of its shape's outline. It
// lasts until the next call.
const struct glyph *typeface_glyph(struct typeface *typeface, FT_Face font, FT_UInt index,
                                   int edge);

// Returns how much further apart than usual two neighbours stand, by the font's plain kerning
// table.
int typeface_kerning(FT_Face font, FT_UInt left, FT_UInt right);

// Returns the place for a line's width. It holds another line's unless its key is `key`.
struct kept_width *typeface_kept_width(struct typeface *typeface, uint64_t key);

// Hands the coverage of an outline, moved to `at` and scaled, to a function of FreeType's kind.
void typeface_raster(struct typeface *typeface, const FT_Outline *outline, FT_Vector at,
                     float pixels_per_unit, FT_SpanFunc spans, void *context);
