// A sprite as it was drawn, packed so that every game's art can stay in memory: as runs along each
// row, in blocks of rows that are compressed if there is much to them. That reads back far faster
// than a PNG decodes, and only one block is ever expanded.
#pragma once

#include <zstd.h>

#include "base/pixel.h"

struct master {
    int width, height;
    bool compressed; // into a zstd frame for each block, or else `data` is the runs as they are
    size_t size;
    void *data;
};

void master_init(struct master *master, const struct surface *bitmap);
void master_finish(struct master *master);

// Returns the bitmap that it was made from.
struct surface master_unpack(const struct master *master);

// A row may be overrun by this many pixels as it is read.
enum { MASTER_SLACK = 8 };

// Gives the rows of a master, from the top.
struct master_reader {
    int width;
    const uint32_t *next, *end;      // of the block's runs
    const char *frames, *frames_end; // that are still to expand
    uint32_t *block;
    ZSTD_DCtx *zstd;
};

void master_reader_init(struct master_reader *reader, const struct master *master);
void master_reader_finish(struct master_reader *reader);
void master_read_row(struct master_reader *reader, pixel *row);

// Takes the rows of a new master, from the top.
struct master_writer {
    struct master master;
    uint32_t *block;
    int count; // of words in that
    ZSTD_CCtx *zstd;
};

void master_writer_init(struct master_writer *writer, int width);
void master_writer_finish(struct master_writer *writer);

// Unless it is NULL, `convert` makes pixels of the row's values. It is not called for repeats.
void master_write_row(struct master_writer *writer, const uint32_t *row,
                      pixel (*convert)(uint32_t));

// Makes a master of the rows so far. The writer can then only be finished.
void master_writer_hand_over(struct master_writer *writer, struct master *master);
