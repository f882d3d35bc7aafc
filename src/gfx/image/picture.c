#include "gfx/image/picture.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "gfx/image/picture_decoder.h"
#include "gfx/raster/bitmap.h"
#include "gfx/raster/resample.h"

enum picture_format { FORMAT_UNREADABLE, FORMAT_PNG, FORMAT_JPEG, FORMAT_SVG };

enum { START_BYTES = 256 };

#define BYTES(literal) literal, sizeof(literal) - 1

// Formats that are not read are listed too, so that the error can name them. The first match wins.
static const struct signature {
    size_t offset;
    const char *bytes;
    size_t size;
    const char *name; // of a format that is not read
    enum picture_format format;
} SIGNATURES[] = {
    {0, BYTES("\x89PNG"), .format = FORMAT_PNG},
    {0, BYTES("\xff\xd8\xff"), .format = FORMAT_JPEG},
    {0, BYTES("\xff\xfe<\0"), .format = FORMAT_SVG}, // in UTF-16
    {0, BYTES("\xfe\xff\0<"), .format = FORMAT_SVG},
    {4, BYTES("ftypavi"), .name = "an AVIF picture"},
    {4, BYTES("ftyphe"), .name = "a HEIC picture"},
    {4, BYTES("ftypmif1"), .name = "a HEIC picture"},
    {4, BYTES("ftypcrx"), .name = "a camera's raw file"},
    {4, BYTES("ftyp"), .name = "a video"},
    {8, BYTES("WEBP"), .name = "a WebP picture"},
    {0, BYTES("GIF8"), .name = "a GIF picture"},
    {0, BYTES("%PDF"), .name = "a PDF or Illustrator document"},
    {0, BYTES("%!PS"), .name = "an EPS drawing"},
    {0, BYTES("\xc5\xd0\xd3\xc6"), .name = "an EPS drawing"},
    {0, BYTES("II*\0"), .name = "a TIFF picture or a camera's raw file"},
    {0, BYTES("MM\0*"), .name = "a TIFF picture or a camera's raw file"},
    {0, BYTES("8BPS"), .name = "a Photoshop document"},
    {0, BYTES("gimp xcf"), .name = "a GIMP document"},
    {0, BYTES("\xff\x0a"), .name = "a JPEG XL picture"},
    {4, BYTES("JXL "), .name = "a JPEG XL picture"},
    {4, BYTES("jP  "), .name = "a JPEG 2000 picture"},
    {0, BYTES("BM"), .name = "a BMP picture"},
    {0, BYTES("\0\0\1\0"), .name = "a Windows icon"},
    {0, BYTES("PK\3\4"), .name = "a ZIP archive or an office document"},
    {0, BYTES("\x1f\x8b"), .name = "compressed with gzip, as SVGZ is"},
};

static struct signature identify(const char *start, size_t size)
{
    for (const struct signature *known = SIGNATURES; known < SIGNATURES + COUNT_OF(SIGNATURES);
         known++)
        if (known->offset + known->size <= size &&
            memcmp(start + known->offset, known->bytes, known->size) == 0)
            return *known;
    const char *text = start + strspn(start, "\xef\xbb\xbf \t\r\n");
    if (strncasecmp(text, BYTES("<!doctype html")) == 0 || strncasecmp(text, BYTES("<html")) == 0)
        return (struct signature){.name = "a web page"};
    if (*text == '<')
        return (struct signature){.format = FORMAT_SVG};
    return (struct signature){.name = size ? "not a picture of any known kind" : "empty"};
}

// Leaves the file at its start. For FORMAT_UNREADABLE, the error says what the file is instead.
static enum picture_format picture_format_of(FILE *file, const char *path, struct error *error)
{
    char start[START_BYTES + 1] = "";
    const struct signature found = identify(start, fread(start, 1, START_BYTES, file));
    if (ferror(file) || fseek(file, 0, SEEK_SET) != 0) {
        error_set(error, "%s: %m", path);
        return FORMAT_UNREADABLE;
    }
    if (found.name)
        error_set(error, "%s: is %s; save it as PNG, JPEG or SVG", path, found.name);
    return found.format;
}

// An open file.
struct picture {
    FILE *file;
    struct picture_decoder *decoder; // NULL for an SVG that has not been drawn
    bool failed;                     // in the middle of its rows
};

static void picture_close(struct picture *picture)
{
    if (picture->decoder)
        picture->decoder->destroy(picture->decoder);
    if (picture->file)
        fclose(picture->file);
}

static int64_t area_of(struct extent size)
{
    return (int64_t)size.width * size.height;
}

static bool is_within_limits(const struct picture_decoder *decoder)
{
    enum { MILLION = 1000000 };
    const struct extent size = decoder->size;
    if (MAX(size.width, size.height) > PICTURE_MAX_SIDE || area_of(size) > PICTURE_MAX_PIXELS)
        return failure(
            decoder->error, "%s: is %dx%d pixels, and the limit is %d a side and %d million in all",
            decoder->path, size.width, size.height, PICTURE_MAX_SIDE, PICTURE_MAX_PIXELS / MILLION);
    if (decoder->progressive && area_of(size) > PICTURE_MAX_PROGRESSIVE_PIXELS)
        return failure(decoder->error,
                       "%s: is %dx%d pixels, and the limit is %d million for a progressive or "
                       "interlaced picture; save it as a plain one",
                       decoder->path, size.width, size.height,
                       PICTURE_MAX_PROGRESSIVE_PIXELS / MILLION);
    return true;
}

// Reads the header. Close the picture either way.
static bool picture_open(struct picture *picture, const char *path, struct error *error)
{
    struct stat status;
    *picture = (struct picture){.file = fopen(path, "re")};
    if (!picture->file || fstat(fileno(picture->file), &status) != 0)
        return failure(error, "%s: %m", path);
    switch (picture_format_of(picture->file, path, error)) {
    case FORMAT_PNG:
        picture->decoder = png_decoder_create(picture->file, path, error);
        break;
    case FORMAT_JPEG:
        picture->decoder = jpeg_decoder_create(picture->file, path, error);
        break;
    case FORMAT_SVG:
        return status.st_size <= SVG_MAX_BYTES ||
               failure(error, "%s: is larger than the limit of %d MB for an SVG; save it as a PNG",
                       path, SVG_MAX_BYTES / 1000000);
    case FORMAT_UNREADABLE:
        break;
    }
    return picture->decoder && is_within_limits(picture->decoder);
}

// Does the same, and draws an SVG, so that there is a decoder.
static bool picture_open_rows(struct picture *picture, const char *path, struct extent room,
                              enum picture_fit fit, struct error *error)
{
    if (!picture_open(picture, path, error))
        return false;
    if (picture->decoder)
        return true;
    fclose(picture->file);
    picture->file = svg_to_png(path, room, fit, error);
    picture->decoder = picture->file ? png_decoder_create(picture->file, path, error) : NULL;
    return picture->decoder && is_within_limits(picture->decoder);
}

// Turns a stored size into an upright one, or back.
static struct extent turned(const struct picture_decoder *decoder, struct extent size)
{
    return rotation_swaps_axes(decoder->exif.turn) ? (struct extent){size.height, size.width}
                                                   : size;
}

bool picture_measure(const char *path, struct extent *size, struct error *error)
{
    struct picture picture;
    const bool opened = picture_open(&picture, path, error);
    if (opened)
        *size =
            picture.decoder ? turned(picture.decoder, picture.decoder->size) : (struct extent){0};
    picture_close(&picture);
    return opened;
}

bool picture_check(const char *path, struct error *error)
{
    return picture_measure(path, &(struct extent){0}, error);
}

static void read_premultiplied_row(void *context, pixel *row)
{
    struct picture *picture = context;
    picture->failed = picture->failed || !picture->decoder->read_row(picture->decoder, row);
    for (int x = 0, width = picture->decoder->size.width; x < width; x++)
        if (!pixel_is_opaque(row[x]))
            row[x] = pixel_from_colour(row[x]);
}

static bool read_bitmap(struct picture *picture, struct extent size, struct surface *bitmap)
{
    struct picture_decoder *decoder = picture->decoder;
    const struct extent stored = turned(decoder, size);
    if (!decoder->start(decoder, stored))
        return false;
    const struct row_source rows = {decoder->size.width, decoder->size.height,
                                    read_premultiplied_row, picture};
    *bitmap = resampler_into_bitmap(resampler_create(rows, stored.width, stored.height));
    if (picture->failed)
        bitmap_destroy(bitmap);
    else
        bitmap_orient(bitmap, decoder->exif.mirrored, false, decoder->exif.turn);
    return !picture->failed;
}

static struct extent contained(struct extent size, struct extent room)
{
    const float scale = fminf((float)room.width / size.width, (float)room.height / size.height);
    return (struct extent){CLAMP((int)lrintf(size.width * scale), 1, room.width),
                           CLAMP((int)lrintf(size.height * scale), 1, room.height)};
}

bool picture_read_scaled(const char *path, struct extent room, enum picture_fit fit,
                         struct surface *bitmap, struct error *error)
{
    struct picture picture;
    bool read = picture_open_rows(&picture, path, room, fit, error);
    if (read) {
        const struct extent size = turned(picture.decoder, picture.decoder->size);
        read = read_bitmap(&picture, fit == PICTURE_CONTAIN ? contained(size, room) : room, bitmap);
    }
    picture_close(&picture);
    return read;
}

struct extent picture_sprite_size(struct extent size)
{
    const double scale = fmin((double)SPRITE_MAX_SIDE / MAX(size.width, size.height),
                              sqrt(SPRITE_MAX_PIXELS / (double)area_of(size)));
    if (scale >= 1)
        return size;
    return (struct extent){MAX((int)(size.width * scale), 1), MAX((int)(size.height * scale), 1)};
}

// Packs the rows as they come, so that the picture is never whole in memory.
static bool pack_rows(struct picture_decoder *decoder, struct rle_image *image)
{
    if (!decoder->start(decoder, decoder->size))
        return false;
    struct rle_writer writer;
    rle_writer_init(&writer, decoder->size.width);
    colour *row = allocate(decoder->size.width, sizeof *row);
    while (writer.image.height < decoder->size.height && decoder->read_row(decoder, row))
        rle_write_row(&writer, row, pixel_from_colour);
    const bool whole = writer.image.height == decoder->size.height;
    rle_writer_finish(&writer, image);
    if (!whole)
        rle_image_finish(image);
    free(row);
    return whole;
}

static bool read_image(struct picture *picture, struct rle_image *image)
{
    struct picture_decoder *decoder = picture->decoder;
    const struct extent size = picture_sprite_size(turned(decoder, decoder->size));
    if (area_of(size) == area_of(decoder->size) && !decoder->exif.mirrored && !decoder->exif.turn)
        return pack_rows(decoder, image);
    struct surface bitmap;
    if (!read_bitmap(picture, size, &bitmap))
        return false;
    rle_image_init(image, &bitmap);
    bitmap_destroy(&bitmap);
    return true;
}

bool picture_read(const char *path, struct rle_image *image, struct error *error)
{
    struct picture picture;
    const bool read =
        picture_open_rows(&picture, path, (struct extent){0}, PICTURE_STRETCH, error) &&
        read_image(&picture, image);
    picture_close(&picture);
    return read;
}
