// Defines KERNEL for vectors of VECTOR_BYTES. The loops are inlined with each mode as a constant,
// so that a block or a cell is straight code with no branch.
#include "gfx/compose/kernels.h"
#include "gfx/compose/simd.h"
#include "gfx/raster/bitmap.h"
#include "gfx/raster/box.h"

// Each kind of layer gets a function of its own, and so all of the registers.
#define SEPARATE static __attribute__((noinline))

enum blend_mode {
    BLEND_PLAIN,
    BLEND_TINTED, // by an opaque colour
    BLEND_FADED,  // by a translucent one
    BLEND_ADDED,
    BLEND_TINTED_COPY, // of opaque pixels
};

enum { BLOCK_PITCH = BLOCK_WIDTH * sizeof(pixel), SCRATCH_PITCH = SCRATCH_WIDTH * sizeof(pixel) };

static_assert(ROW_PIXELS == (int)BLOCK_WIDTH && BLOCK_HEIGHT == 4, "simd.h moves blocks of 8 by 4");

// A line of the latest solid block's tinted colour, which the next block nearly always shares.
struct solid_line {
    uint32_t block;
    pixel pixels[CELL_WIDTH];
};

// Returns a line of a solid block's colour, after an opaque tint.
INLINE const pixel *solid_line_of(struct solid_line *latest, const struct pixel_block *blocks,
                                  uint32_t block, pixel tint)
{
    if (tint == COLOUR_WHITE)
        return *blocks[block].rows;
    if (__builtin_expect(block != latest->block, 0)) {
        const pixel value = **blocks[block].rows;
        const block_row row =
            row_splat(0xff000000 | channel_scale(value >> 16 & 0xff, tint >> 16 & 0xff) << 16 |
                      channel_scale(value >> 8 & 0xff, tint >> 8 & 0xff) << 8 |
                      channel_scale(value & 0xff, tint & 0xff));
        line_write(&(pixel *){latest->pixels}, 0, row, row, false);
        latest->block = block;
    }
    return latest->pixels;
}

INLINE void copy_block(pixel *to, const pixel *from)
{
    rows_copy(&to, SCRATCH_PITCH, &from);
    rows_copy(&to, SCRATCH_PITCH, &from);
}

// Blends two rows of a block, which hide each other's latency on a core that runs in order. It
// advances both pointers past them.
INLINE void blend_rows(pixel **to, const pixel **from, lanes tint, enum blend_mode mode)
{
    enum { ACROSS = BLOCK_WIDTH / LANES, COUNT = 2 * ACROSS, LANE_BYTES = LANES * sizeof(pixel) };
    enum { TO_NEXT_ROW = SCRATCH_PITCH - BLOCK_PITCH + LANE_BYTES };
    const bool reads = mode != BLEND_TINTED_COPY;
    lanes value[COUNT], under[COUNT];
    ptrdiff_t steps[COUNT];
    const pixel *at = *to;
#pragma GCC unroll 4
    for (int i = 0; i < COUNT; i++) {
        steps[i] = (i + 1) % ACROSS ? LANE_BYTES : TO_NEXT_ROW;
        value[i] = lanes_read(2 * i + reads, from, LANE_BYTES);
        // The last read steps back to the first, so that one register can serve the writes too.
        if (reads)
            under[i] =
                lanes_read(2 * i, &at, i + 1 < COUNT ? steps[i] : TO_NEXT_ROW - 2 * SCRATCH_PITCH);
    }
    *to += at - *to;
#pragma GCC unroll 4
    for (int i = 0; i < COUNT; i++) {
        lanes result = value[i];
        if (mode != BLEND_PLAIN)
            result = lanes_tint(result, tint, mode == BLEND_FADED);
        if (reads)
            result =
                mode == BLEND_ADDED ? lanes_add(result, under[i]) : lanes_over(result, under[i]);
        lanes_write(2 * i, to, steps[i], result);
    }
}

INLINE void blend_block(pixel *to, const pixel *from, lanes tint, enum blend_mode mode)
{
    blend_rows(&to, &from, tint, mode);
    blend_rows(&to, &from, tint, mode);
}

// Paints the blocks of an image that touch its mixed columns. What spills into other columns does
// no harm: they are painted over later, or are not wanted, or have that flat colour already.
INLINE void paint_blocks(struct display_tile *tile, const struct layer_span *span,
                         enum blend_mode mode)
{
    const struct layer *layer = span->layer;
    const struct tiled_image *image = layer->image;
    const struct pixel_block *blocks = image->blocks;
    const struct box box = span->box;
    const struct block_grid grid = tile_grid(tile, layer, box);
    const ptrdiff_t set_bytes = image->set_bytes, columns = image->columns;
    const lanes tint = lanes_splat(&layer->tint);
    const bool hides = mode == BLEND_PLAIN || mode == BLEND_TINTED;
    // Where one vector holds a row of a block, copying is quicker than a loop more to mispredict.
    const bool fills = mode == BLEND_TINTED || (hides && ROW_VECTORS > 1);
    const pixel solid_tint = mode == BLEND_PLAIN ? COLOUR_WHITE : layer->tint;
    struct solid_line solid = {0};

    const int first_row = (unsigned)(box.top + grid.down) / BLOCK_HEIGHT;
    const uint8_t *bits = grid.bits + 2 * first_row * set_bytes;
    const uint32_t *index = grid.index + first_row * columns;
    const int top = first_row * BLOCK_HEIGHT - grid.down;
    pixel *to = tile_scratch(tile, -grid.phase, top);
    const column_set *mixed = span->mixed; // which starts a row of cells above the tile
    size_t y = top + CELL_HEIGHT;
    do {
        const column_set shown =
            mixed[y / CELL_HEIGHT] | mixed[(y + BLOCK_HEIGHT - 1) / CELL_HEIGHT];
        const column_set wanted = (shown | shown << grid.straddles) & grid.in_box;
        const column_set opaque = columns_load(bits) >> grid.shift & wanted;
        const column_set varied = columns_load(bits + set_bytes) >> grid.shift & wanted;
        // Solid blocks that lie side by side are filled two at a time.
        const column_set twins = fills ? cells_filled(opaque & ~varied) : 0;
        for (column_set set = twins; set;) {
            const size_t i = columns_take(&set);
            const pixel *line = solid_line_of(&solid, blocks, index[i], solid_tint);
            line_repeat(&(pixel *){to + i * BLOCK_WIDTH}, SCRATCH_PITCH, &line, false);
        }
        for (column_set set = hides ? opaque ^ columns_of_cells(twins) : 0; set;) {
            const size_t i = columns_take(&set);
            if (mode == BLEND_PLAIN)
                copy_block(to + i * BLOCK_WIDTH, *blocks[index[i]].rows);
            else
                blend_block(to + i * BLOCK_WIDTH, *blocks[index[i]].rows, tint, BLEND_TINTED_COPY);
        }
        for (column_set set = hides ? varied & ~opaque : varied | opaque; set;) {
            const size_t i = columns_take(&set);
            blend_block(to + i * BLOCK_WIDTH, *blocks[index[i]].rows, tint, mode);
        }
        bits += 2 * set_bytes;
        index += columns;
        to += BLOCK_HEIGHT * SCRATCH_WIDTH;
    } while ((y += BLOCK_HEIGHT) < (size_t)box.bottom + CELL_HEIGHT);
}

// Blends all of a small image that is in the layer's box, a column of blocks at a time.
INLINE void paint_small(struct display_tile *tile, const struct layer_span *span,
                        enum blend_mode mode)
{
    const struct layer *layer = span->layer;
    const struct box box = span->box;
    const unsigned left = box.left + tile->box.left - layer->x,
                   top = box.top + tile->box.top - layer->y;
    const size_t column_pixels = layer->image->rows * BLOCK_HEIGHT * BLOCK_WIDTH;
    const int height = box.bottom - box.top + top % 2;
    const lanes tint = lanes_splat(&layer->tint);
    const pixel *from =
        *layer->image->blocks->rows + left / BLOCK_WIDTH * column_pixels + (top & -2) * BLOCK_WIDTH;
    const pixel *end = tile_scratch(tile, box.right, box.top - top % 2);
    pixel *to = tile_scratch(tile, box.left - left % BLOCK_WIDTH, box.top - top % 2);
    do {
        pixel *row = to;
        const pixel *source = from;
        do
            blend_rows(&row, &source, tint, mode);
        while (source < from + height * BLOCK_WIDTH);
        from += column_pixels;
        to += BLOCK_WIDTH;
    } while (to < end);
}

#define PAINT_IN_MODE(paint) \
    do { \
        if (span->layer->additive) \
            paint(tile, span, BLEND_ADDED); \
        else if (!span->layer->opaque) \
            paint(tile, span, BLEND_FADED); \
        else if (span->layer->tint != COLOUR_WHITE) \
            paint(tile, span, BLEND_TINTED); \
        else \
            paint(tile, span, BLEND_PLAIN); \
    } while (0)

SEPARATE void paint_large_image(struct display_tile *tile, const struct layer_span *span)
{
    PAINT_IN_MODE(paint_blocks);
}

SEPARATE void paint_small_image(struct display_tile *tile, const struct layer_span *span)
{
    PAINT_IN_MODE(paint_small);
}

INLINE void paint_image(struct display_tile *tile, const struct layer_span *span)
{
    if (span->layer->image->is_small)
        paint_small_image(tile, span);
    else
        paint_large_image(tile, span);
}

// Saves part of the scratch in `kept`, or puts it back, in whole rows of blocks. Returns where
// `kept` goes on.
INLINE pixel *keep_part(struct display_tile *tile, struct box part, pixel *kept, bool saves)
{
    for (int x = part.left; x < part.right && part.top < part.bottom; x += BLOCK_WIDTH) {
        pixel *scratch = tile_scratch(tile, x, part.top);
        for (int y = part.top; y < part.bottom; y++, scratch += SCRATCH_WIDTH, kept += BLOCK_WIDTH)
            row_store(saves ? kept : scratch, row_load(saves ? scratch : kept));
    }
    return kept;
}

// Does that for all that the layer's blocks reach outside its box.
INLINE void keep_surround(struct display_tile *tile, struct box box, struct box reach, pixel *kept,
                          bool saves)
{
    if (reach.left < box.left)
        kept =
            keep_part(tile, (struct box){box.left - BLOCK_WIDTH, reach.top, box.left, reach.bottom},
                      kept, saves);
    if (reach.right > box.right)
        kept = keep_part(tile, (struct box){box.right, reach.top, reach.right, reach.bottom}, kept,
                         saves);
    kept = keep_part(tile, (struct box){box.left, reach.top, box.right, box.top}, kept, saves);
    keep_part(tile, (struct box){box.left, box.bottom, box.right, reach.bottom}, kept, saves);
}

// Few layers are clipped, so rather than mask every block this repairs what whole blocks spoil.
SEPARATE void paint_clipped_image(struct display_tile *tile, const struct layer_span *span)
{
    const struct layer *layer = span->layer;
    const struct box box = span->box;
    const int across = tile->box.left - layer->x, down = tile->box.top - layer->y;
    const struct box blocks = {
        box.left - ((box.left + across) & (BLOCK_WIDTH - 1)),
        box.top - ((box.top + down) & (BLOCK_HEIGHT - 1)),
        box.right + (-(box.right + across) & (BLOCK_WIDTH - 1)),
        box.bottom + (-(box.bottom + down) & (BLOCK_HEIGHT - 1)),
    };
    const struct box reach = box_intersect(
        blocks,
        tile_part(tile, box_at(layer->x, layer->y, layer->image->width, layer->image->height)));
    pixel kept[2 * (BLOCK_HEIGHT * SCRATCH_WIDTH + BLOCK_WIDTH * TILE_HEIGHT)];
    keep_surround(tile, box, reach, kept, true);
    paint_image(tile, span);
    keep_surround(tile, box, reach, kept, false);
}

// Blends one row of a block into each row of the scratch from `to` down to `end`.
INLINE void blend_same_rows(pixel *to, const pixel *end, block_row row)
{
    const pixel *from = (const pixel *)&row;
#pragma GCC unroll 2
    for (int x = 0; x < BLOCK_WIDTH; x += LANES) {
        const lanes value = lanes_read(1, &from, LANES * sizeof(pixel));
        const pixel *under = to + x;
        for (pixel *out = to + x; out < end;)
            lanes_write(0, &out, SCRATCH_PITCH,
                        lanes_over(value, lanes_read(0, &under, SCRATCH_PITCH)));
    }
}

// Returns a ramp's colours from the tile's top or left edge on, which may be outside the ramp.
INLINE const pixel *tile_ramp(const struct display_tile *tile, const struct layer *layer,
                              enum layer_kind kind)
{
    const int skipped =
        kind == LAYER_RAMP_DOWN ? tile->box.top - layer->box.top : tile->box.left - layer->box.left;
    return kind == LAYER_FILL ? &layer->tint : tile->ramps + layer->ramp + skipped;
}

// Paints a fill or a ramp into its mixed columns, where its box cuts them or it is translucent.
INLINE void paint_columns(struct display_tile *tile, const struct layer_span *span,
                          enum layer_kind kind, bool opaque)
{
    const struct layer *layer = span->layer;
    const struct box box = span->box;
    const pixel *colours = tile_ramp(tile, layer, kind);
    block_row value = row_splat(layer->tint);
    for (int top = box.top, bottom; top < box.bottom; top = bottom) {
        bottom = MIN(box.bottom, (top | (CELL_HEIGHT - 1)) + 1);
        for (column_set columns = span->mixed[(unsigned)top / CELL_HEIGHT + 1]; columns;) {
            const int x = (int)columns_take(&columns) * BLOCK_WIDTH;
            const int left = x - box.left, width = box.right - box.left;
            if (kind == LAYER_RAMP_ACROSS)
                value = row_load(colours + x);
            pixel *to = tile_scratch(tile, x, top);
            const pixel *end = tile_scratch(tile, x, bottom), *ramp = colours + top;
            if (!opaque && kind != LAYER_RAMP_DOWN) {
                blend_same_rows(to, end, row_select(left, width, value, row_splat(0)));
                continue;
            }
            do {
                if (kind == LAYER_RAMP_DOWN)
                    value = row_splat(*ramp++);
                if (opaque)
                    row_store(to, row_select(left, width, value, row_load(to)));
                else
                    blend_same_rows(to, to + SCRATCH_WIDTH,
                                    row_select(left, width, value, row_splat(0)));
            } while ((to += SCRATCH_WIDTH) < end);
        }
    }
}

SEPARATE void paint_colour(struct display_tile *tile, const struct layer_span *span)
{
    const struct layer *layer = span->layer;
    if (layer->kind == LAYER_FILL && layer->opaque)
        paint_columns(tile, span, LAYER_FILL, true);
    else if (layer->kind == LAYER_FILL)
        paint_columns(tile, span, LAYER_FILL, false);
    else if (layer->kind == LAYER_RAMP_DOWN && layer->opaque)
        paint_columns(tile, span, LAYER_RAMP_DOWN, true);
    else
        paint_columns(tile, span, layer->kind, layer->opaque);
}

// Paints flat cells of one row of the tile into `out`, whose rows are `pitch` bytes apart. `source`
// is the row's index of blocks for an image, and its colours for a ramp.
INLINE void fill_cells(const struct layer *layer, enum layer_kind kind, const uint32_t *source,
                       struct solid_line *solid, column_set cells, pixel *out, ptrdiff_t pitch,
                       bool streams)
{
    if (!cells)
        return;
    const struct pixel_block *blocks = kind == LAYER_IMAGE ? layer->image->blocks : NULL;
    const pixel tint = layer->tint;
    block_row ramp[CELL_HEIGHT];
#pragma GCC unroll 8
    for (int y = 0; y < CELL_HEIGHT; y++)
        ramp[y] = row_splat(kind == LAYER_RAMP_DOWN ? source[y] : 0);
    do {
        const size_t column = columns_take(&cells);
        pixel *to = out + column * BLOCK_WIDTH;
        if (kind == LAYER_RAMP_DOWN) {
#pragma GCC unroll 8
            for (int y = 0; y < CELL_HEIGHT; y++)
                line_write(&to, pitch, ramp[y], ramp[y], streams);
            continue;
        }
        const pixel *line = kind == LAYER_IMAGE ? solid_line_of(solid, blocks, source[column], tint)
                            : kind == LAYER_FILL ? solid->pixels
                                                 : source + column * BLOCK_WIDTH;
        line_repeat(&to, pitch, &line, streams);
        line_repeat(&to, pitch, &line, streams);
    } while (cells);
}

// Flat cells with nothing in front go straight to the target.
INLINE void fill_span(struct display_tile *tile, const struct layer_span *span,
                      enum layer_kind kind)
{
    const struct layer *layer = span->layer;
    struct solid_line solid = {0};
    if (kind == LAYER_FILL)
        line_write(&(pixel *){solid.pixels}, 0, row_splat(layer->tint), row_splat(layer->tint),
                   false);
    for (int row = 0; row < TILE_ROWS; row++) {
        if (!span->flat[row])
            continue;
        const int top = row * CELL_HEIGHT;
        const uint32_t *source = kind == LAYER_IMAGE ? tile_row_index(tile, layer, row)
                                                     : tile_ramp(tile, layer, kind) +
                                                           (kind == LAYER_RAMP_DOWN ? top : 0);
        const column_set built = span->flat[row] & tile->mixed[row];
        const column_set direct = span->flat[row] & ~built;
        fill_cells(layer, kind, source, &solid, built, tile_scratch(tile, 0, top), SCRATCH_PITCH,
                   false);
        pixel *target = surface_row(&tile->target, top);
        if (CAN_STREAM && tile->streams)
            fill_cells(layer, kind, source, &solid, direct, target, tile->target.pitch, true);
        else
            fill_cells(layer, kind, source, &solid, direct, target, tile->target.pitch, false);
    }
}

SEPARATE void paint_flat(struct display_tile *tile, const struct layer_span *span)
{
    if (span->layer->kind == LAYER_IMAGE)
        fill_span(tile, span, LAYER_IMAGE);
    else if (span->layer->kind == LAYER_FILL)
        fill_span(tile, span, LAYER_FILL);
    else if (span->layer->kind == LAYER_RAMP_DOWN)
        fill_span(tile, span, LAYER_RAMP_DOWN);
    else
        fill_span(tile, span, LAYER_RAMP_ACROSS);
}

INLINE void copy_out(struct display_tile *tile, bool streams)
{
    const struct surface target = tile->target;
    for (int row = 0; row < TILE_ROWS; row++) {
        for (column_set cells = tile->wanted[row] & tile->mixed[row] & tile->whole[row]; cells;) {
            const size_t x = columns_take(&cells) * BLOCK_WIDTH;
            const pixel *from = tile_scratch(tile, 0, row * CELL_HEIGHT) + x;
            pixel *to = surface_row(&target, row * CELL_HEIGHT) + x;
#pragma GCC unroll 8
            for (int y = 0; y < CELL_HEIGHT; y++)
                line_copy(&to, target.pitch, &from, SCRATCH_PITCH, streams);
        }
    }
}

void KERNEL(struct display_tile *tile, const struct layer_span *spans, int count)
{
    for (const struct layer_span *span = spans + count; span-- > spans;) {
        if (span->has_flat)
            paint_flat(tile, span);
        if (!span->has_mixed)
            continue;
        if (!span->layer->image)
            paint_colour(tile, span);
        else if (span->layer->clipped)
            paint_clipped_image(tile, span);
        else
            paint_image(tile, span);
    }
    if (CAN_STREAM && tile->streams)
        copy_out(tile, true);
    else
        copy_out(tile, false);
}
