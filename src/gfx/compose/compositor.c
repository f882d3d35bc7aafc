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

// Joined with any box, this gives that box.
static const struct box NO_BOX = {INT_MAX, INT_MAX, 0, 0};

// A bit for each of SET_BITS layers, the front one lowest.
typedef column_set layer_set;

struct compositor {
    kernel *paint;
    struct damage damage;
    int width, height;
    int rows, columns;             // of tiles
    int words;                     // in a set of all the layers that there is room for
    layer_set *in_row, *in_column; // for each word, the layers in each row or column of tiles
    struct box *painted;           // in each tile, by the last paint
    struct layer_span *spans;      // room for every layer, for each thread
    struct thread_pool *pool;      // or NULL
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
    if (frame->width == self->width && frame->height == self->height &&
        frame->count <= SET_BITS * self->words)
        return;
    self->width = frame->width;
    self->height = frame->height;
    self->rows = (frame->height + TILE_HEIGHT - 1) / TILE_HEIGHT;
    self->columns = (frame->width + TILE_WIDTH - 1) / TILE_WIDTH;
    self->words = MAX(2 * frame->count, USUAL_MOST_LAYERS) / SET_BITS;
    self->in_row = reallocate(self->in_row, (self->rows + 1) * self->words, sizeof(layer_set));
    self->in_column =
        reallocate(self->in_column, (self->columns + 1) * self->words, sizeof(layer_set));
    self->painted = reallocate(self->painted, self->rows * self->columns, sizeof *self->painted);
    self->spans = reallocate(self->spans, THREAD_POOL_MAX_THREADS * SET_BITS * self->words,
                             sizeof *self->spans);
}

// Finds the layers in each row and column of tiles. Each is marked only where it starts and ends.
static void sort_layers(struct compositor *self, const struct frame *frame)
{
    const int rows = self->rows, columns = self->columns;
    layer_set *in_row = self->in_row, *in_column = self->in_column;
    for (int left = frame->count; left > 0; left -= SET_BITS) {
        memset(in_row, 0, (rows + 1) * sizeof *in_row);
        memset(in_column, 0, (columns + 1) * sizeof *in_column);
        const struct layer *layer = &frame->layers[left], *back = layer - MIN(left, SET_BITS);
        for (layer_set bit = 1; layer > back; bit <<= 1) {
            const struct box box = (--layer)->box;
            in_row[(unsigned)box.top / TILE_HEIGHT] ^= bit;
            in_row[(unsigned)(box.bottom + TILE_HEIGHT - 1) / TILE_HEIGHT] ^= bit;
            in_column[(unsigned)box.left / TILE_WIDTH] ^= bit;
            in_column[(unsigned)(box.right + TILE_WIDTH - 1) / TILE_WIDTH] ^= bit;
        }
        for (int i = 1; i < rows; i++)
            in_row[i] ^= in_row[i - 1];
        for (int i = 1; i < columns; i++)
            in_column[i] ^= in_column[i - 1];
        in_row += rows + 1;
        in_column += columns + 1;
    }
}

// Finds where a fill, a ramp or a large image shows among the `open` columns, and closes those that
// it hides. An image's bits err on the side of more painting.
static inline __attribute__((always_inline)) bool find_cover(struct layer_span *span,
                                                             struct display_tile *tile,
                                                             column_set open[TILE_ROWS],
                                                             bool is_image)
{
    const struct layer *layer = span->layer;
    const struct box box = span->box;
    const column_set touched = columns_touched(box.left, box.right);
    const column_set filled = layer->opaque ? columns_filled(box.left, box.right) : 0;
    const unsigned full_rows = columns_between((box.top + CELL_HEIGHT - 1u) / CELL_HEIGHT,
                                               (unsigned)box.bottom / CELL_HEIGHT);
    size_t row = (unsigned)box.top / CELL_HEIGHT;

    // A row of cells lies over two rows of blocks if it is aligned with them, or else three.
    const struct block_grid grid = is_image ? tile_grid(tile, layer, box) : (struct block_grid){0};
    const ptrdiff_t set = is_image ? layer->image->set_bytes : 0, second = 2 * set;
    const ptrdiff_t third = grid.down % BLOCK_HEIGHT ? 2 * second : second;
    static_assert(BLOCK_HEIGHT == 1 << 2, "this shift divides, rounding down");
    const ptrdiff_t first = (grid.down >> 2) * second;

    column_set any_flat = 0, any_mixed = 0;
    do {
        column_set shown = touched & open[row];
        if (!shown)
            continue;
        column_set hidden = full_rows >> row & 1 ? filled : 0, varied = 0;
        if (is_image) {
            const uint8_t *bits = grid.bits + first + row * 2 * second, *more = bits + set;
            const column_set a = columns_load(bits), b = columns_load(bits + second),
                             c = columns_load(bits + third);
            varied = columns_load(more) | columns_load(more + second) | columns_load(more + third);
            const column_set visible = (a | b | c | varied) >> grid.shift & grid.in_box;
            const column_set opaque = (a & b & c) >> grid.shift;
            varied >>= grid.shift;
            shown &= visible | visible >> grid.straddles;
            hidden &= opaque & opaque >> grid.straddles;
            varied |= varied >> grid.straddles;
        }
        const column_set flat = cells_filled(hidden & ~varied) & cells_touched(shown);
        const column_set mixed = shown & ~columns_of_cells(flat);
        any_flat |= span->flat[row] = flat;
        any_mixed |= span->mixed[row + 1] = mixed;
        tile->mixed[row] |= mixed;
        open[row] &= ~hidden;
    } while (++row * CELL_HEIGHT < (unsigned)box.bottom);
    span->has_flat = any_flat;
    span->has_mixed = any_mixed;
    return any_flat | any_mixed;
}

// Finds where a layer shows, and returns whether it does at all.
static inline bool find_span(struct layer_span *span, const struct layer *layer,
                             struct display_tile *tile, column_set open[TILE_ROWS])
{
    const struct box box = tile_part(tile, layer->box);
    // Assigned whole, it would be cleared with `rep stos`, which is slow to start.
    span->layer = layer;
    span->box = box;
    span->has_flat = false;
    memset(span->flat, 0, sizeof span->flat);
    memset(span->mixed, 0, sizeof span->mixed);
    if (!layer->image)
        return find_cover(span, tile, open, false);
    if (!layer->image->is_small)
        return find_cover(span, tile, open, true);
    const column_set touched = columns_touched(box.left, box.right);
    column_set shown = 0;
    size_t row = (unsigned)box.top / CELL_HEIGHT;
    do {
        shown |= span->mixed[row + 1] = touched & open[row];
        tile->mixed[row] |= span->mixed[row + 1];
    } while (++row * CELL_HEIGHT < (unsigned)box.bottom);
    return span->has_mixed = shown;
}

// Lists what can be seen in a tile, from the front, and returns how many spans that is.
static int find_spans(const struct compositor *self, const struct frame *frame,
                      struct display_tile *tile, struct layer_span *spans)
{
    const layer_set *in_row = &self->in_row[tile->box.top / TILE_HEIGHT];
    const layer_set *in_column = &self->in_column[tile->box.left / TILE_WIDTH];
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
    for (int left = frame->count; left > 0; left -= SET_BITS) {
        const struct layer *front = &frame->layers[left - 1];
        for (layer_set layers = *in_row & *in_column; layers;)
            if (find_span(next, front - columns_take(&layers), tile, open))
                next++;
        in_row += self->rows + 1;
        in_column += self->columns + 1;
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
        const int left = tile->box.left + __builtin_ctzl(columns) * BLOCK_WIDTH;
        const int right = tile->box.left + (SET_BITS - __builtin_clzl(columns)) * BLOCK_WIDTH;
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
    for (struct layer_span *span = spans; span < spans + count; span++) {
        column_set flat = 0, mixed = 0;
#pragma GCC unroll 8
        for (int row = 0; row < TILE_ROWS; row++)
            mixed |= span->mixed[row + 1] &= wanted[row];
        span->has_mixed = mixed;
        if (!span->has_flat)
            continue;
#pragma GCC unroll 8
        for (int row = 0; row < TILE_ROWS; row++)
            flat |= span->flat[row] &= wanted[row];
        span->has_flat = flat;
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
    struct layer_span *spans = self->spans + thread * SET_BITS * self->words;
    struct display_tile tile;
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
    sort_layers(self, frame);
    damage_begin(&self->damage, frame, self->rows * self->columns, age);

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
