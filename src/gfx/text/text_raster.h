// Measures a line of UTF-8, or renders it to a bitmap. A size is the height of a capital letter.
#pragma once

#include "base/pixel.h"

struct font_stack;

struct text_raster_style {
    float size;       // in pixels
    float edge, drop; // the outline's width and drop shadow, as fractions of the size
    pixel fill, outline;
};

// Returns the width of the text at a size of 1, or 0 while a font for it is being looked for.
float text_raster_measure(struct font_stack *stack, const char *text);

// Returns a bitmap of the text, and where its corner lies from the start of the baseline.
struct surface text_raster_render(struct font_stack *stack, const char *text,
                                  struct text_raster_style style, int *left, int *top);
