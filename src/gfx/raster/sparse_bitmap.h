// Holds a large scaled sprite while it is made into a raster. It is kept in square tiles, and a
// tile of one colour stores no pixels, so scenery needs a fraction of a bitmap's memory. It can be
// read mirrored and turned without a copy.
#pragma once

#include "gfx/compose/tiled_image.h"
#include "gfx/raster/resample.h"

struct sparse_bitmap {
    int width, height;
    struct box ink; // as `bitmap_ink` gives
    int columns;
    struct sparse_tile *tiles;
    pixel *pixels;
};

// Takes all the rows of a source.
void sparse_bitmap_init(struct sparse_bitmap *sparse, struct row_source source);
void sparse_bitmap_finish(struct sparse_bitmap *sparse);

// Makes an image of the `ink` box, mirrored and then turned clockwise.
void sparse_bitmap_pack(const struct sparse_bitmap *sparse, bool mirror_x, bool mirror_y,
                        enum rotation turn, struct tiled_image *image);
