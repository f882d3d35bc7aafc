#include <endian.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "gfx/image/colour_profile.h"
#include "gfx/image/picture_decoder.h"

struct png_decoder {
    struct picture_decoder base;
    png_structp png;
    png_infop info;
    cmsHTRANSFORM transform; // or NULL for sRGB
    uint8_t *samples;        // one row of RGBA if there is a transform, or all rows if interlaced
    size_t row_bytes;
    int next_row;
};

static void on_error(png_structp png, const char *cause)
{
    const struct picture_decoder *base = png_get_error_ptr(png);
    error_set(base->error, "%s: cannot be read as a PNG: %s", base->path,
              feof(png_get_io_ptr(png)) ? "it is cut short" : cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *cause)
{
    (void)png;
    (void)cause;
}

// Returns NULL if the picture is in sRGB.
static cmsHPROFILE open_profile(png_structp png, png_infop info)
{
    png_charp name;
    png_bytep bytes;
    png_uint_32 size;
    if (png_get_valid(png, info, PNG_INFO_sRGB))
        return NULL;
    if (png_get_iCCP(png, info, &name, &(int){0}, &bytes, &size))
        return cmsOpenProfileFromMem(bytes, size);

    // Programs write a gamma of 2.2, and sRGB's own primaries, when they mean sRGB.
    const double srgb_gamma = 1 / 2.2, tolerance = 0.01;
    const struct chromaticities srgb = SRGB_CHROMATICITIES;
    struct chromaticities at = srgb;
    double gamma = srgb_gamma;
    const bool has_gamma = png_get_gAMA(png, info, &gamma);
    png_get_cHRM(png, info, &at.white_x, &at.white_y, &at.red_x, &at.red_y, &at.green_x,
                 &at.green_y, &at.blue_x, &at.blue_y);
    const double distance = hypot(at.white_x - srgb.white_x, at.white_y - srgb.white_y) +
                            hypot(at.red_x - srgb.red_x, at.red_y - srgb.red_y) +
                            hypot(at.green_x - srgb.green_x, at.green_y - srgb.green_y) +
                            hypot(at.blue_x - srgb.blue_x, at.blue_y - srgb.blue_y);
    if (fabs(gamma - srgb_gamma) < tolerance && distance < tolerance)
        return NULL;
    return colour_profile_create(at, has_gamma ? 1 / gamma : 0);
}

// Asks for RGBA at the file's own depth if that is to be transformed, and otherwise for colours.
static void choose_samples(struct png_decoder *decoder)
{
    png_structp png = decoder->png;
    const bool deep = png_get_bit_depth(png, decoder->info) == 16;
    const bool little_endian = BYTE_ORDER == LITTLE_ENDIAN;
    decoder->transform = colour_transform_create(open_profile(png, decoder->info),
                                                 deep ? TYPE_RGBA_16 | ENDIAN16_SH(little_endian)
                                                      : (cmsUInt32Number)TYPE_RGBA_8);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff,
                      decoder->transform || little_endian ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (decoder->transform)
        return;
    png_set_scale_16(png);
    if (little_endian)
        png_set_bgr(png);
    else
        png_set_swap_alpha(png);
}

static bool start(struct picture_decoder *base, struct extent least)
{
    (void)least;
    struct png_decoder *decoder = (struct png_decoder *)base;
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    choose_samples(decoder);
    const int passes = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    decoder->row_bytes = png_get_rowbytes(decoder->png, decoder->info);
    decoder->samples = allocate(base->progressive ? base->size.height : 1, decoder->row_bytes);
    for (int pass = 0; base->progressive && pass < passes; pass++)
        for (int y = 0; y < base->size.height; y++)
            png_read_row(decoder->png, decoder->samples + y * decoder->row_bytes, NULL);
    return true;
}

static void convert_row(const struct png_decoder *decoder, const uint8_t *samples, colour *row)
{
    const int width = decoder->base.size.width;
    if (!decoder->transform) {
        memcpy(row, samples, decoder->row_bytes);
        return;
    }
    const size_t pixel_bytes = decoder->row_bytes / width;
    const uint8_t *alpha = samples + pixel_bytes / 4 * 3;
    for (int x = 0; x < width; x++)
        row[x] = (colour)alpha[x * pixel_bytes] << 24;
    cmsDoTransform(decoder->transform, samples, row, width);
}

static bool read_row(struct picture_decoder *base, colour *row)
{
    struct png_decoder *decoder = (struct png_decoder *)base;
    if (setjmp(png_jmpbuf(decoder->png)))
        return false;
    if (base->progressive) {
        convert_row(decoder, decoder->samples + decoder->next_row++ * decoder->row_bytes, row);
    } else if (decoder->transform) {
        png_read_row(decoder->png, decoder->samples, NULL);
        convert_row(decoder, decoder->samples, row);
    } else {
        png_read_row(decoder->png, (png_bytep)row, NULL);
    }
    return true;
}

static void destroy(struct picture_decoder *base)
{
    struct png_decoder *decoder = (struct png_decoder *)base;
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
    if (decoder->transform)
        cmsDeleteTransform(decoder->transform);
    free(decoder->samples);
    free(decoder);
}

static bool read_header(png_structp png, png_infop info, struct picture_decoder *base)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    base->size =
        (struct extent){(int)png_get_image_width(png, info), (int)png_get_image_height(png, info)};
    base->progressive = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    png_bytep exif;
    png_uint_32 size;
    if (png_get_eXIf_1(png, info, &size, &exif))
        base->exif = exif_parse(exif, size);
    return true;
}

struct picture_decoder *png_decoder_create(FILE *file, const char *path, struct error *error)
{
    struct png_decoder *decoder = allocate(1, sizeof *decoder);
    struct picture_decoder *base = &decoder->base;
    *base = (struct picture_decoder){path, error, .start = start, read_row, destroy};
    decoder->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, base, on_error, on_warning);
    decoder->info = png_create_info_struct(decoder->png);
    png_init_io(decoder->png, file);
#ifdef PNG_IGNORE_ADLER32
    // Each chunk has a checksum of its own, so that of the whole stream would only cost time.
    png_set_option(decoder->png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    if (read_header(decoder->png, decoder->info, base))
        return base;
    destroy(base);
    return NULL;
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
