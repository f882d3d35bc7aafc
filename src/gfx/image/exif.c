#include "gfx/image/picture_decoder.h" // first, or libexif would define MIN and MAX

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

static ExifData *load(const uint8_t *bytes, size_t size)
{
    static const char prefix[] = "Exif\0";
    uint8_t *whole = allocate(sizeof prefix + size, 1);
    memcpy(whole, prefix, sizeof prefix);
    memcpy(whole + sizeof prefix, bytes, size);
    ExifData *data = exif_data_new();
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data, whole, sizeof prefix + size);
    free(whole);
    return data;
}

struct exif exif_parse(const uint8_t *bytes, size_t size)
{
    static const struct exif orientations[] = {
        [1] = {false, .turn = ROTATION_0},   [2] = {true, .turn = ROTATION_0},
        [3] = {false, .turn = ROTATION_180}, [4] = {true, .turn = ROTATION_180},
        [5] = {true, .turn = ROTATION_270},  [6] = {false, .turn = ROTATION_90},
        [7] = {true, .turn = ROTATION_90},   [8] = {false, .turn = ROTATION_270},
    };
    ExifData *data = load(bytes, size);
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                                ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                                : 0;
    struct exif exif = orientations[orientation < COUNT_OF(orientations) ? orientation : 0];
    entry = exif_content_get_entry(data->ifd[EXIF_IFD_INTEROPERABILITY],
                                   EXIF_TAG_INTEROPERABILITY_INDEX);
    exif.adobe_rgb = entry && entry->size >= 3 && memcmp(entry->data, "R03", 3) == 0;
    exif_data_unref(data);
    return exif;
}
