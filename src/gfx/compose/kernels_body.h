// Defines KERNEL for vectors of VECTOR_BYTES. The loops are inlined with each mode as a constant,
// so that a block or a cell is straight code with no branch.
#include "gfx/compose/kernels.h"
#include "gfx/compose/simd.h"
#include "gfx/raster/bitmap.h"
#include "gfx/raster/box.h"

// Each kind of layer gets a function of its own, and so all of the registers.
#define SEPARATE static __attribute__((noinline))

enum blend_mode { BLEND_OVER, BLEND_OVER_TINTED, BLEND_ADD_TINTED };

enum { BLOCK_VECTORS = BLOCK_WIDTH / VECTOR_PIXELS };

static inline pixel tint_opaque(pixel value, pixel tint)
{
    if (tint == COLOUR_WHITE)
        return value;
    return 0xff000000 | channel_scale(value >> 16 & 0xff, tint >> 16 & 0xff) << 16 |
           channel_scale(value >> 8 & 0xff, tint >> 8 & 0xff) << 8 |
           channel_scale(value & 0xff, tint & 0xff);
}

// The tinted colour of the latest solid block, which the next one nearly always shares.
struct solid_colour {
    uint32_t block;
    vector value;
};

INLINE vector solid_colour_of(struct solid_colour *latest, const struct pixel_block *blocks,
                              uint32_t block, pixel tint)
{
    if (__builtin_expect(block != latest->block, 0))
        *latest = (struct solid_colour){block, splat(tint_opaque(blocks[block].rows[0][0], tint))};
    return latest->value;
}

INLINE void fill_block(pixel *to, vector value)
{
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_HEIGHT * BLOCK_VECTORS; i++)
        ((vector *)(to + i / BLOCK_VECTORS * SCRATCH_WIDTH))[i % BLOCK_VECTORS] = value;
}

INLINE void copy_block(pixel *to, const struct pixel_block *block)
{
    vector parts[BLOCK_HEIGHT * BLOCK_VECTORS];
#pragma GCC unroll 8
    for (int i = 0; i < COUNT_OF(parts); i++)
        parts[i] = ((const vector *)block)[i];
#pragma GCC unroll 8
    for (int i = 0; i < COUNT_OF(parts); i++)
        ((vector *)(to + i / BLOCK_VECTORS * SCRATCH_WIDTH))[i % BLOCK_VECTORS] = parts[i];
}

INLINE void blend_block(pixel *to, const struct pixel_block *block, lanes tint,
                        enum blend_mode mode)
{
#pragma GCC unroll 8
    for (int i = 0; i < BLOCK_HEIGHT * BLOCK_WIDTH; i += LANES) {
        const int x = i % BLOCK_WIDTH, y = i / BLOCK_WIDTH;
        lanes value = lanes_load(&block->rows[y][x]);
        if (mode != BLEND_OVER)
            value = lanes_tint(value, tint);
        if (mode == BLEND_ADD_TINTED)
            lanes_add(to + y * SCRATCH_WIDTH + x, value);
        else
            lanes_over(to + y * SCRATCH_WIDTH + x, value);
    }
}

// Paints the blocks of an image that touch its mixed columns. What spills into other columns does
// no harm: they are painted over later, or are not wanted, or have that flat colour already.
INLINE void paint_blocks(struct display_tile *tile, const struct layer_span *span,
                         enum blend_mode mode)
{
    const struct layer *layer = span->layer;
    const struct tiled_image *image = layer->image;
    const struct pixel_block *blocks = image->blocks;
    const struct box box = tile_part(tile, layer->box);
    const struct block_grid grid = tile_grid(tile, layer, box);
    const ptrdiff_t set_bytes = image->set_bytes, columns = image->columns;
    const column_set hides = layer->opaque ? ~(column_set)0 : 0;
    const pixel tint = mode == BLEND_OVER ? COLOUR_WHITE : layer->tint;
    const lanes tint_lanes = lanes_splat(&layer->tint);
    struct solid_colour solid = {0};

    const int first_row = (unsigned)(box.top + grid.down) / BLOCK_HEIGHT;
    const uint8_t *bits = grid.bits + 2 * first_row * set_bytes;
    const uint32_t *index = grid.index + first_row * columns;
    int y = first_row * BLOCK_HEIGHT - grid.down;
    pixel *to = tile_scratch(tile, -grid.phase, y);
    do {
        const unsigned padded_y = y + CELL_HEIGHT;
        const column_set shown = span->mixed[padded_y / CELL_HEIGHT] |
                                 span->mixed[(padded_y + BLOCK_HEIGHT - 1) / CELL_HEIGHT];
        const column_set wanted = (shown | shown << grid.straddles) & grid.in_box;
        const column_set opaque = columns_load(bits) >> grid.shift & wanted;
        const column_set varied = columns_load(bits + set_bytes) >> grid.shift & wanted;
        column_set filled = mode == BLEND_ADD_TINTED ? 0 : opaque & ~varied;
        if (mode == BLEND_OVER_TINTED)
            filled &= hides;
        column_set copied = mode == BLEND_OVER ? opaque & varied : 0;
        column_set blended = mode == BLEND_OVER ? varied & ~opaque : (opaque | varied) & ~filled;
        while (filled) {
            const size_t i = columns_take(&filled);
            fill_block(to + i * BLOCK_WIDTH, solid_colour_of(&solid, blocks, index[i], tint));
        }
        while (copied) {
            const size_t i = columns_take(&copied);
            copy_block(to + i * BLOCK_WIDTH, &blocks[index[i]]);
        }
        while (blended) {
            const size_t i = columns_take(&blended);
            blend_block(to + i * BLOCK_WIDTH, &blocks[index[i]], tint_lanes, mode);
        }
        bits += 2 * set_bytes;
        index += columns;
        to += BLOCK_HEIGHT * SCRATCH_WIDTH;
        y += BLOCK_HEIGHT;
    } while (y < box.bottom);
}

SEPARATE void paint_image(struct display_tile *tile, const struct layer_span *span)
{
    if (span->layer->additive)
        paint_blocks(tile, span, BLEND_ADD_TINTED);
    else if (span->layer->tint == COLOUR_WHITE)
        paint_blocks(tile, span, BLEND_OVER);
    else
        paint_blocks(tile, span, BLEND_OVER_TINTED);
}

// Says whether the layer's box cuts its image short within the tile.
INLINE bool is_clipped(const struct display_tile *tile, const struct layer *layer)
{
    const struct box box = layer->box, area = tile->box;
    return box.left > MAX(layer->x, area.left) || box.top > MAX(layer->y, area.top) ||
           box.right < MIN(layer->x + layer->image->width, area.right) ||
           box.bottom < MIN(layer->y + layer->image->height, area.bottom);
}

// Saves part of the scratch in `kept`, or puts it back. Returns where `kept` goes on.
INLINE pixel *keep_part(struct display_tile *tile, int x, int y, int width, int height, pixel *kept,
                        bool saves)
{
    for (pixel *row = tile_scratch(tile, x, y); height--; row += SCRATCH_WIDTH, kept += width)
        memcpy(saves ? kept : row, saves ? row : kept, width * sizeof(pixel));
    return kept;
}

// Does that for all that the layer's blocks reach outside its box.
INLINE void keep_surround(struct display_tile *tile, const struct layer *layer, pixel *kept,
                          bool saves)
{
    const struct box box = tile_part(tile, layer->box);
    const struct box whole =
        tile_part(tile, box_at(layer->x, layer->y, layer->image->width, layer->image->height));
    const int down = tile->box.top - layer->y, width = box.right - box.left;
    const int above = box.top > whole.top ? (box.top + down) & (BLOCK_HEIGHT - 1) : 0;
    const int below = box.bottom < whole.bottom ? -(box.bottom + down) & (BLOCK_HEIGHT - 1) : 0;
    const int top = box.top - above, height = box.bottom + below - top;
    if (box.left > whole.left)
        kept = keep_part(tile, box.left - BLOCK_WIDTH, top, BLOCK_WIDTH, height, kept, saves);
    if (box.right < whole.right)
        kept = keep_part(tile, box.right, top, BLOCK_WIDTH, height, kept, saves);
    kept = keep_part(tile, box.left, top, width, above, kept, saves);
    keep_part(tile, box.left, box.bottom, width, below, kept, saves);
}

// Few layers are clipped, so rather than mask every block this repairs what whole blocks spoil.
SEPARATE void paint_clipped_image(struct display_tile *tile, const struct layer_span *span)
{
    pixel kept[2 * (BLOCK_HEIGHT * SCRATCH_WIDTH + BLOCK_WIDTH * TILE_HEIGHT)];
    keep_surround(tile, span->layer, kept, true);
    paint_image(tile, span);
    keep_surround(tile, span->layer, kept, false);
}

// Blends a fill or a ramp into LANES columns of pixels, from (x, top) down to `bottom`.
INLINE void blend_colour_lanes(struct display_tile *tile, const struct layer *layer, int x, int top,
                               int bottom)
{
    static const uint32_t ascending[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const int across = tile->box.left + x - layer->box.left;
    const uint32_t width = layer->box.right - layer->box.left;
    vector inside[LANES / VECTOR_PIXELS], source[LANES / VECTOR_PIXELS];
#pragma GCC unroll 2
    for (int i = 0; i < COUNT_OF(inside); i++) {
        inside[i] = (vector)(((const vector *)ascending)[i] + (uint32_t)across < width);
        source[i] = inside[i] & (layer->kind == LAYER_RAMP_ACROSS
                                     ? ((const vector *)&tile->ramps[layer->ramp + across])[i]
                                     : splat(layer->tint));
    }
    pixel *to = tile_scratch(tile, x, top);
    if (layer->kind != LAYER_RAMP_DOWN) {
        const lanes value = lanes_load((const pixel *)source);
        for (int y = top; y < bottom; y++, to += SCRATCH_WIDTH)
            lanes_over(to, value);
        return;
    }
    for (int y = top; y < bottom; y++, to += SCRATCH_WIDTH) {
#pragma GCC unroll 2
        for (int i = 0; i < COUNT_OF(inside); i++)
            source[i] = inside[i] & tile->ramps[layer->ramp + tile->box.top + y - layer->box.top];
        lanes_over(to, lanes_load((const pixel *)source));
    }
}

SEPARATE void blend_colour(struct display_tile *tile, const struct layer_span *span)
{
    const struct box box = tile_part(tile, span->layer->box);
    for (int row = span->first_row; row < span->end_row; row++) {
        const int top = MAX(box.top, row * CELL_HEIGHT);
        const int bottom = MIN(box.bottom, (row + 1) * CELL_HEIGHT);
        for (column_set columns = span->mixed[row + 1]; columns;) {
            const int left = (int)columns_take(&columns) * BLOCK_WIDTH;
            for (int x = 0; x < BLOCK_WIDTH; x += LANES)
                blend_colour_lanes(tile, span->layer, left + x, top, bottom);
        }
    }
}

// Paints flat cells of one row of the tile into `out`, whose rows are `pitch` bytes apart.
INLINE void fill_cells(const struct display_tile *tile, const struct layer *layer,
                       enum layer_kind kind, int row, column_set cells, pixel *out, ptrdiff_t pitch,
                       bool streams)
{
    if (!cells)
        return;
    const uint32_t *index = kind == LAYER_IMAGE ? tile_row_index(tile, layer, row) : NULL;
    const struct pixel_block *blocks = kind == LAYER_IMAGE ? layer->image->blocks : NULL;
    const int across = layer->ramp + tile->box.left - layer->box.left;
    const int down = layer->ramp + tile->box.top + row * CELL_HEIGHT - layer->box.top;
    const pixel tint = layer->tint, *ramps = tile->ramps;
    struct solid_colour solid = {0};
    vector colours[CELL_HEIGHT];
#pragma GCC unroll 8
    for (int y = 0; y < CELL_HEIGHT; y++)
        colours[y] = splat(kind == LAYER_RAMP_DOWN ? ramps[down + y] : tint);
    do {
        const size_t column = columns_take(&cells);
        cache_line value = line_repeat(colours[0]);
        if (kind == LAYER_IMAGE)
            value = line_repeat(solid_colour_of(&solid, blocks, index[column], tint));
        if (kind == LAYER_RAMP_ACROSS)
            value = line_load(&ramps[across + (int)column * BLOCK_WIDTH]);
        char *to = (char *)(out + column * BLOCK_WIDTH);
#pragma GCC unroll 8
        for (int y = 0; y < CELL_HEIGHT; y++, to += pitch)
            line_store((pixel *)to, kind == LAYER_RAMP_DOWN ? line_repeat(colours[y]) : value,
                       streams);
    } while (cells);
}

// Flat cells with nothing in front go straight to the target.
INLINE void fill_span(struct display_tile *tile, const struct layer_span *span,
                      enum layer_kind kind)
{
    const struct layer *layer = span->layer;
    for (int row = span->first_row; row < span->end_row; row++) {
        const column_set built = span->flat[row] & tile->mixed[row];
        const column_set direct = span->flat[row] & ~built;
        fill_cells(tile, layer, kind, row, built, tile_scratch(tile, 0, row * CELL_HEIGHT),
                   SCRATCH_WIDTH * sizeof(pixel), false);
        pixel *target = surface_row(&tile->target, row * CELL_HEIGHT);
        if (CAN_STREAM && tile->streams)
            fill_cells(tile, layer, kind, row, direct, target, tile->target.pitch, true);
        else
            fill_cells(tile, layer, kind, row, direct, target, tile->target.pitch, false);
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
            char *to = (char *)(surface_row(&target, row * CELL_HEIGHT) + x);
#pragma GCC unroll 8
            for (int y = 0; y < CELL_HEIGHT; y++, to += target.pitch)
                line_store((pixel *)to, line_load(from + y * SCRATCH_WIDTH), streams);
        }
    }
}

void KERNEL(struct display_tile *tile, const struct layer_span *spans, int count)
{
    while (count--) {
        const struct layer_span *span = &spans[count];
        column_set flat = 0, mixed = 0;
#pragma GCC unroll 4
        for (int row = 0; row < TILE_ROWS; row++) {
            flat |= span->flat[row];
            mixed |= span->mixed[row + 1];
        }
        if (flat)
            paint_flat(tile, span);
        if (!mixed)
            continue;
        if (span->layer->kind != LAYER_IMAGE)
            blend_colour(tile, span);
        else if (is_clipped(tile, span->layer))
            paint_clipped_image(tile, span);
        else
            paint_image(tile, span);
    }
    if (CAN_STREAM && tile->streams)
        copy_out(tile, true);
    else
        copy_out(tile, false);
}
