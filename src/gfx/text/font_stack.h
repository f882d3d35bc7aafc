// The shapes of glyphs, from a stack of the theme's font files and, behind those, the installed
// fonts. All measures are in FONT_UNITS to the height of each font's capitals. A typeface
// belongs to one thread.
#pragma once

#include <freetype/freetype.h>

#include "base/error.h"
#include "gfx/text/system_fonts.h"

enum { FONT_UNITS = 4096 };

// A glyph that reaches further than this is a fault of its file, and is left blank.
enum { GLYPH_EXTENT_MAX = 8 * FONT_UNITS };

struct glyph {
    FT_Face face;
    FT_UInt index; // in its face; 0 is the mark for a missing letter
    int edge;
    bool is_damaged;
    int advance;
    FT_Outline shape, border; // the border is empty without an edge
};

// A line's width, kept by a hash of its text.
struct cached_width {
    uint64_t key;
    int width;
};

struct font_stack;

struct font_stack *font_stack_create(void);
void font_stack_destroy(struct font_stack *font_stack);

// Adds a font over those before it. Fails if the file is not a font with outlines.
bool font_stack_add(struct font_stack *font_stack, const char *path, struct error *error);

// Takes what the added fonts lack from the installed ones, which must outlive the typeface.
void font_stack_set_fallback(struct font_stack *font_stack, struct system_fonts *installed);

// From now on an installed font is looked for in the background.
void font_stack_set_nonblocking(struct font_stack *font_stack);

// Returns the topmost added font that has all of the characters, or NULL.
FT_Face font_stack_added_font(struct font_stack *font_stack, const uint32_t *characters, int count);

// Returns the installed font for a character, or NULL. Sets `*pending` if that is not yet known.
FT_Face font_stack_installed_font(struct font_stack *font_stack, uint32_t character, bool *pending);

// Returns the first font that was added, whose mark stands in for a missing letter.
FT_Face font_stack_base_font(const struct font_stack *font_stack);

bool font_stack_font_has(struct font_stack *font_stack, FT_Face font, const uint32_t *characters,
                         int count);

// Returns a glyph, with a border that reaches `edge` to either side of its shape's outline. It
// lasts until the next call.
const struct glyph *font_stack_glyph(struct font_stack *font_stack, FT_Face font, FT_UInt index,
                                     int edge);

// Returns how much further apart than usual two neighbours stand, by the font's plain kerning
// table.
int font_stack_kerning(FT_Face font, FT_UInt left, FT_UInt right);

// Returns the place for a line's width. It holds another line's unless its key is `key`.
struct cached_width *font_stack_width_slot(struct font_stack *font_stack, uint64_t key);

// Hands the coverage of an outline, moved to `at` and scaled, to a function of FreeType's kind.
void font_stack_rasterise(struct font_stack *font_stack, const FT_Outline *outline, FT_Vector at,
                          float pixels_per_unit, FT_SpanFunc spans, void *context);
