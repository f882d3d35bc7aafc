// Turns a line of UTF-8 into placed glyphs: it composes accents, chooses a font for each cluster (a
// letter and its marks), and has Raqm reorder and join the scripts that need it.
#pragma once

#include "gfx/text/font_stack.h"

enum { LINE_MAX_GLYPHS = 512 };

struct placed_glyph {
    FT_Face font;
    FT_UInt index;
    int x, y; // from the start of the baseline, with y up
};

// From left to right, in FONT_UNITS.
struct shaped_line {
    int count, width;
    struct placed_glyph glyphs[LINE_MAX_GLYPHS];
};

// Returns false, with an empty line, while a font for it is still being looked for.
bool shaping_shape_line(struct font_stack *stack, const char *text, struct shaped_line *line);

// Returns where the text first has a letter that no font can draw, or NULL.
const char *shaping_find_missing(struct font_stack *stack, const char *text);
