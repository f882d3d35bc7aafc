// Loads and caches glyph outlines. A character comes from the theme's fonts, last added first, or
// else from an installed font. Each font is scaled so that its capitals are FONT_UNITS high, and
// all lengths are in those units. A stack belongs to one thread.
#pragma once

#include <freetype/freetype.h>

#include "base/error.h"
#include "gfx/text/system_fonts.h"

enum { FONT_UNITS = 4096 };

// A glyph larger than this is taken to be damaged, and is left blank.
enum { GLYPH_EXTENT_MAX = 8 * FONT_UNITS };

struct glyph {
    FT_Face face;
    FT_UInt index; // in its face; 0 is .notdef, the mark for a missing letter
    int edge;      // the radius of the stroke that makes `border`
    bool is_damaged;
    int advance;
    FT_Outline shape, border; // the border is empty without an edge
};

// A line's width, keyed by a hash of its text.
struct cached_width {
    uint64_t key;
    int width;
};

struct font_stack;

struct font_stack *font_stack_create(void);
void font_stack_destroy(struct font_stack *stack);

// Adds a font over those before it. Fails if the file is not a font with outlines.
bool font_stack_add(struct font_stack *stack, const char *path, struct error *error);

// Takes what the added fonts lack from the installed ones, which must outlive the stack.
void font_stack_set_fallback(struct font_stack *stack, struct system_fonts *installed);

// From now on an installed font is looked for on another thread, and is "pending" meanwhile.
void font_stack_set_nonblocking(struct font_stack *stack);

// Returns the topmost added font that has all of the characters, or NULL.
FT_Face font_stack_added_font(struct font_stack *stack, const uint32_t *characters, int count);

// Returns the installed font for a character, or NULL. Sets `*pending` if that is not yet known.
FT_Face font_stack_installed_font(struct font_stack *stack, uint32_t character, bool *pending);

// Returns the first font that was added, whose .notdef is drawn for a missing letter.
FT_Face font_stack_base_font(const struct font_stack *stack);

bool font_stack_font_has(struct font_stack *stack, FT_Face font, const uint32_t *characters,
                         int count);

// Returns a glyph, with a border that reaches `edge` to either side of its shape's outline. It
// lasts until the next call.
const struct glyph *font_stack_glyph(struct font_stack *stack, FT_Face font, FT_UInt index,
                                     int edge);

// Returns the adjustment for a pair of glyphs in the font's `kern` table.
int font_stack_kerning(FT_Face font, FT_UInt left, FT_UInt right);

// Returns the cache slot for `key`. If the slot's key differs, it is a miss.
struct cached_width *font_stack_width_slot(struct font_stack *stack, uint64_t key);

// Rasterises an outline, moved to `at` and scaled, and passes its coverage to `spans`.
void font_stack_rasterise(struct font_stack *stack, const FT_Outline *outline, FT_Vector at,
                          float pixels_per_unit, FT_SpanFunc spans, void *context);
