// A picture packed for the compositor, in blocks of BLOCK_WIDTH by BLOCK_HEIGHT pixels. Two bits
// say how each block is to be painted, and blocks of one colour share their pixels, so flat art is
// small and only its edges are blended.
//
//                  not varied                      varied
//   not opaque     clear: skipped                  blended
//   opaque         solid: filled with one colour   copied
//
// Solid blocks that lie side by side, or one above the other, have the same colour.
//
// A small image is nearly all edge, and looking at its bits would cost more than it saves. So it
// has no bits or index: it keeps every block, a column after a column, and is blended whole.
#pragma once

#include <string.h>

#include "base/pixel.h"

enum { BLOCK_WIDTH = 8, BLOCK_HEIGHT = 4, CACHE_LINE_BYTES = 64 };

struct pixel_block {
    pixel rows[BLOCK_HEIGHT][BLOCK_WIDTH];
};

// A bit for each of some columns of blocks, the leftmost lowest.
typedef unsigned long column_set;
enum { SET_BITS = 8 * sizeof(column_set) };

// Past the picture's right and bottom edges, its blocks are clear.
struct tiled_image {
    int width, height;
    int columns, rows; // of blocks
    bool is_small;
    int set_bytes;   // in a row's bits of one kind
    size_t size;     // in bytes
    uint8_t *bits;   // for each row of blocks, its opaque bits and then its varied bits
    uint32_t *index; // for each block, where it is in `blocks`
    struct pixel_block *blocks;
    void *memory; // that holds them
};

// A picture that need not be whole in memory. Any BLOCK_HEIGHT rows that follow each other must be
// able to stay valid together.
struct tiled_image_source {
    int width, height;
    const pixel *(*row)(void *context, int y);
    void *context;
};

void tiled_image_init_rows(struct tiled_image *image, const struct tiled_image_source *source);
void tiled_image_init(struct tiled_image *image, const struct surface *bitmap);
void tiled_image_finish(struct tiled_image *image);

// Returns the bitmap that it was made from.
struct surface tiled_image_unpack(const struct tiled_image *image);

// One load, from any byte, gives the bits of at least this many columns.
enum { COLUMNS_PER_LOAD = SET_BITS - 7 };

// `bits` has two clear rows and a column_set to spare at each end, so a load may start or end
// outside the picture. The bits of columns outside it mean nothing.
static inline column_set columns_load(const uint8_t *bits)
{
    column_set set;
    memcpy(&set, bits, sizeof set);
    return set;
}
