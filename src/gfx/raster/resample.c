// Each new pixel is the average of a box over the source, as wide as the new pixel but never
// narrower than an old one. It is done an axis at a time, and flat stretches are only copied.
#include "gfx/raster/resample.h"

#include <stdlib.h>
#include <string.h>

#include "gfx/raster/bitmap.h"

enum { WEIGHT_BITS = 8, WHOLE_WEIGHT = 1 << WEIGHT_BITS };

// Four pixels, as blue and green, then red and alpha.
typedef uint16_t pairs __attribute__((vector_size(16), may_alias, aligned(1)));
typedef uint64_t halves __attribute__((vector_size(sizeof(pairs))));

enum { VECTOR_PIXELS = sizeof(pairs) / sizeof(pixel), GROUP_VECTORS = RLE_GROUP / VECTOR_PIXELS };

// For each new pixel of one axis, the `taps` source pixels from `first` on, which may lie outside
// the source. Their weights add up to WHOLE_WEIGHT, and each is there twice, to multiply pairs.
struct resample_filter {
    int taps;
    int *first;
    uint16_t (*weights)[2];
};

struct weighted_row {
    const pixel *row;
    uint16_t weight;
};

struct resampler {
    struct row_source source;
    struct rle_reader reader; // unused if the source is not an RLE image
    struct box part;          // of the source, that may be used
    bool repeats;
    int width, height;
    struct resample_filter across, down;
    int rows_read, rows_made;
    pixel *rows; // the latest of the source: row y is in place y % down.taps
    struct weighted_row *used;
    pixel *mixed; // the source's width of pixels, mixed down, with room for taps on both sides
    int margin;   // before it
};

// Spreads `length` from `start` over `to` new pixels. The taps are rounded up to a `multiple`.
static struct resample_filter filter_create(double start, double length, int to, int multiple)
{
    const double step = length / to, width = fmax(step, 1);
    const int used = (int)ceil(width) + 1, taps = (used + multiple - 1) / multiple * multiple;
    const struct resample_filter filter = {taps, allocate(to, sizeof *filter.first),
                                           allocate((size_t)to * taps, sizeof *filter.weights)};
    for (int i = 0; i < to; i++) {
        const double left = start + (i + 0.5) * step - width / 2;
        const int first = filter.first[i] = (int)floor(left);
        uint16_t(*weights)[2] = filter.weights + (size_t)i * taps;
        for (int tap = 0, given = 0; tap < used && given < WHOLE_WEIGHT; tap++) {
            const double share = (first + tap + 1 - left) / width;
            const int so_far = (int)(MIN(share, 1) * WHOLE_WEIGHT + 0.5);
            weights[tap][0] = weights[tap][1] = (uint16_t)(so_far - given);
            given = so_far;
        }
    }
    return filter;
}

// Weighted sums of pixels. A low channel's sum is what is left of `both` without the high one's.
struct sums {
    pairs both, high;
};

static inline void sums_add(struct sums *sums, const pixel *pixels, pairs weights)
{
    sums->both += *(const pairs *)pixels * weights;
    sums->high += (*(const pairs *)pixels >> 8) * weights;
}

static inline pairs sums_low(struct sums sums)
{
    return sums.both - (sums.high << 8);
}

static const pixel *row_at(struct resampler *self, int y)
{
    const size_t stride = self->source.width + RLE_SLACK;
    for (; self->rows_read <= y; self->rows_read++)
        self->source.read_row(self->source.context,
                              self->rows + self->rows_read % self->down.taps * stride);
    return self->rows + y % self->down.taps * stride;
}

// Returns a column from `x` on, before which the source rows of new row `y` only repeat the pixel
// on their left.
static inline int next_change(const struct resampler *self, int y, int x)
{
    const int first_row = CLAMP(self->down.first[y], self->part.top, self->part.bottom - 1);
    const int *varied_row = self->reader.varied_row;
    if (!varied_row)
        return x;
    const int *group = varied_row + (unsigned)x / RLE_GROUP;
    while (*group < first_row)
        group++;
    return MAX(x, (int)(group - varied_row) * RLE_GROUP);
}

static inline void fill_vector(pixel *out, pixel value)
{
    *(pairs *)out = (pairs)((halves){0} + (value | (uint64_t)value << 32));
}

static inline void mix_group(pixel *out, const struct weighted_row *rows, int count, int x)
{
    struct sums sums[GROUP_VECTORS] = {0};
    for (const struct weighted_row *from = rows; from < rows + count; from++) {
#pragma GCC unroll 4
        for (int i = 0; i < GROUP_VECTORS; i++)
            sums_add(&sums[i], from->row + x + i * VECTOR_PIXELS, (pairs){0} + from->weight);
    }
#pragma GCC unroll 4
    for (int i = 0; i < GROUP_VECTORS; i++)
        ((pairs *)out)[i] = (sums_low(sums[i]) + WHOLE_WEIGHT / 2) >> WEIGHT_BITS |
                            ((sums[i].high + WHOLE_WEIGHT / 2) & 0xff00);
}

static void mix_down(struct resampler *self, pixel *out, int y)
{
    const struct resample_filter down = self->down;
    const int top = self->part.top, last = self->part.bottom - 1;
    int count = 0;
    for (int tap = 0; tap < down.taps; tap++) {
        const uint16_t weight = down.weights[y * down.taps + tap][0];
        if (weight)
            self->used[count++] =
                (struct weighted_row){row_at(self, CLAMP(down.first[y] + tap, top, last)), weight};
    }
    for (int x = 0; x < self->source.width;) {
        mix_group(out + x, self->used, count, x);
        x += RLE_GROUP;
        const pixel left = out[x - 1];
        for (const int end = next_change(self, y, x); x < end; x += RLE_GROUP)
#pragma GCC unroll 4
            for (int i = 0; i < RLE_GROUP; i += VECTOR_PIXELS)
                fill_vector(out + x + i, left);
    }
}

static inline pixel mix_pixel(const pixel *pixels, const pairs *weights, int taps)
{
    struct sums sums = {0};
    for (int tap = 0; tap < taps; tap += VECTOR_PIXELS)
        sums_add(&sums, pixels + tap, *weights++);
    const halves lows = (halves)sums_low(sums), highs = (halves)sums.high;
    const uint64_t low = lows[0] + lows[1], high = highs[0] + highs[1];
    return ((low + (low >> 32) + 0x800080) >> WEIGHT_BITS & 0xff00ff) |
           ((high + (high >> 32) + 0x800080) & 0xff00ff00);
}

static void mix_across(const struct resampler *self, pixel *out, pixel *row, int y)
{
    const struct resample_filter across = self->across;
    const int width = self->width, left = self->part.left, right = self->part.right;
    for (int x = across.first[0]; x < left; x++)
        row[x] = row[self->repeats ? wrap(x, right) : left];
    for (int x = right; x < across.first[width - 1] + across.taps; x++)
        row[x] = row[self->repeats ? x - right : right - 1];

    for (int x = 0; x < width;) {
        const int first = across.first[x];
        if (first >= left && first < right) {
            const int last_flat = MIN(next_change(self, y, first + 1), right) - across.taps;
            const pixel value = row[first];
            for (; x + VECTOR_PIXELS <= width && across.first[x + VECTOR_PIXELS - 1] <= last_flat;
                 x += VECTOR_PIXELS)
                fill_vector(out + x, value);
        }
        for (const int end = MIN(x + VECTOR_PIXELS, width); x < end; x++)
            out[x] = mix_pixel(row + across.first[x],
                               (const pairs *)across.weights[(size_t)x * across.taps], across.taps);
    }
}

static void read_row(void *context, pixel *out)
{
    struct resampler *self = context;
    pixel *row = self->mixed + self->margin;
    const int y = self->rows_made++;
    mix_down(self, row, y);
    if (!self->repeats && self->width == self->part.right - self->part.left)
        memcpy(out, row + self->part.left, self->width * sizeof *out);
    else
        mix_across(self, out, row, y);
}

static struct resampler *create(struct row_source source, struct box part, struct rect window,
                                int width, int height, bool repeats)
{
    const struct resample_filter across =
        filter_create(window.x, window.width, width, VECTOR_PIXELS);
    const struct resample_filter down = filter_create(window.y, window.height, height, 1);
    const int stride = source.width + RLE_SLACK, margin = MAX(-across.first[0], 0);
    struct resampler *self = allocate(1, sizeof *self);
    *self = (struct resampler){
        .source = source,
        .part = part,
        .repeats = repeats,
        .width = width,
        .height = height,
        .across = across,
        .down = down,
        .rows = allocate(down.taps, stride * sizeof(pixel)),
        .used = allocate(down.taps, sizeof *self->used),
        .mixed =
            allocate(margin + MAX(stride, across.first[width - 1] + across.taps), sizeof(pixel)),
        .margin = margin,
    };
    return self;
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
    resampler->source.context = &resampler->reader;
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
    free(resampler->rows);
    free(resampler->used);
    free(resampler->mixed);
    free(resampler->across.first);
    free(resampler->across.weights);
    free(resampler->down.first);
    free(resampler->down.weights);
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
