#include <endian.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/image/colour_profile.h"
#include "gfx/image/jpeg_blocks.h"
#include "gfx/image/picture_decoder.h"
#include "gfx/raster/bitmap.h"

#include <jerror.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2, MARKER_MAX_BYTES = 0xffff };

// Encoders write about ten. Each one is a pass over the whole picture.
enum { MAX_SCANS = 100 };

struct jpeg_decoder {
    struct picture_decoder base;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf failed;
    cmsHTRANSFORM transform; // or NULL for sRGB, or for inks with no profile
    uint8_t *samples;        // one row
};

static _Noreturn void fail(j_common_ptr jpeg, const char *cause)
{
    struct jpeg_decoder *decoder = (void *)((char *)jpeg - offsetof(struct jpeg_decoder, jpeg));
    error_set(decoder->base.error, "%s: cannot be read as a JPEG: %s", decoder->base.path, cause);
    longjmp(decoder->failed, 1);
}

static void on_error(j_common_ptr jpeg)
{
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    fail(jpeg, cause);
}

// After these warnings libjpeg would fill in grey. The others are of quirks that lose nothing.
static void on_message(j_common_ptr jpeg, int level)
{
    (void)level;
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF)
        fail(jpeg, "it is cut short");
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MAX_SCANS)
        fail(jpeg, "it is past the limit of 100 scans");
}

static cmsHPROFILE open_profile(struct jpeg_decoder *decoder)
{
    JOCTET *bytes;
    unsigned size;
    if (!jpeg_read_icc_profile(&decoder->jpeg, &bytes, &size))
        return decoder->base.exif.adobe_rgb ? colour_profile_adobe_rgb() : NULL;
    cmsHPROFILE profile = cmsOpenProfileFromMem(bytes, size);
    free(bytes);
    return profile;
}

static void choose_samples(struct jpeg_decoder *decoder)
{
    j_decompress_ptr jpeg = &decoder->jpeg;
    const bool inks = jpeg->out_color_space == JCS_CMYK;
    // Adobe's programs store inks inverted, and so does whoever writes Adobe's marker.
    const cmsUInt32Number ink_format = jpeg->saw_Adobe_marker ? TYPE_CMYK_8_REV : TYPE_CMYK_8;
    decoder->transform =
        colour_transform_create(open_profile(decoder), inks ? ink_format : TYPE_RGB_8);
    if (inks)
        return;
    const J_COLOR_SPACE colours = BYTE_ORDER == LITTLE_ENDIAN ? JCS_EXT_BGRA : JCS_EXT_ARGB;
    jpeg->out_color_space = decoder->transform ? JCS_RGB : colours;
}

// Decoding at a half, a quarter or an eighth is far quicker than scaling afterwards.
static void choose_scale(j_decompress_ptr jpeg, struct extent least)
{
    enum { MOST_SHRINKING = 8 };
    unsigned shrinking = MOST_SHRINKING;
    while (shrinking > 1 && ((int)(jpeg->image_width / shrinking) < least.width ||
                             (int)(jpeg->image_height / shrinking) < least.height))
        shrinking /= 2;
    jpeg->scale_num = 1;
    jpeg->scale_denom = shrinking;
}

static bool start(struct picture_decoder *base, struct extent least)
{
    struct jpeg_decoder *decoder = (struct jpeg_decoder *)base;
    j_decompress_ptr jpeg = &decoder->jpeg;
    if (setjmp(decoder->failed))
        return false;
    choose_samples(decoder);
    choose_scale(jpeg, least);
    jpeg_start_decompress(jpeg);
    base->size = (struct extent){(int)jpeg->output_width, (int)jpeg->output_height};
    decoder->samples = allocate(jpeg->output_width, jpeg->output_components);
    return true;
}

// CMYK with no profile is taken to be for a SWOP press, as design programs take it. The colour is
// interpolated between those of the solid inks and their overprints (the Neugebauer model).
static colour colour_of_inks(const uint8_t inks[4], bool inverted)
{
    // The bits of an index are cyan, magenta, yellow and black, from the lowest.
    colour mix[] = {0xffffff, 0x00aeef, 0xec008c, 0x2e3092, 0xfff200, 0x00a650, 0xed1c24, 0x363639,
                    0x231f20, 0x000e23, 0x230000, 0x000001, 0x1b1a00, 0x001200, 0x220000, 0x000000};
    for (int ink = 3; ink >= 0; ink--) {
        const uint32_t amount = inverted ? 255 - inks[ink] : inks[ink];
        for (int i = 0; i < 1 << ink; i++)
            mix[i] = pixel_between(mix[i], mix[i + (1 << ink)], amount + (amount >> 7));
    }
    return mix[0] | 0xff000000;
}

static void convert_row(const struct jpeg_decoder *decoder, colour *row)
{
    const size_t width = decoder->jpeg.output_width;
    if (decoder->transform) {
        memset(row, 0xff, width * sizeof *row);
        cmsDoTransform(decoder->transform, decoder->samples, row, width);
    } else if (decoder->jpeg.out_color_space == JCS_CMYK) {
        for (size_t x = 0; x < width; x++)
            row[x] = colour_of_inks(decoder->samples + 4 * x, decoder->jpeg.saw_Adobe_marker);
    } else {
        memcpy(row, decoder->samples, width * sizeof *row);
    }
}

static bool read_row(struct picture_decoder *base, colour *row)
{
    struct jpeg_decoder *decoder = (struct jpeg_decoder *)base;
    if (setjmp(decoder->failed))
        return false;
    jpeg_read_scanlines(&decoder->jpeg, &decoder->samples, 1);
    convert_row(decoder, row);
    return true;
}

static void destroy(struct picture_decoder *base)
{
    struct jpeg_decoder *decoder = (struct jpeg_decoder *)base;
    jpeg_blocks_free(&decoder->jpeg);
    jpeg_destroy_decompress(&decoder->jpeg);
    if (decoder->transform)
        cmsDeleteTransform(decoder->transform);
    free(decoder->samples);
    free(decoder);
}

static struct exif find_exif(j_decompress_ptr jpeg)
{
    static const char prefix[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->marker == EXIF_MARKER && marker->data_length > sizeof prefix &&
            memcmp(marker->data, prefix, sizeof prefix) == 0)
            return exif_parse(marker->data + sizeof prefix, marker->data_length - sizeof prefix);
    return (struct exif){0};
}

static bool read_header(struct jpeg_decoder *decoder, FILE *file)
{
    j_decompress_ptr jpeg = &decoder->jpeg;
    if (setjmp(decoder->failed))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_blocks_install(jpeg);
    jpeg_stdio_src(jpeg, file);
    jpeg_save_markers(jpeg, EXIF_MARKER, MARKER_MAX_BYTES);
    jpeg_save_markers(jpeg, ICC_MARKER, MARKER_MAX_BYTES);
    jpeg_read_header(jpeg, TRUE);
    decoder->base.size = (struct extent){(int)jpeg->image_width, (int)jpeg->image_height};
    decoder->base.progressive = jpeg_has_multiple_scans(jpeg);
    decoder->base.exif = find_exif(jpeg);
    return true;
}

struct picture_decoder *jpeg_decoder_create(FILE *file, const char *path, struct error *error)
{
    struct jpeg_decoder *decoder = allocate(1, sizeof *decoder);
    decoder->base = (struct picture_decoder){path, error, .start = start, read_row, destroy};
    decoder->jpeg.err = jpeg_std_error(&decoder->errors);
    decoder->errors.error_exit = on_error;
    decoder->errors.emit_message = on_message;
    decoder->progress.progress_monitor = on_progress;
    if (read_header(decoder, file))
        return &decoder->base;
    destroy(&decoder->base);
    return NULL;
}
