// Defines KERNEL for vectors of VECTOR_BYTES. One loop copies and one blends; they are inlined
// with each source and mode as a constant, so that a row is straight code with no branch.
#include "gfx/kernels.h"
#include "gfx/lanes.h"

enum { VECTORS = CELL_WIDTH / LANES };

// How far ahead of a cell its image is fetched. Pixels to the right lie next in memory.
enum { FETCH_AHEAD = 2 * CELL_WIDTH };

enum source { FROM_TINT, FROM_RAMP_DOWN, FROM_RAMP_ACROSS, FROM_FLAT, FROM_PIXELS, FROM_TINTED };

// A stroke, worked out for the loop.
struct brush {
    int top, bottom;
    int left, right; // from the start of the band
    cell_set last;
    pixel tint;
    struct wide dye; // the tint, for an image
    const pixel *ramp;
    int ramp_start;
    const struct image_cell *cells;
    int first_cell; // the image's cell under the band's first; it may lie outside
    int columns, stride;
    const pixel *upper, *lower; // add a cell's column to find its first row, or the next cell's
    int split;                  // the row at which the image's next cell takes over
};

// Walks down a source, from some column of the band.
struct reader {
    pixels colour;
    const pixel *row, *lower;
};

INLINE bool has_pixels(enum source source)
{
    return source == FROM_PIXELS || source == FROM_TINTED;
}

INLINE struct reader reader_at(const struct brush *brush, unsigned x, enum source source)
{
    struct reader reader = {splat(brush->tint), NULL, NULL};
    if (source == FROM_RAMP_ACROSS)
        reader.row = &brush->ramp[brush->ramp_start + (int)x];
    if (source < FROM_FLAT)
        return reader;
    const struct image_cell *pair = &brush->cells[brush->first_cell + (int)(x / CELL_WIDTH)];
    if (source == FROM_FLAT) {
        reader.colour = narrow(dye(splat(pair->colour), brush->dye));
    } else {
        reader.row = brush->upper + pair->column + x % CELL_WIDTH;
        reader.lower = brush->lower + pair[brush->columns].column + x % CELL_WIDTH;
    }
    return reader;
}

// Returns vector number `i` of row `y`. Pixels that are to be tinted are not yet.
INLINE pixels reader_get(const struct reader *reader, const struct brush *brush, int y, int i,
                         enum source source)
{
    if (source == FROM_RAMP_DOWN)
        return splat(brush->ramp[brush->ramp_start + y]);
    if (source == FROM_RAMP_ACROSS || has_pixels(source))
        return ((const pixels *)reader->row)[i];
    return reader->colour;
}

INLINE void reader_leave_row(struct reader *reader, const struct brush *brush, int y,
                             enum source source)
{
    if (!has_pixels(source))
        return;
    __builtin_prefetch(reader->row + FETCH_AHEAD);
    reader->row = y + 1 == brush->split ? reader->lower : reader->row + brush->stride;
}

INLINE void copy_cell(const struct brush *brush, int cell, enum source source, char *out,
                      ptrdiff_t pitch, bool streams)
{
    struct reader reader = reader_at(brush, cell * CELL_WIDTH, source);
#pragma GCC unroll 2
    for (int y = 0; y < CELL_HEIGHT; y++, out += pitch) {
#pragma GCC unroll 4
        for (int i = 0; i < VECTORS; i++) {
            pixels value = reader_get(&reader, brush, y, i, source);
            if (source == FROM_TINTED)
                value = narrow(dye(value, brush->dye));
            store((pixels *)out + i, value, streams);
        }
        reader_leave_row(&reader, brush, y, source);
    }
}

// Paints cells that the stroke hides. Those with nothing in front go straight to the target.
INLINE void copy_cells(struct band *band, const struct brush *brush, cell_set cells,
                       enum source source)
{
    const struct surface target = band->target;
#ifdef STREAM
    cell_set streamed = band->streams ? cells & brush->last : 0;
    for (cells &= ~streamed; streamed;) {
        const int cell = cell_take(&streamed);
        copy_cell(brush, cell, source, (char *)(target.pixels + cell * CELL_WIDTH), target.pitch,
                  true);
    }
#endif
    while (cells) {
        const int cell = cell_take(&cells);
        const bool last = brush->last >> cell & 1;
        pixel *out = last ? target.pixels + cell * CELL_WIDTH : band->scratch[cell][0];
        copy_cell(brush, cell, source, (char *)out,
                  last ? target.pitch : (int)sizeof band->scratch[0][0], false);
    }
}

INLINE void blend_column(struct band *band, const struct brush *brush, unsigned x,
                         enum source source, enum mode mode)
{
    static const int32_t ascending[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const columns column = *(const columns *)ascending + (int)x;
    const pixels inside = (pixels)((column >= brush->left) & (column < brush->right));
    struct reader reader = reader_at(brush, x, source);
    int y = brush->top;
    pixels *under = (pixels *)&band->scratch[x / CELL_WIDTH][y][x % CELL_WIDTH];
    do {
        const pixels value = reader_get(&reader, brush, y, 0, source);
        *under = source == FROM_TINTED ? combine_tinted(mode, value, brush->dye, inside, under)
                                       : combine(mode, value, inside, under);
        reader_leave_row(&reader, brush, y, source);
        under += VECTORS;
    } while (++y < brush->bottom);
}

// Blending is dear and many sprites are small, so it goes a vector at a time and stops at the box.
INLINE void blend_cells(struct band *band, const struct brush *brush, cell_set cells,
                        enum source source, enum mode mode)
{
    if (!cells)
        return;
    const int end = MIN((BAND_CELLS - __builtin_clzll(cells)) * CELL_WIDTH, brush->right);
    int x = MAX(__builtin_ctzll(cells) * CELL_WIDTH, brush->left & -LANES);
    for (;;) {
        blend_column(band, brush, x, source, mode);
        x += LANES;
        if (x >= end)
            return;
        x += __builtin_ctzll(cells >> (unsigned)x / CELL_WIDTH) * CELL_WIDTH;
    }
}

INLINE void paint_source(struct band *band, const struct brush *brush, const struct stroke *stroke,
                         cell_set cells, enum source source)
{
    if (!cells)
        return;
    if (stroke->layer->additive) {
        blend_cells(band, brush, cells, source, MODE_ADD);
        return;
    }
    // Opaque pixels that cover only part of a cell are too rare for a loop of their own.
    const cell_set solid = has_pixels(source) ? 0 : stroke->opaque;
    copy_cells(band, brush, cells & stroke->hides, source);
    blend_cells(band, brush, cells & ~stroke->hides & solid, source, MODE_SELECT);
    blend_cells(band, brush, cells & ~stroke->hides & ~solid, source, MODE_OVER);
}

INLINE void paint_image(struct band *band, struct brush brush, const struct stroke *stroke)
{
    const struct layer *layer = stroke->layer;
    const struct image *image = layer->image;
    const int x = band->x - layer->x, y = band->y + stroke->top - layer->y;
    const int across = x & (CELL_WIDTH - 1), down = y & (CELL_HEIGHT - 1);
    brush.dye = dye_of(layer->tint, band->factors);
    brush.cells = image_cell(image, 0, y);
    brush.first_cell = (x - across) / CELL_WIDTH;
    brush.columns = image->columns;
    brush.stride = image->stride;
    brush.lower = image->pixels + across;
    brush.upper = brush.lower + down * image->stride;
    brush.split = stroke->top + CELL_HEIGHT - down;
    paint_source(band, &brush, stroke, stroke->cells & ~stroke->varied, FROM_FLAT);
    if (layer->tint == COLOUR_WHITE)
        paint_source(band, &brush, stroke, stroke->cells & stroke->varied, FROM_PIXELS);
    else
        paint_source(band, &brush, stroke, stroke->cells & stroke->varied, FROM_TINTED);
}

INLINE void copy_out(const struct band *band, cell_set cells, bool streams)
{
    const struct surface target = band->target;
    while (cells) {
        const int cell = cell_take(&cells);
#pragma GCC unroll 8
        for (int y = 0; y < CELL_HEIGHT; y++) {
            pixels *out = (pixels *)(surface_row(&target, y) + cell * CELL_WIDTH);
#pragma GCC unroll 4
            for (int i = 0; i < VECTORS; i++)
                store(out + i, ((const pixels *)band->scratch[cell][y])[i], streams);
        }
    }
}

void KERNEL(struct band *band, const struct stroke *strokes, int count)
{
    cell_set blended = 0; // and finished, but still in the scratch
    while (count--) {
        const struct stroke stroke = strokes[count];
        const struct layer *layer = stroke.layer;
        struct brush brush = {
            .top = stroke.top,
            .bottom = stroke.bottom,
            .left = layer->box.left - band->x,
            .right = layer->box.right - band->x,
            .last = stroke.last,
            .tint = layer->tint,
            .ramp = band->ramps,
        };
        if (layer->kind == LAYER_IMAGE) {
            paint_image(band, brush, &stroke);
        } else if (layer->kind == LAYER_FILL) {
            paint_source(band, &brush, &stroke, stroke.cells, FROM_TINT);
        } else if (layer->kind == LAYER_RAMP_DOWN) {
            brush.ramp_start = layer->ramp + band->y - layer->box.top;
            paint_source(band, &brush, &stroke, stroke.cells, FROM_RAMP_DOWN);
        } else {
            brush.ramp_start = layer->ramp - brush.left;
            paint_source(band, &brush, &stroke, stroke.cells, FROM_RAMP_ACROSS);
        }
        blended |= stroke.cells & stroke.last & ~stroke.hides;
        // Streamed stores are slow to drain, so they are spread out between the strokes.
        if (band->streams) {
            copy_out(band, blended, true);
            blended = 0;
        }
    }
    copy_out(band, blended, false);
}
