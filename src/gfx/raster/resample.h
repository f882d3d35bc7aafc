// Scales a picture. Shrinking averages and enlarging blends, and flat colour stays exact.
#pragma once

#include "base/geometry.h"
#include "gfx/image/rle_image.h"

// Gives a picture's rows in turn, from the top. It may overrun a row by RLE_SLACK pixels.
struct row_source {
    int width, height;
    void (*read_row)(void *context, pixel *row);
    void *context;
};

// Gives the rows of a picture of a new size, and holds only a few of the old ones at a time.
struct resampler;

// Shows all of a source.
struct resampler *resampler_create(struct row_source source, int width, int height);

// Shows `part` of a master, and nothing of what is around it.
struct resampler *resampler_create_part(const struct rle_image *image, struct box part, int width,
                                        int height);

// Shows `window` of a master that is repeated across.
struct resampler *resampler_create_repeated(const struct rle_image *image, struct rect window,
                                            int width, int height);

void resampler_destroy(struct resampler *resampler);

struct row_source resampler_rows(struct resampler *resampler);

// Returns all its rows as a bitmap, and destroys it.
struct surface resampler_into_bitmap(struct resampler *resampler);
