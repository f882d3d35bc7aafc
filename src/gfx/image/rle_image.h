// A decoded sprite at its own size, packed so that every game's art can stay in memory. Rows are
// run-length encoded and grouped into blocks, which zstd compresses unless the image is tiny. That
// reads back far faster than a PNG decodes, and only one block at a time is expanded.
#pragma once

#include <zstd.h>

#include "base/pixel.h"

struct rle_image {
    int width, height;
    bool compressed; // into a zstd frame for each block, or else `data` is the runs as they are
    size_t size;
    void *data;
};

void rle_image_init(struct rle_image *image, const struct surface *bitmap);
void rle_image_finish(struct rle_image *image);

// Returns the bitmap that it was made from.
struct surface rle_image_unpack(const struct rle_image *image);

// A row may be overrun by this many pixels as it is read.
enum { RLE_SLACK = 32 };

// A reader tells where the colour changes, to within this many columns.
enum { RLE_GROUP = 16 };

// Gives the rows of an image, from the top.
struct rle_reader {
    int width;
    const uint32_t *next, *end;      // of the block's runs
    const char *frames, *frames_end; // that are still to expand
    uint32_t *block;
    ZSTD_DCtx *zstd;
    int rows; // read so far
    // For each group of columns, the last row that may have changed colour in it. In the
    // rows since, the group only repeats the pixel on its left. INT_MAX follows the last group.
    int *varied_row;
};

void rle_reader_init(struct rle_reader *reader, const struct rle_image *image);
void rle_reader_finish(struct rle_reader *reader);
void rle_read_row(struct rle_reader *reader, pixel *row);

// Takes the rows of a new image, from the top.
struct rle_writer {
    struct rle_image image;
    uint32_t *block;
    int count; // of words in that
    ZSTD_CCtx *zstd;
};

void rle_writer_init(struct rle_writer *writer, int width);

// Unless it is NULL, `convert` makes pixels of the row's values. It is not called for repeats.
void rle_write_row(struct rle_writer *writer, const uint32_t *row, pixel (*convert)(uint32_t));

// Frees the writer, and leaves an image of the rows so far for the caller to finish.
void rle_writer_finish(struct rle_writer *writer, struct rle_image *image);
