// Reads PNG, JPEG and SVG files as upright, premultiplied sRGB pixels. A file's content says which
// it is, whatever its name. Any thread may call these.
#pragma once

#include "base/error.h"
#include "gfx/image/rle_image.h"

// A larger picture is refused before it is decoded. The largest phone cameras give 200 million.
enum { PICTURE_MAX_SIDE = 32000, PICTURE_MAX_PIXELS = 250000000 };

// A progressive JPEG or an interlaced PNG cannot be decoded a row at a time, so its limit is lower.
enum { PICTURE_MAX_PROGRESSIVE_PIXELS = 64000000 };

enum { SVG_MAX_BYTES = 32000000, SVG_MAX_SECONDS = 10 };

// A picture that is read at its own size is scaled down to fit these.
enum { SPRITE_MAX_SIDE = 8192, SPRITE_MAX_PIXELS = 4096 * 4096 };

// A size in pixels.
struct extent {
    int width, height;
};

// Reads only the header, and so is quick. An SVG has no size until it is drawn, and gives zero.
bool picture_measure(const char *path, struct extent *size, struct error *error);

// Says whether the header is that of a picture that can be read.
bool picture_check(const char *path, struct error *error);

// Returns the size of the image that `picture_read` makes of a picture of that size.
struct extent picture_sprite_size(struct extent size);

// Fills in an image for the caller to finish.
bool picture_read(const char *path, struct rle_image *image, struct error *error);

enum picture_fit {
    PICTURE_STRETCH, // to exactly that size
    PICTURE_CONTAIN, // as large as fits, in its own proportions
};

// Fills in a bitmap for the caller to destroy. Rows are scaled as they are decoded, so a large
// file takes little more memory than the result.
bool picture_read_scaled(const char *path, struct extent room, enum picture_fit fit,
                         struct surface *bitmap, struct error *error);

// Writes a surface as a PNG, without its alpha.
bool surface_write_png(const struct surface *surface, const char *path, struct error *error);
