#include "gfx/compose/compositor.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/compose/damage.h"
#include "gfx/compose/thread_pool.h"
#include "gfx/raster/bitmap.h"
#include "gfx/raster/box.h"

// A target of this many pixels would only push the art out of the cache, so it is written past it.
enum { STREAMED_PIXELS = 1 << 20 };

// A narrower image is taken to show all over its box and to hide nothing, which is cheaper than
// looking.
enum { SMALL_IMAGE_WIDTH = 24 };

// Joined with any box, this gives that box.
static const struct box NO_BOX = {INT_MAX, INT_MAX, 0, 0};

// A bit for each of 64 layers.
typedef uint64_t layer_set;

struct compositor {
    kernel *paint;
    struct damage damage;
    int width, height;
    int rows, columns; // of tiles
    int words;         // in a set of all the layers that there is room for
    layer_set *in_row, *in_column;
    struct box *painted;      // in each tile, by the last paint
    struct layer_span *spans; // room for every layer, for each thread
    struct thread_pool *pool; // or NULL
};

// One paint, as the threads that share it see it.
struct paint_job {
    struct compositor *compositor;
    const struct frame *frame;
    const struct surface *target;
    int age;
    atomic_int next_row;
};

struct compositor *compositor_create(kernel *paint)
{
    struct compositor *compositor = allocate(1, sizeof *compositor);
    compositor->paint = paint;
    return compositor;
}

void compositor_destroy(struct compositor *self)
{
    thread_pool_destroy(self->pool);
    damage_finish(&self->damage);
    free(self->in_row);
    free(self->in_column);
    free(self->painted);
    free(self->spans);
    free(self);
}

void compositor_use_threads(struct compositor *self, int threads)
{
    thread_pool_destroy(self->pool);
    self->pool = threads > 1 ? thread_pool_create(threads) : NULL;
}

static void make_room(struct compositor *self, const struct frame *frame)
{
    const bool resized = frame->width != self->width || frame->height != self->height;
    if (!resized && frame->count <= 64 * self->words)
        return;
    if (resized)
        damage_forget(&self->damage);
    self->width = frame->width;
    self->height = frame->height;
    self->rows = (frame->height + TILE_HEIGHT - 1) / TILE_HEIGHT;
    self->columns = (frame->width + TILE_WIDTH - 1) / TILE_WIDTH;
    self->words = MAX(2 * frame->count, USUAL_MOST_LAYERS) / 64;
    self->in_row = reallocate(self->in_row, (self->rows + 1) * self->words, sizeof(layer_set));
    self->in_column =
        reallocate(self->in_column, (self->columns + 1) * self->words, sizeof(layer_set));
    self->painted = reallocate(self->painted, self->rows * self->columns, sizeof *self->painted);
    self->spans =
        reallocate(self->spans, THREAD_POOL_MAX_THREADS * 64 * self->words, sizeof *self->spans);
}

// Finds the layers in each row or column of tiles. Each is marked only where it starts and ends.
static void sort_layers(layer_set *sets, int count, const struct frame *frame, bool down)
{
    const int words = (frame->count + 63) / 64, size = down ? TILE_HEIGHT : TILE_WIDTH;
    memset(sets, 0, (count + 1) * sizeof *sets * words);
    for (int i = 0; i < frame->count; i++) {
        // The front layer is bit 0.
        const struct box box = frame->layers[frame->count - 1 - i].box;
        const int first = (down ? box.top : box.left) / size;
        const int end = ((down ? box.bottom : box.right) + size - 1) / size;
        sets[first * words + i / 64] ^= (layer_set)1 << i % 64;
        sets[end * words + i / 64] ^= (layer_set)1 << i % 64;
    }
    for (int i = words; i < count * words; i++)
        sets[i] ^= sets[i - words];
}

// What a row of a tile's columns sees of an image. Each errs on the side of more painting.
struct image_coverage {
    column_set visible, opaque, varied;
};

// Looks at the rows of pixels from `top` to `last`, which are in one row of cells.
static inline struct image_coverage find_coverage(const struct block_grid *grid, size_t set_bytes,
                                                  unsigned top, unsigned last)
{
    const size_t upper = (top + grid->down) / BLOCK_HEIGHT,
                 lower = (last + grid->down) / BLOCK_HEIGHT;
    const size_t rows[] = {upper, (upper + lower) / 2, lower};
    column_set some_opaque = 0, opaque = ~(column_set)0, varied = 0;
#pragma GCC unroll 3
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const uint8_t *bits = grid->bits + rows[i] * 2 * set_bytes;
        some_opaque |= columns_load(bits);
        opaque &= columns_load(bits);
        varied |= columns_load(bits + set_bytes);
    }
    const column_set visible = (some_opaque | varied) >> grid->shift & grid->in_box;
    opaque >>= grid->shift;
    varied >>= grid->shift;
    return (struct image_coverage){visible | visible >> grid->straddles,
                                   opaque & opaque >> grid->straddles,
                                   varied | varied >> grid->straddles};
}

// Finds where a layer shows among the `open` columns, and closes those that it hides. Returns
// whether it shows at all.
static inline bool find_span(struct layer_span *span, const struct layer *layer,
                             struct display_tile *tile, column_set open[TILE_ROWS])
{
    const struct box box = tile_part(tile, layer->box);
    const unsigned top = box.top, bottom = box.bottom;
    const unsigned first_row = top / CELL_HEIGHT,
                   end_row = (bottom + CELL_HEIGHT - 1) / CELL_HEIGHT;
    const column_set touched = columns_touched(box.left, box.right);
    const struct tiled_image *image = layer->image;
    column_set shows = 0;
    *span = (struct layer_span){layer, (int)first_row, (int)end_row, {0}, {0}};
    if (image && image->width < SMALL_IMAGE_WIDTH) {
        for (unsigned row = first_row; row < end_row; row++) {
            span->mixed[row + 1] = touched & open[row];
            tile->mixed[row] |= span->mixed[row + 1];
            shows |= span->mixed[row + 1];
        }
        return shows;
    }
    const column_set filled = layer->opaque ? columns_filled(box.left, box.right) : 0;
    const struct block_grid grid = image ? tile_grid(tile, layer, box) : (struct block_grid){0};
    for (unsigned row = first_row; row < end_row; row++) {
        column_set shown = touched & open[row];
        if (!shown)
            continue;
        const unsigned first = MAX(top, row * CELL_HEIGHT);
        const unsigned last = MIN(bottom, (row + 1) * CELL_HEIGHT) - 1;
        column_set hidden = last - first == CELL_HEIGHT - 1 ? filled : 0, varied = 0;
        if (image) {
            const struct image_coverage seen = find_coverage(&grid, image->set_bytes, first, last);
            shown &= seen.visible;
            hidden &= seen.opaque;
            varied = seen.varied;
        }
        const column_set flat = cells_filled(hidden & ~varied) & cells_touched(shown);
        const column_set mixed = shown & ~columns_of_cells(flat);
        span->flat[row] = flat;
        span->mixed[row + 1] = mixed;
        tile->mixed[row] |= mixed;
        open[row] &= ~hidden;
        shows |= shown;
    }
    return shows;
}

// Lists what can be seen in a tile, from the front, and returns how many spans that is.
static int find_spans(const struct compositor *self, const struct frame *frame,
                      struct display_tile *tile, struct layer_span *spans)
{
    const int words = (frame->count + 63) / 64;
    const layer_set *in_row = &self->in_row[tile->box.top / TILE_HEIGHT * words];
    const layer_set *in_column = &self->in_column[tile->box.left / TILE_WIDTH * words];
    column_set open[TILE_ROWS];
    for (int row = 0; row < TILE_ROWS; row++) {
        const int height = tile->target.height - row * CELL_HEIGHT;
        open[row] = height > 0 ? columns_touched(0, tile->target.width) : 0;
        tile->wanted[row] = cells_touched(open[row]);
        tile->whole[row] =
            height >= CELL_HEIGHT ? cells_filled(columns_filled(0, tile->target.width)) : 0;
        tile->mixed[row] = 0;
    }
    struct layer_span *next = spans;
    for (int word = 0; word < words; word++) {
        const struct layer *front = &frame->layers[frame->count - 1 - word * 64];
        for (layer_set layers = in_row[word] & in_column[word]; layers;)
            next += find_span(next, front - columns_take(&layers), tile, open);
    }
    for (int row = 0; row < TILE_ROWS; row++)
        tile->mixed[row] = cells_touched(tile->mixed[row]);
    return (int)(next - spans);
}

static void copy_out_edge(struct display_tile *tile)
{
    const struct surface target = tile->target;
    for (int row = 0; row < TILE_ROWS; row++) {
        for (column_set cells = tile->wanted[row] & ~tile->whole[row]; cells;) {
            const int x = (int)columns_take(&cells) * BLOCK_WIDTH;
            for (int y = row * CELL_HEIGHT; y < MIN((row + 1) * CELL_HEIGHT, target.height); y++)
                memcpy(surface_row(&target, y) + x, tile_scratch(tile, x, y),
                       MIN(target.width - x, CELL_WIDTH) * sizeof(pixel));
        }
    }
}

// Returns a box around the wanted cells, or NO_BOX.
static struct box wanted_box(const struct display_tile *tile)
{
    struct box box = NO_BOX;
    for (int row = 0; row < TILE_ROWS; row++) {
        const column_set columns = columns_of_cells(tile->wanted[row]);
        if (!columns)
            continue;
        const int left = tile->box.left + __builtin_ctzll(columns) * BLOCK_WIDTH;
        const int right = tile->box.left + (64 - __builtin_clzll(columns)) * BLOCK_WIDTH;
        const int top = tile->box.top + row * CELL_HEIGHT;
        box = box_join(box, (struct box){left, top, MIN(right, tile->box.right),
                                         MIN(top + CELL_HEIGHT, tile->box.bottom)});
    }
    return box;
}

static void drop_unwanted(const struct display_tile *tile, struct layer_span *spans, int count)
{
    column_set wanted[TILE_ROWS];
    for (int row = 0; row < TILE_ROWS; row++)
        wanted[row] = columns_of_cells(tile->wanted[row]);
    for (int i = 0; i < count; i++) {
#pragma GCC unroll 4
        for (int row = 0; row < TILE_ROWS; row++) {
            spans[i].flat[row] &= wanted[row];
            spans[i].mixed[row + 1] &= wanted[row];
        }
    }
}

static void paint_tile(const struct paint_job *job, struct display_tile *tile,
                       struct layer_span *spans)
{
    struct compositor *self = job->compositor;
    const int count = find_spans(self, job->frame, tile, spans);
    const int index = tile->box.top / TILE_HEIGHT * self->columns + tile->box.left / TILE_WIDTH;
    if (job->age) {
        damage_find(&self->damage, index, tile, spans, count, job->age);
        drop_unwanted(tile, spans, count);
    }
    self->painted[index] = wanted_box(tile);
    if (box_is_empty(self->painted[index]))
        return;
    self->paint(tile, spans, count);
    copy_out_edge(tile);
}

// Streaming stores take whole cache lines.
static bool suits_streaming(const struct surface *target)
{
    const bool aligned =
        ((uintptr_t)target->pixels | target->pitch) % (CELL_WIDTH * sizeof(pixel)) == 0;
    return aligned && target->width * target->height >= STREAMED_PIXELS;
}

static void paint_rows(void *context, int thread)
{
    struct paint_job *job = context;
    const struct surface *target = job->target;
    const struct compositor *self = job->compositor;
    struct layer_span *spans = self->spans + thread * 64 * self->words;
    struct display_tile tile;
    memset(tile.scratch, 0xff, sizeof tile.scratch);
    tile.ramps = job->frame->ramps;
    tile.streams = suits_streaming(target);
    for (int row; (row = atomic_fetch_add(&job->next_row, 1)) < self->rows;) {
        for (int x = 0, y = row * TILE_HEIGHT; x < target->width; x += TILE_WIDTH) {
            tile.box = (struct box){x, y, MIN(x + TILE_WIDTH, target->width),
                                    MIN(y + TILE_HEIGHT, target->height)};
            tile.target = bitmap_part(target, tile.box);
            paint_tile(job, &tile, spans);
        }
    }
    // Streamed and write-combined stores must land before the buffer is shown.
    atomic_thread_fence(memory_order_seq_cst);
}

void compositor_paint(struct compositor *self, const struct frame *frame,
                      const struct surface *target, int age)
{
    assert(target->width == frame->width && target->height == frame->height);
    make_room(self, frame);
    sort_layers(self->in_row, self->rows, frame, true);
    sort_layers(self->in_column, self->columns, frame, false);
    damage_begin(&self->damage, self->rows * self->columns);
    if (!age)
        damage_forget(&self->damage);

    struct paint_job job = {self, frame, target, age, 0};
    if (self->pool)
        thread_pool_run(self->pool, paint_rows, &job);
    else
        paint_rows(&job, 0);
}

struct box compositor_painted(const struct compositor *self)
{
    struct box box = NO_BOX;
    for (int i = 0; i < self->rows * self->columns; i++)
        box = box_join(box, self->painted[i]);
    return box.bottom ? box : (struct box){0};
}
