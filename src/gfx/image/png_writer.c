#include <endian.h>
#include <png.h>
#include <zlib.h>

#include "gfx/compose/renderer.h"

static void on_warning(png_structp png, const char *cause)
{
    (void)png;
    (void)cause;
}

static bool write_png(png_structp png, png_infop info, const struct surface *surface)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, surface->width, surface->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Flat art deflates smaller and sooner without a filter.
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    const bool blue_first = BYTE_ORDER == LITTLE_ENDIAN;
    png_set_filler(png, 0, blue_first ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (blue_first)
        png_set_bgr(png);
    for (int y = 0; y < surface->height; y++)
        png_write_row(png, (png_const_bytep)surface_row(surface, y));
    png_write_end(png, info);
    return true;
}

// A write fails only for the system's reasons, which errno has.
static void on_write_error(png_structp png, const char *cause)
{
    (void)cause;
    png_longjmp(png, 1);
}

bool surface_write_png(const struct surface *surface, const char *path, struct error *error)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return failure(error, "%s: %m", path);
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_write_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    const bool written =
        (write_png(png, info, surface) && fflush(file) == 0) || failure(error, "%s: %m", path);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return written;
}
