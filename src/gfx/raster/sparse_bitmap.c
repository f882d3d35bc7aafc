#include "gfx/raster/sparse_bitmap.h"

#include <stdlib.h>
#include <string.h>

#include "gfx/raster/bitmap.h"
#include "gfx/raster/box.h"

enum { SIDE = 16, TILE_PIXELS = SIDE * SIDE };

struct sparse_tile {
    const pixel *pixels; // or NULL if it is all `colour`
    pixel colour;
};

static bool is_flat(const struct surface *band, int left)
{
    const pixel first = band->pixels[left];
    for (int y = 0; y < band->height; y++) {
        const pixel *row = surface_row(band, y) + left;
        pixel changes = 0;
        for (int x = 0; x < SIDE; x++)
            changes |= row[x] ^ first;
        if (changes)
            return false;
    }
    return true;
}

// Keeps a row of tiles, whose pixels go to `next`. Returns where those of the next row go.
static pixel *add_band(struct sparse_bitmap *sparse, const struct surface *band, int top,
                       pixel *next)
{
    struct sparse_tile *tile = &sparse->tiles[top / SIDE * sparse->columns];
    for (int left = 0; left < sparse->width; left += SIDE, tile++) {
        tile->colour = band->pixels[left];
        if (is_flat(band, left))
            continue;
        for (int y = 0; y < band->height; y++)
            memcpy(next + y * SIDE, surface_row(band, y) + left, SIDE * sizeof *next);
        tile->pixels = next;
        next += TILE_PIXELS;
    }
    const struct box ink = bitmap_ink(band);
    if (ink.right > 1 || ink.bottom > 1 || band->pixels[0])
        sparse->ink = box_join(sparse->ink, box_shift(ink, 0, top));
    return next;
}

void sparse_bitmap_init(struct sparse_bitmap *sparse, struct row_source source)
{
    const int columns = (source.width + SIDE - 1) / SIDE;
    const size_t count = (size_t)columns * ((source.height + SIDE - 1) / SIDE);
    *sparse = (struct sparse_bitmap){
        .width = source.width,
        .height = source.height,
        .ink = {source.width, source.height, 0, 0},
        .columns = columns,
        .tiles = allocate(count, sizeof *sparse->tiles),
        // Room for every tile costs nothing: the pages that stay untouched are never backed.
        .pixels = reallocate(NULL, count, TILE_PIXELS * sizeof(pixel)),
    };
    struct surface rows = bitmap_create(columns * SIDE + RLE_SLACK, SIDE);
    pixel *next = sparse->pixels;
    for (int top = 0; top < source.height; top += SIDE) {
        const struct surface band =
            bitmap_part(&rows, (struct box){0, 0, source.width, MIN(SIDE, source.height - top)});
        for (int y = 0; y < band.height; y++)
            source.read_row(source.context, surface_row(&band, y));
        next = add_band(sparse, &band, top, next);
    }
    bitmap_destroy(&rows);
    if (box_is_empty(sparse->ink))
        sparse->ink = (struct box){0, 0, 1, 1};
}

void sparse_bitmap_finish(struct sparse_bitmap *sparse)
{
    free(sparse->tiles);
    free(sparse->pixels);
}

struct tile_point {
    int x, y;
};

// Reads `count` pixels along a row or column, in either direction. It may overrun `out` by SIDE.
static void read_line(const struct sparse_bitmap *sparse, struct tile_point at,
                      struct tile_point step, int count, pixel *out)
{
    const int stride = step.y * SIDE + step.x;
    for (const pixel *end = out + count; out < end;) {
        const struct sparse_tile tile = sparse->tiles[at.y / SIDE * sparse->columns + at.x / SIDE];
        const int within = step.x ? at.x % SIDE : at.y % SIDE;
        const int length = stride > 0 ? SIDE - within : within + 1;
        const int first = at.y % SIDE * SIDE + at.x % SIDE;
        if (!tile.pixels)
            for (int i = 0; i < SIDE; i++)
                out[i] = tile.colour;
        else if (stride == 1 && length == SIDE)
            memcpy(out, tile.pixels + first, SIDE * sizeof *out);
        else
            for (int i = 0; i < length; i++)
                out[i] = tile.pixels[first + i * stride];
        out += length;
        at = (struct tile_point){at.x + step.x * length, at.y + step.y * length};
    }
}

// The picture as it is to be packed: where it starts, and which way its rows and columns run.
struct oriented_view {
    const struct sparse_bitmap *sparse;
    struct tile_point first, across, down;
    int width;
    struct surface rows; // the latest, with row y in place y % BLOCK_HEIGHT
    int held[BLOCK_HEIGHT];
};

static const pixel *oriented_row(void *context, int y)
{
    struct oriented_view *view = context;
    pixel *row = surface_row(&view->rows, y % BLOCK_HEIGHT);
    const struct tile_point start = {view->first.x + y * view->down.x,
                                     view->first.y + y * view->down.y};
    if (view->held[y % BLOCK_HEIGHT] != y)
        read_line(view->sparse, start, view->across, view->width, row);
    view->held[y % BLOCK_HEIGHT] = y;
    return row;
}

void sparse_bitmap_pack(const struct sparse_bitmap *sparse, bool mirror_x, bool mirror_y,
                        enum rotation turn, struct tiled_image *image)
{
    const struct box ink = sparse->ink;
    const int width = ink.right - ink.left, height = ink.bottom - ink.top;
    const bool from_right = mirror_x != turn_starts_right(turn);
    const bool from_bottom = mirror_y != turn_starts_below(turn);
    const bool swaps = rotation_swaps_axes(turn);
    const struct tile_point column = {from_right ? -1 : 1, 0}, row = {0, from_bottom ? -1 : 1};
    struct oriented_view view = {
        .sparse = sparse,
        .first = {from_right ? ink.right - 1 : ink.left, from_bottom ? ink.bottom - 1 : ink.top},
        .across = swaps ? row : column,
        .down = swaps ? column : row,
        .width = swaps ? height : width,
    };
    view.rows = bitmap_create(view.width + SIDE, BLOCK_HEIGHT);
    memset(view.held, -1, sizeof view.held);
    tiled_image_init_rows(image, &(struct tiled_image_source){view.width, swaps ? width : height,
                                                              oriented_row, &view});
    bitmap_destroy(&view.rows);
}
