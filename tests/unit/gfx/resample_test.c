#include "gfx/raster/resample.h"

#include <stdlib.h>

#include "base/rng.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/test.h"

// One axis of a scaling: `length` source pixels from `start` become `size` new ones.
struct scaled_axis {
    double start, length;
    int size, low, high;
    bool repeats;
};

// Averages the source pixels under new pixel `at`, which lie `stride` apart.
static pixel box_average(const pixel *pixels, int stride, struct scaled_axis axis, int at)
{
    const double step = axis.length / axis.size, width = fmax(step, 1);
    const double left = axis.start + (at + 0.5) * step - width / 2;
    int sums[4] = {0};
    for (int i = (int)floor(left), given = 0; given < 256; i++) {
        const int so_far = (int)(fmin((i + 1 - left) / width, 1) * 256 + 0.5);
        const int place = axis.repeats ? wrap(i, axis.high) : CLAMP(i, axis.low, axis.high - 1);
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += (int)(pixels[place * stride] >> 8 * channel & 0xff) * (so_far - given);
        given = so_far;
    }
    pixel value = 0;
    for (int channel = 0; channel < 4; channel++)
        value |= (pixel)(sums[channel] + 128) >> 8 << 8 * channel;
    return value;
}

static void assert_is_box_average(struct resampler *resampler, const struct surface *source,
                                  struct scaled_axis across, struct scaled_axis down)
{
    struct surface got = resampler_into_bitmap(resampler);
    pixel *row = allocate(source->width, sizeof *row);
    for (int y = 0; y < down.size; y++) {
        for (int x = 0; x < source->width; x++)
            row[x] = box_average(source->pixels + x, source->width, down, y);
        for (int x = 0; x < across.size; x++)
            assert_int_equal(surface_row(&got, y)[x], box_average(row, 1, across, x));
    }
    free(row);
    bitmap_destroy(&got);
}

// Flat patches, with a few stray pixels.
static struct surface random_patches(struct rng *rng, int most_width)
{
    const int width = rng_int(rng, 1, most_width), height = rng_int(rng, 1, 40);
    const struct surface bitmap = bitmap_create(width, height);
    for (int patch = 0; patch < 12; patch++) {
        const int left = rng_int(rng, 0, width - 1), top = rng_int(rng, 0, height - 1);
        const int right = patch < 5 ? rng_int(rng, left, width - 1) : left;
        const int bottom = patch < 5 ? rng_int(rng, top, height - 1) : top;
        const pixel value = pixel_from_colour((colour)rng_next(rng));
        for (int y = top; y <= bottom; y++)
            for (int x = left; x <= right; x++)
                surface_row(&bitmap, y)[x] = value;
    }
    return bitmap;
}

TEST(any_part_or_repeat_at_any_size_is_the_box_average)
{
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < 300; i++) {
        struct surface source = random_patches(&rng, i % 3 ? 300 : 6);
        struct rle_image image;
        rle_image_init(&image, &source);
        const int width = rng_int(&rng, 1, i % 2 ? 60 : 400), height = rng_int(&rng, 1, 50);

        const int left = rng_int(&rng, 0, source.width / 3),
                  top = rng_int(&rng, 0, source.height / 3);
        const int right = rng_int(&rng, left + 1, source.width);
        const int bottom = rng_int(&rng, top + 1, source.height);
        assert_is_box_average(
            resampler_create_part(&image, (struct box){left, top, right, bottom}, width, height),
            &source, (struct scaled_axis){left, right - left, width, left, right, false},
            (struct scaled_axis){top, bottom - top, height, top, bottom, false});

        const struct rect window = {-0.25f * (float)rng_int(&rng, 0, 40), 0,
                                    2.5f * (float)source.width, (float)source.height};
        assert_is_box_average(
            resampler_create_repeated(&image, window, width, height), &source,
            (struct scaled_axis){window.x, window.width, width, 0, source.width, true},
            (struct scaled_axis){0, window.height, height, 0, source.height, false});
        rle_image_finish(&image);
        bitmap_destroy(&source);
    }
}

RUN_TESTS(cmocka_unit_test(any_part_or_repeat_at_any_size_is_the_box_average))
