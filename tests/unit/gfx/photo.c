#include "tests/unit/gfx/photo.h"

#include <stdlib.h>

#include "base/rng.h"
#include "tests/unit/support/test.h"

uint8_t *photo_profile_bytes(cmsHPROFILE profile, uint32_t *size)
{
    assert_true(cmsSaveProfileToMem(profile, NULL, size));
    uint8_t *bytes = allocate(*size, 1);
    assert_true(cmsSaveProfileToMem(profile, bytes, size));
    cmsCloseProfile(profile);
    return bytes;
}

static void write_markers(j_compress_ptr jpeg, struct photo photo)
{
    // Each directory is a count, its entries, and the offset of the next. An entry is a tag, a
    // type, a count and a value.
    char exif[] = "Exif\0\0MM\0*\0\0\0\x08"
                  "\0\2"
                  "\x01\x12\0\3\0\0\0\1\0?\0\0"    // the orientation
                  "\x87\x69\0\4\0\0\0\1\0\0\0\x26" // where the camera's directory is
                  "\0\0\0\0\0\1"
                  "\xa0\x05\0\4\0\0\0\1\0\0\0\x38" // where that for interoperability is
                  "\0\0\0\0\0\1"
                  "\0\1\0\2\0\0\0\4R98\0" // R98 is sRGB, and R03 is Adobe RGB
                  "\0\0\0\0";
    enum { ORIENTATION_AT = 25, INDEX_AT = 72 };
    exif[ORIENTATION_AT] = (char)photo.orientation;
    if (photo.says_adobe_rgb)
        exif[INDEX_AT + 1] = '0', exif[INDEX_AT + 2] = '3';
    if (photo.orientation || photo.says_adobe_rgb)
        jpeg_write_marker(jpeg, JPEG_APP0 + 1, (const JOCTET *)exif, sizeof exif);
    if (photo.profile) {
        uint32_t size;
        uint8_t *bytes = photo_profile_bytes(photo.profile, &size);
        jpeg_write_icc_profile(jpeg, bytes, size);
        free(bytes);
    }
}

static void write_rows(j_compress_ptr jpeg, struct photo photo)
{
    const int count = jpeg->input_components;
    struct rng rng = rng_seeded(1, 0);
    uint8_t *row = allocate(photo.width, count);
    for (int y = 0; y < photo.height; y++) {
        for (int i = 0; i < photo.width * count; i++) {
            const int quarter = 2 * (2 * y / photo.height) + 2 * (i / count) / photo.width;
            const int noise = photo.noise ? rng_int(&rng, 0, photo.noise) : 0;
            row[i] = (uint8_t)(photo.quarters[quarter][i % count] + noise);
        }
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    free(row);
}

struct text photo_write(const char *name, struct photo photo)
{
    const struct text path = test_path(name);
    const bool inks = photo.space == JCS_CMYK || photo.space == JCS_YCCK;
    const bool grey = photo.space == JCS_GRAYSCALE;
    FILE *file = fopen(path.chars, "w");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = photo.width;
    jpeg.image_height = photo.height;
    jpeg.input_components = inks ? 4 : (grey ? 1 : 3);
    jpeg.in_color_space = inks ? JCS_CMYK : (grey ? JCS_GRAYSCALE : JCS_RGB);
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, photo.space ? photo.space : JCS_YCbCr);
    jpeg_set_quality(&jpeg, 95, TRUE);
    if (photo.progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    write_markers(&jpeg, photo);
    write_rows(&jpeg, photo);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
    return path;
}
