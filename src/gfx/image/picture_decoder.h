// The interface between picture.c and the code for each format (png.c, jpeg.c, svg.c). A decoder
// gives a picture's rows from the top, in sRGB, before any turn that its EXIF data asks for.
#pragma once

#include <stdio.h>

#include "gfx/image/picture.h"

// What a camera's EXIF data says about how to show its picture.
struct exif {
    bool mirrored;      // left to right, before it is turned
    enum rotation turn; // that stands it upright
    bool adobe_rgb;     // cameras say this here, and embed no profile
};

// Reads the data from its TIFF header on. What is missing or damaged is left zero.
struct exif exif_parse(const uint8_t *bytes, size_t size);

struct picture_decoder {
    const char *path;
    struct error *error;
    struct extent size; // as stored, and after `start` as the rows will come
    bool progressive;
    struct exif exif;

    // Prepares to give rows. It may shrink the picture, but not below `least`.
    bool (*start)(struct picture_decoder *decoder, struct extent least);
    // Gives the next row as colours, which are not premultiplied.
    bool (*read_row)(struct picture_decoder *decoder, colour *row);
    void (*destroy)(struct picture_decoder *decoder);
};

// These read the header, or return NULL. The file must stay open for as long as the decoder.
struct picture_decoder *png_decoder_create(FILE *file, const char *path, struct error *error);
struct picture_decoder *jpeg_decoder_create(FILE *file, const char *path, struct error *error);

// Draws an SVG with rsvg-convert, and returns the result as a PNG file, or NULL. With an empty
// `room` it is drawn at its own size.
FILE *svg_to_png(const char *path, struct extent room, enum picture_fit fit, struct error *error);
