#include "gfx/image/logo_png.h"

#include <png.h>
#include <sodium.h>
#include <stdlib.h>

#include "gfx/raster/bitmap.h"
#include "gfx/raster/resample.h"

// Even as noise, that is under 400 KB of text.
enum { WIDTH_MAX = 560, HEIGHT_MAX = 160 };

static struct surface shrunk(const struct surface *logo)
{
    const float scale = fminf((float)WIDTH_MAX / logo->width, (float)HEIGHT_MAX / logo->height);
    struct rle_image image;
    rle_image_init(&image, logo);
    const struct surface small = resampler_into_bitmap(
        resampler_create_part(&image, (struct box){0, 0, logo->width, logo->height},
                              (int)ceilf(scale * logo->width), (int)ceilf(scale * logo->height)));
    rle_image_finish(&image);
    return small;
}

char *logo_png_base64(const struct surface *logo, colour ground)
{
    struct surface small = shrunk(logo);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = small.width,
                     .height = small.height,
                     .format = PNG_FORMAT_RGB};
    uint8_t *rgb = allocate(PNG_IMAGE_SIZE(png), 1), *next = rgb;
    for (int i = 0; i < small.width * small.height; i++) {
        const pixel over = small.pixels[i] + pixel_scale(ground, 255 - (small.pixels[i] >> 24));
        for (int shift = 16; shift >= 0; shift -= 8)
            *next++ = (uint8_t)(over >> shift);
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *file = allocate(size, 1);
    png_image_write_to_memory(&png, file, &size, 0, rgb, 0, NULL);

    const size_t length = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    char *text =
        sodium_bin2base64(allocate(length, 1), length, file, size, sodium_base64_VARIANT_ORIGINAL);
    free(file);
    free(rgb);
    bitmap_destroy(&small);
    return text;
}
