#include "gfx/picture.h"

#include <endian.h>
#include <png.h>
#include <zlib.h>

#include "gfx/bitmap.h"
#include "gfx/renderer.h"

struct reading {
    const char *path;
    bool whole; // or else only its size
    struct error *error;
    struct master_writer writer;
    struct surface rows;
};

static void on_error(png_structp png, const char *cause)
{
    const struct reading *reading = png_get_error_ptr(png);
    error_set(reading->error, "%s: cannot be read as a PNG: %s", reading->path, cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *cause)
{
    (void)png;
    (void)cause;
}

static pixel pixel_from_rgba(uint32_t bytes)
{
    const uint32_t rgba = be32toh(bytes);
    return pixel_from_colour(rgba >> 8 | rgba << 24);
}

// Rows are packed as they come, so that only an interlaced picture is ever whole in memory.
static void read_rows(png_structp png, struct reading *reading, int width, int height)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_start_read_image(png);
    reading->rows = bitmap_create(width, passes > 1 ? height : 1);
    master_writer_init(&reading->writer, width);
    for (int pass = 1; pass <= passes; pass++) {
        for (int y = 0; y < height; y++) {
            pixel *row = surface_row(&reading->rows, y % reading->rows.height);
            png_read_row(png, (png_bytep)row, NULL);
            if (pass == passes)
                master_write_row(&reading->writer, row, pixel_from_rgba);
        }
    }
}

static bool read_png(png_structp png, png_infop info, struct reading *reading,
                     struct master *master)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    const int width = (int)png_get_image_width(png, info),
              height = (int)png_get_image_height(png, info);
    if (MAX(width, height) > PICTURE_MAX_SIDE || width * height > PICTURE_MAX_PIXELS)
        return failure(reading->error,
                       "%s: is %dx%d pixels, and the limit is %d a side and %d in all",
                       reading->path, width, height, PICTURE_MAX_SIDE, PICTURE_MAX_PIXELS);
    if (reading->whole) {
        read_rows(png, reading, width, height);
        master_writer_hand_over(&reading->writer, master);
    } else {
        *master = (struct master){.width = width, .height = height};
    }
    return true;
}

static bool read_file(const char *path, struct master *master, bool whole, struct error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return failure(error, "%s: %m", path);
    struct reading reading = {.path = path, .whole = whole, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
#ifdef PNG_IGNORE_ADLER32
    // Each chunk has a checksum of its own, so that of the whole stream would only cost time.
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    const bool read = read_png(png, info, &reading, master);
    png_destroy_read_struct(&png, &info, NULL);
    master_writer_finish(&reading.writer);
    bitmap_destroy(&reading.rows);
    fclose(file);
    return read;
}

bool picture_read_size(const char *path, struct master *size, struct error *error)
{
    return read_file(path, size, false, error);
}

bool picture_read(const char *path, struct master *master, struct error *error)
{
    return read_file(path, master, true, error);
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
