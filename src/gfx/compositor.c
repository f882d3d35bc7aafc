#include "gfx/compositor.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/damage.h"
#include "gfx/gang.h"

enum { STREAMED_PIXELS = 1 << 20 };

// A thread takes this many rows of bands at a time.
enum { ROWS_PER_TURN = 4 };

// A bit for each of 64 layers.
typedef uint64_t layer_set;

struct compositor {
    kernel *paint;
    struct tint_factors factors;
    struct damage damage;
    int width, height;
    int rows, columns; // of bands
    int words;         // in a set of all the layers that there is room for
    layer_set *in_row, *in_column;
    cell_set *painted;      // in each band, by the last paint
    struct stroke *strokes; // room for every layer, for each thread
    struct gang *gang;      // or NULL
};

// One paint, as the threads that share it see it.
struct painting {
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
    tint_factors_init(&compositor->factors);
    return compositor;
}

void compositor_destroy(struct compositor *self)
{
    gang_destroy(self->gang);
    damage_finish(&self->damage);
    free(self->in_row);
    free(self->in_column);
    free(self->painted);
    free(self->strokes);
    free(self);
}

void compositor_use_threads(struct compositor *self, int threads)
{
    gang_destroy(self->gang);
    self->gang = threads > 1 ? gang_create(threads) : NULL;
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
    self->rows = (frame->height + CELL_HEIGHT - 1) / CELL_HEIGHT;
    self->columns = (frame->width + BAND_WIDTH - 1) / BAND_WIDTH;
    self->words = MAX(2 * frame->count, USUAL_MOST_LAYERS) / 64;
    self->in_row = reallocate(self->in_row, (self->rows + 1) * self->words, sizeof(layer_set));
    self->in_column =
        reallocate(self->in_column, (self->columns + 1) * self->words, sizeof(layer_set));
    self->painted = reallocate(self->painted, self->rows * self->columns, sizeof *self->painted);
    self->strokes =
        reallocate(self->strokes, GANG_MOST_HANDS * 64 * self->words, sizeof *self->strokes);
}

// Finds the layers in each row or column of bands. Each is marked only where it starts and ends.
static void sort_layers(layer_set *sets, int count, const struct frame *frame, bool down)
{
    const int words = (frame->count + 63) / 64, size = down ? CELL_HEIGHT : BAND_WIDTH;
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

// Returns the cells before `end`.
static inline cell_set cells_before(unsigned end)
{
    return ((cell_set)(end < BAND_CELLS) << end % BAND_CELLS) - 1;
}

static cell_set all_cells(const struct band *band)
{
    return cells_before((band->target.width + CELL_WIDTH - 1) / CELL_WIDTH);
}

// Returns those that the edge of the panel does not cut short.
static cell_set whole_cells(const struct band *band)
{
    return band->target.height == CELL_HEIGHT ? cells_before(band->target.width / CELL_WIDTH) : 0;
}

// Returns what a layer would paint in a band if nothing were in front of it.
static inline struct stroke stroke_of(const struct layer *layer, const struct band *band)
{
    const unsigned left = MAX(layer->box.left - band->x, 0);
    const unsigned right = MIN(layer->box.right - band->x, BAND_WIDTH);
    const unsigned first = left / CELL_WIDTH;
    struct stroke stroke = {
        .layer = layer,
        .cells = cells_before((right + CELL_WIDTH - 1) / CELL_WIDTH) & ~cells_before(first),
        .opaque = layer->opaque ? ~(cell_set)0 : 0,
        .top = MAX(layer->box.top - band->y, 0),
        .bottom = MIN(layer->box.bottom - band->y, CELL_HEIGHT),
    };
    if (layer->kind == LAYER_IMAGE) {
        const struct survey survey =
            image_survey(layer->image, band->x + (int)first * CELL_WIDTH - layer->x,
                         band->y + stroke.top - layer->y);
        stroke.cells &= survey.inked << first;
        stroke.opaque &= ~survey.see_through << first;
        stroke.varied = survey.varied << first;
    }
    const cell_set across =
        cells_before(right / CELL_WIDTH) & ~cells_before((left + CELL_WIDTH - 1) / CELL_WIDTH);
    const cell_set filled = stroke.bottom - stroke.top == CELL_HEIGHT ? across : 0;
    stroke.hides = stroke.cells & stroke.opaque & filled;
    return stroke;
}

// Lists what can be seen in a band, from the front, and returns how many strokes that is.
static int find_strokes(const struct compositor *self, const struct frame *frame,
                        const struct band *band, struct stroke *strokes)
{
    const int words = (frame->count + 63) / 64;
    const layer_set *in_row = &self->in_row[band->y / CELL_HEIGHT * words];
    const layer_set *in_column = &self->in_column[band->x / BAND_WIDTH * words];
    cell_set open = all_cells(band), untouched = whole_cells(band);
    int count = 0;
    for (int word = 0; word < words; word++) {
        for (layer_set layers = in_row[word] & in_column[word]; layers && open;) {
            const int depth = word * 64 + cell_take(&layers);
            struct stroke stroke = stroke_of(&frame->layers[frame->count - 1 - depth], band);
            stroke.cells &= open;
            stroke.last = stroke.cells & untouched;
            open &= ~stroke.hides;
            untouched &= ~stroke.cells;
            strokes[count] = stroke;
            count += stroke.cells != 0;
        }
    }
    return count;
}

static void copy_out_edge(const struct band *band, cell_set cells)
{
    const struct surface target = band->target;
    while (cells) {
        const int cell = cell_take(&cells), x = cell * CELL_WIDTH;
        for (int y = 0; y < target.height; y++)
            memcpy(surface_row(&target, y) + x, band->scratch[cell][y],
                   MIN(target.width - x, CELL_WIDTH) * sizeof(pixel));
    }
}

static void paint_band(const struct painting *painting, struct band *band, struct stroke *strokes)
{
    struct compositor *self = painting->compositor;
    const int count = find_strokes(self, painting->frame, band, strokes);
    const int index = band->y / CELL_HEIGHT * self->columns + band->x / BAND_WIDTH;
    cell_set wanted = all_cells(band);
    if (painting->age)
        wanted &= damage_find(&self->damage, index, band, strokes, count, painting->age);
    self->painted[index] = wanted;
    if (!wanted)
        return;
    for (int i = 0; i < count; i++)
        strokes[i].cells &= wanted;
    self->paint(band, strokes, count);
    copy_out_edge(band, wanted & ~whole_cells(band));
}

// A large target would only push the art out of the cache. Streaming takes whole cache lines.
static bool suits_streaming(const struct surface *target)
{
    const bool aligned =
        ((uintptr_t)target->pixels | target->pitch) % (CELL_WIDTH * sizeof(pixel)) == 0;
    return aligned && target->width * target->height >= STREAMED_PIXELS;
}

static void paint_rows(void *context, int hand)
{
    struct painting *painting = context;
    const struct surface *target = painting->target;
    const struct compositor *self = painting->compositor;
    struct stroke *strokes = self->strokes + hand * 64 * self->words;
    struct band band;
    band.ramps = painting->frame->ramps;
    band.factors = &self->factors;
    band.streams = suits_streaming(target);
    for (int row; (row = atomic_fetch_add(&painting->next_row, ROWS_PER_TURN)) < self->rows;) {
        const int bottom = MIN((row + ROWS_PER_TURN) * CELL_HEIGHT, target->height);
        for (band.y = row * CELL_HEIGHT; band.y < bottom; band.y += CELL_HEIGHT) {
            for (band.x = 0; band.x < target->width; band.x += BAND_WIDTH) {
                band.target = (struct surface){
                    surface_row(target, band.y) + band.x, MIN(target->width - band.x, BAND_WIDTH),
                    MIN(target->height - band.y, CELL_HEIGHT), target->pitch};
                paint_band(painting, &band, strokes);
            }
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

    struct painting painting = {self, frame, target, age, 0};
    if (self->gang)
        gang_run(self->gang, paint_rows, &painting);
    else
        paint_rows(&painting, 0);
}

struct box compositor_painted(const struct compositor *self)
{
    struct box box = {self->width, self->height, 0, 0};
    for (int row = 0; row < self->rows; row++) {
        for (int column = 0; column < self->columns; column++) {
            const cell_set cells = self->painted[row * self->columns + column];
            if (!cells)
                continue;
            const int first = column * BAND_CELLS + __builtin_ctzll(cells);
            const int end = (column + 1) * BAND_CELLS - __builtin_clzll(cells);
            box.left = MIN(box.left, first * CELL_WIDTH);
            box.top = MIN(box.top, row * CELL_HEIGHT);
            box.right = MAX(box.right, MIN(end * CELL_WIDTH, self->width));
            box.bottom = MIN((row + 1) * CELL_HEIGHT, self->height);
        }
    }
    return box.bottom ? box : (struct box){0};
}
