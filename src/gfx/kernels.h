// The compositor's inner loops. They are written once, in kernels_body.h, and built for each
// width of vector; every build gives the same pixels.
#pragma once

#include "gfx/frame.h"
#include "gfx/tint.h"

// A band is one row of up to this many cells.
enum { BAND_CELLS = 64, BAND_WIDTH = BAND_CELLS * CELL_WIDTH };

// What one layer shows in one band.
struct stroke {
    const struct layer *layer;
    cell_set cells;  // where it can be seen
    cell_set opaque; // where all that it paints is opaque
    cell_set hides;  // ... and fills the cell
    cell_set varied; // where its image is not one colour
    cell_set last;   // where nothing is in front of it, so that the cell then goes to the target
    int top, bottom; // the rows of the band that it paints
};

struct band {
    // Where cells of several layers are built up, since the target must not be read.
    _Alignas(64) pixel scratch[BAND_CELLS][CELL_HEIGHT][CELL_WIDTH];
    int x, y;
    struct surface target; // the band's part of it
    bool streams;          // the target is best written past the cache
    const pixel *ramps;
    const struct tint_factors *factors;
};

// Paints strokes that are listed from the front to the back.
typedef void kernel(struct band *band, const struct stroke *strokes, int count);

kernel kernel_128; // SSE2 or NEON
kernel kernel_256; // AVX2, on x86 only

// Returns the widest that this processor runs.
kernel *kernel_best(void);

// Removes the leftmost cell from a set and returns it.
static inline int cell_take(cell_set *cells)
{
    const int cell = __builtin_ctzll(*cells);
    *cells &= *cells - 1;
    return cell;
}
