#include "gfx/image/picture_format.h"

#include <string.h>

enum { START_BYTES = 256 };

#define BYTES(literal) literal, sizeof(literal) - 1

// The first that matches counts.
static const struct signature {
    size_t offset;
    const char *bytes;
    size_t size;
    const char *name; // of what is not read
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

enum picture_format picture_format_of(FILE *file, const char *path, struct error *error)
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
