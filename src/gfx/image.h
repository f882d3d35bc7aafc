// A picture packed for the compositor, which paints the panel in cells of CELL_WIDTH by
// CELL_HEIGHT pixels. Wherever the image lies, a few bits tell what each such cell would see of
// it: nothing, one colour, opaque pixels or pixels to blend. Only the pixels near a change of
// colour are kept, so flat art is small and is painted without being read.
#pragma once

#include "base/pixel.h"

// A cell's row is one cache line, which is also what write-combined memory takes at a time.
enum { CELL_WIDTH = 16, CELL_HEIGHT = 8 };

// A bit for each of 64 cells in a row, the leftmost lowest.
typedef uint64_t cell_set;

// What a row of cells sees. Each set may hold a few cells more than it has to.
struct survey {
    cell_set inked;       // not wholly clear
    cell_set see_through; // not wholly opaque
    cell_set varied;      // not of one colour
};

// The image's own cells, which start one cell to the left of it. A cell of the panel lies across
// two of them, so pixels are kept as pairs: a cell, followed by the one to its right.
struct image_cell {
    pixel colour;    // of its last pixel
    uint32_t column; // where its pair starts in `pixels`, or 0 if that is never read
};

struct image {
    int width, height;
    int columns; // of cells
    int stride;  // of `pixels`
    size_t size; // in bytes
    struct image_cell *cells;
    struct survey *surveys;
    pixel *pixels; // the pairs side by side, CELL_HEIGHT rows in all
};

// A picture that need not be whole in memory. Any CELL_HEIGHT rows that follow each other must be
// able to stay valid together.
struct image_rows {
    int width, height;
    const pixel *(*row)(void *context, int y);
    void *context;
};

void image_init_rows(struct image *image, const struct image_rows *source);
void image_init(struct image *image, const struct surface *bitmap);
void image_finish(struct image *image);

// Returns the bitmap that it was made from.
struct surface image_unpack(const struct image *image);

// Surveys are taken at every this many pixels across and down.
enum { SURVEY_STEP = 4, SURVEY_PHASES = CELL_WIDTH / SURVEY_STEP };

// Returns what is seen by a row of cells that starts at (x, y), where x > -CELL_WIDTH. What lies
// outside the image does not count, and bits for cells that are wholly outside mean nothing.
static inline struct survey image_survey(const struct image *image, int x, int y)
{
    const unsigned step = (unsigned)(x + CELL_WIDTH) / SURVEY_STEP;
    const unsigned row = (unsigned)y / SURVEY_STEP * SURVEY_PHASES + step % SURVEY_PHASES;
    const unsigned bit = row * image->columns + step / SURVEY_PHASES;
    const struct survey *word = &image->surveys[bit / 64];
    const unsigned down = bit % 64, up = 63 - down;
    return (struct survey){
        word[0].inked >> down | word[1].inked << 1 << up,
        word[0].see_through >> down | word[1].see_through << 1 << up,
        word[0].varied >> down | word[1].varied << 1 << up,
    };
}

// Returns the image's cell that holds (x, y).
static inline const struct image_cell *image_cell(const struct image *image, int x, int y)
{
    return &image->cells[(unsigned)y / CELL_HEIGHT * image->columns +
                         (unsigned)(x + CELL_WIDTH) / CELL_WIDTH];
}
