// Scales a picture a row at a time, holding only a few source rows. Shrinking averages, enlarging
// interpolates, and flat colour stays exact. `width` and `height` are the size of the result.
#pragma once

#include "base/geometry.h"
#include "gfx/image/rle_image.h"

// Gives a picture's rows in turn, from the top. It may overrun a row by RLE_SLACK pixels.
struct row_source {
    int width, height;
    void (*read_row)(void *context, pixel *row);
    void *context;
};

struct resampler;

// Scales all of a source.
struct resampler *resampler_create(struct row_source source, int width, int height);

// Scales `part` of an image, with no bleeding from the pixels around it.
struct resampler *resampler_create_part(const struct rle_image *image, struct box part, int width,
                                        int height);

// Scales `window` of an image that repeats sideways.
struct resampler *resampler_create_repeated(const struct rle_image *image, struct rect window,
                                            int width, int height);

void resampler_destroy(struct resampler *resampler);

struct row_source resampler_rows(struct resampler *resampler);

// Returns all its rows as a bitmap, and destroys it.
struct surface resampler_into_bitmap(struct resampler *resampler);
