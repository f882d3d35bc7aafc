// Each new pixel is the average of a box over the source, as wide as the new pixel but never
// narrower than an old one. It is done an axis at a time, and flat stretches are only copied.
#include "gfx/raster/resample.h"

#include <stdlib.h>
#include <string.h>

#include "gfx/raster/bitmap.h"

enum { WEIGHT_BITS = 8, WHOLE_WEIGHT = 1 << WEIGHT_BITS };

struct filter_tap {
    int index;
    uint32_t weight;
};

// The source pixels behind each new pixel of one axis: `count` taps each, of WHOLE_WEIGHT in all.
struct resample_filter {
    int count;
    struct filter_tap *taps;
};

// It spreads `length` from `start` over `to` new pixels, using the old ones from `low` to `high`.
static struct resample_filter filter_create(double start, double length, int to, int low, int high,
                                            bool repeats)
{
    const double step = length / to, width = fmax(step, 1);
    struct resample_filter filter = {.count = (int)ceil(width) + 1};
    struct filter_tap *tap = filter.taps = allocate((size_t)to * filter.count, sizeof *tap);
    for (int i = 0; i < to; i++) {
        const double left = start + (i + 0.5) * step - width / 2;
        const int first = (int)floor(left);
        uint32_t given = 0;
        for (int index = first; index < first + filter.count; index++, tap++) {
            const double share = (index + 1 - left) / width;
            const uint32_t so_far = (uint32_t)(MIN(share, 1) * WHOLE_WEIGHT + 0.5);
            tap->index = repeats ? wrap(index, high) : CLAMP(index, low, high - 1);
            tap->weight = so_far - given;
            given = so_far;
        }
    }
    return filter;
}

typedef uint16_t pairs __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t halves __attribute__((vector_size(sizeof(pairs))));

enum { PIXELS_PER_STEP = sizeof(pairs) / sizeof(pixel) };

static inline pixel mix(const pixel *pixels, const struct filter_tap *taps, int count)
{
    uint32_t even = 0x800080, odd = 0x800080;
    for (int i = 0; i < count; i++) {
        const pixel value = pixels[taps[i].index];
        even += (value & 0xff00ff) * taps[i].weight;
        odd += (value >> 8 & 0xff00ff) * taps[i].weight;
    }
    return (even >> WEIGHT_BITS & 0xff00ff) | (odd & 0xff00ff00);
}

struct weighted_row {
    const pixel *row;
    uint16_t weight;
};

// The latest rows of the source: row y is kept in place y % count.
struct row_ring {
    struct row_source source;
    int count, stride, read;
    pixel *pixels;
    struct weighted_row *used;
};

static const pixel *row_at(struct row_ring *rows, int y)
{
    for (; rows->read <= y; rows->read++)
        rows->source.read_row(rows->source.context,
                              rows->pixels + rows->read % rows->count * rows->stride);
    return rows->pixels + y % rows->count * rows->stride;
}

// Returns `out`, or the source's own row if only one row has any weight.
static const pixel *mix_down(pixel *out, struct row_ring *rows, const struct filter_tap *taps,
                             int count)
{
    int used = 0;
    for (int i = 0; i < count; i++) {
        const pixel *row = row_at(rows, taps[i].index);
        if (taps[i].weight == WHOLE_WEIGHT)
            return row;
        if (taps[i].weight)
            rows->used[used++] = (struct weighted_row){row, (uint16_t)taps[i].weight};
    }
    const struct weighted_row *from = rows->used;
    for (int x = 0, width = rows->source.width; x < width; x += PIXELS_PER_STEP) {
        pairs even = (pairs){0} + WHOLE_WEIGHT / 2, odd = even;
        for (int i = 0; i < used; i++) {
            const pairs value = *(const pairs *)(from[i].row + x);
            even += (value & 0xff) * from[i].weight;
            odd += (value >> 8) * from[i].weight;
        }
        *(pairs *)(out + x) = even >> WEIGHT_BITS | (odd & 0xff00);
    }
    return out;
}

// Says whether a stretch is one colour. It may say no to one that is short, or wraps around.
static inline bool is_flat(const pixel *row, int first, int last)
{
    if (last - first < PIXELS_PER_STEP)
        return false;
    pairs changes = *(const pairs *)(row + last - PIXELS_PER_STEP) ^
                    *(const pairs *)(row + last - PIXELS_PER_STEP + 1);
    for (int x = first; x + PIXELS_PER_STEP < last; x += PIXELS_PER_STEP)
        changes |= *(const pairs *)(row + x) ^ *(const pairs *)(row + x + 1);
    return !(((halves)changes)[0] | ((halves)changes)[1]);
}

static void mix_across(pixel *out, int width, const pixel *row, struct resample_filter filter)
{
    enum { STRETCH = 16 };
    int x = 0;
    while (x < width) {
        const struct filter_tap *taps = &filter.taps[x * filter.count];
        const int end = MIN(x + STRETCH, width);
        if (end - x == STRETCH && width > 2 * STRETCH &&
            is_flat(row, taps[0].index, taps[STRETCH * filter.count - 1].index)) {
            const pixel value = row[taps[0].index];
            for (int i = 0; i < STRETCH; i++)
                out[x + i] = value;
            x = end;
        }
        for (; x < end; x++, taps += filter.count)
            out[x] = mix(row, taps, filter.count);
    }
}

struct resampler {
    struct rle_reader reader; // unused if the source is not an RLE image
    struct row_ring rows;
    struct resample_filter across, down;
    int width, height, done;
    int copy_from; // where a row starts if it keeps its width, or -1
};

static void read_row(void *context, pixel *out)
{
    struct resampler *resampler = context;
    struct row_ring *rows = &resampler->rows;
    const struct resample_filter down = resampler->down;
    const pixel *row = mix_down(rows->pixels + rows->count * rows->stride, rows,
                                &down.taps[resampler->done++ * down.count], down.count);
    if (resampler->copy_from >= 0)
        memcpy(out, row + resampler->copy_from, resampler->width * sizeof *out);
    else
        mix_across(out, resampler->width, row, resampler->across);
}

static struct resampler *create(struct row_source source, struct box part, struct rect window,
                                int width, int height, bool repeats)
{
    struct resampler *resampler = allocate(1, sizeof *resampler);
    *resampler = (struct resampler){
        .across = filter_create(window.x, window.width, width, part.left, part.right, repeats),
        .down = filter_create(window.y, window.height, height, part.top, part.bottom, false),
        .width = width,
        .height = height,
        .copy_from = !repeats && width == part.right - part.left ? part.left : -1,
    };
    struct row_ring *rows = &resampler->rows;
    *rows = (struct row_ring){source, resampler->down.count, .stride = source.width + RLE_SLACK};
    rows->pixels = allocate(rows->count + 1, rows->stride * sizeof(pixel));
    rows->used = allocate(rows->count, sizeof *rows->used);
    return resampler;
}

static void read_image_row(void *reader, pixel *row)
{
    rle_read_row(reader, row);
}

static struct resampler *create_for_image(const struct rle_image *image, struct box part,
                                          struct rect window, int width, int height, bool repeats)
{
    const struct row_source source = {image->width, image->height, read_image_row, NULL};
    struct resampler *resampler = create(source, part, window, width, height, repeats);
    rle_reader_init(&resampler->reader, image);
    resampler->rows.source.context = &resampler->reader;
    return resampler;
}

struct resampler *resampler_create(struct row_source source, int width, int height)
{
    return create(source, (struct box){0, 0, source.width, source.height},
                  (struct rect){0, 0, source.width, source.height}, width, height, false);
}

struct resampler *resampler_create_part(const struct rle_image *image, struct box part, int width,
                                        int height)
{
    const struct rect window = {part.left, part.top, part.right - part.left,
                                part.bottom - part.top};
    return create_for_image(image, part, window, width, height, false);
}

struct resampler *resampler_create_repeated(const struct rle_image *image, struct rect window,
                                            int width, int height)
{
    return create_for_image(image, (struct box){0, 0, image->width, image->height}, window, width,
                            height, true);
}

void resampler_destroy(struct resampler *resampler)
{
    rle_reader_finish(&resampler->reader);
    free(resampler->rows.pixels);
    free(resampler->rows.used);
    free(resampler->across.taps);
    free(resampler->down.taps);
    free(resampler);
}

struct row_source resampler_rows(struct resampler *resampler)
{
    return (struct row_source){resampler->width, resampler->height, read_row, resampler};
}

struct surface resampler_into_bitmap(struct resampler *resampler)
{
    const struct surface bitmap = bitmap_create(resampler->width, resampler->height);
    for (int y = 0; y < bitmap.height; y++)
        read_row(resampler, surface_row(&bitmap, y));
    resampler_destroy(resampler);
    return bitmap;
}
