// The compositor's inner loops. They are written once, in kernels_body.h, and built for each
// kind of vector; every build gives the same pixels.
#pragma once

#include "gfx/compose/frame.h"

// The display is painted a tile at a time. Its rows are as high as a cell and its columns as wide
// as a block, so a cell is two columns. An image's blocks may straddle them, and need one more.
enum { TILE_COLUMNS = COLUMNS_PER_LOAD - 1 };

// Higher tiles cut each layer into fewer spans, but need a larger cache than a Pi has.
#ifdef __x86_64__
enum { TILE_ROWS = 8 };
#else
enum { TILE_ROWS = 4 };
#endif

enum { TILE_WIDTH = TILE_COLUMNS * BLOCK_WIDTH, TILE_HEIGHT = TILE_ROWS * CELL_HEIGHT };

// A set of cells has the bit of each one's left column.
#define LEFT_COLUMNS (~(column_set)0 / 3)

// Where one layer shows in each row of a tile.
struct layer_span {
    const struct layer *layer;
    struct box box;                  // the layer's, as `tile_part` gives it
    bool has_flat, has_mixed;        // in any row
    column_set flat[TILE_ROWS];      // cells that it hides, without reading any blocks
    column_set mixed[TILE_ROWS + 2]; // other columns, with an empty row before and after
};

// Blocks that straddle the edge of a tile are painted whole, into a margin.
enum { SCRATCH_WIDTH = TILE_WIDTH + CELL_WIDTH, SCRATCH_MARGIN = BLOCK_HEIGHT };

struct display_tile {
    // Where cells are built up from blocks, since the target must not be read. Those in use are
    // opaque.
    _Alignas(64) pixel scratch[(TILE_HEIGHT + 2 * SCRATCH_MARGIN) * SCRATCH_WIDTH];
    struct box box;
    column_set wanted[TILE_ROWS]; // the cells to paint
    column_set mixed[TILE_ROWS];  // the cells to build in the scratch
    column_set whole[TILE_ROWS];  // the cells that the display's edge does not cut short
    struct surface target;        // the tile's part of it
    bool streams;                 // the target is best written past the cache
    const pixel *ramps;
};

// Paints spans that are listed from the front to the back. Cells that are not whole are left in the
// scratch.
typedef void kernel(struct display_tile *tile, const struct layer_span *spans, int count);

kernel kernel_128; // SSE2 or NEON
kernel kernel_256; // AVX2, on x86 only

// Returns the widest that this processor runs.
kernel *kernel_best(void);

static inline pixel *tile_scratch(struct display_tile *tile, int x, int y)
{
    return &tile->scratch[(y + SCRATCH_MARGIN) * SCRATCH_WIDTH + x];
}

// Removes the leftmost column from a set and returns it.
static inline size_t columns_take(column_set *columns)
{
    const size_t column = (unsigned)__builtin_ctzl(*columns);
    *columns &= *columns - 1;
    return column;
}

// Returns the columns from `first` up to `end`, or none.
static inline column_set columns_between(unsigned first, unsigned end)
{
    return ~(column_set)0 << first & ~(~(column_set)0 << end);
}

// Returns the columns that the pixels from `left` up to `right` touch.
static inline column_set columns_touched(unsigned left, unsigned right)
{
    return columns_between(left / BLOCK_WIDTH, (right + BLOCK_WIDTH - 1) / BLOCK_WIDTH);
}

// Returns those that they fill.
static inline column_set columns_filled(unsigned left, unsigned right)
{
    return columns_between((left + BLOCK_WIDTH - 1) / BLOCK_WIDTH, right / BLOCK_WIDTH);
}

static inline column_set cells_touched(column_set columns)
{
    return (columns | columns >> 1) & LEFT_COLUMNS;
}

static inline column_set cells_filled(column_set columns)
{
    return columns & columns >> 1 & LEFT_COLUMNS;
}

static inline column_set columns_of_cells(column_set cells)
{
    return cells * 3;
}

// Returns the part of a box that is in the tile, from the tile's top left corner.
static inline struct box tile_part(const struct display_tile *tile, struct box box)
{
    const struct box area = tile->box;
    return (struct box){MAX(box.left - area.left, 0), MAX(box.top - area.top, 0),
                        MIN(box.right, area.right) - area.left,
                        MIN(box.bottom, area.bottom) - area.top};
}

// How an image's blocks lie in a tile. They are numbered from the one at the tile's left edge,
// which may be outside the image.
struct block_grid {
    int phase;         // how far that block starts before the edge
    int straddles;     // 1 if a column touches the next block as well as its own, or else 0
    int down;          // the image's row of pixels at the top of the tile
    column_set in_box; // the blocks that the layer's box touches
    const uint32_t *index;
    const uint8_t *bits;
    int shift; // to the right, for what is loaded from `bits`
};

// `part` is the layer's box, as `tile_part` gives it.
static inline struct block_grid tile_grid(const struct display_tile *tile,
                                          const struct layer *layer, struct box part)
{
    static_assert(BLOCK_WIDTH == 1 << 3, "these shifts divide, rounding down");
    const int across = tile->box.left - layer->x, column = across >> 3, phase = across & 7;
    return (struct block_grid){
        .phase = phase,
        .straddles = phase != 0,
        .down = tile->box.top - layer->y,
        .in_box = columns_touched(part.left + phase, part.right + phase),
        .index = layer->image->index + column,
        .bits = layer->image->bits + (column >> 3),
        .shift = column & 7,
    };
}

// Returns an image's index of the blocks at the top of a row of the tile.
static inline const uint32_t *tile_row_index(const struct display_tile *tile,
                                             const struct layer *layer, int row)
{
    const struct block_grid grid = tile_grid(tile, layer, (struct box){0});
    return grid.index +
           (size_t)(grid.down + row * CELL_HEIGHT) / BLOCK_HEIGHT * layer->image->columns;
}
