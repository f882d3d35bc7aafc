// Scales a picture. Shrinking averages and enlarging blends, and flat colour stays exact.
#pragma once

#include "base/geometry.h"
#include "gfx/master.h"

// Gives a picture's rows in turn, from the top. It may overrun a row by MASTER_SLACK pixels.
struct row_source {
    int width, height;
    void (*read_row)(void *context, pixel *row);
    void *context;
};

// Returns a bitmap of that size which shows all the rows, of which it holds only a few at a time.
struct surface resample_rows(struct row_source source, int width, int height);

// Returns a bitmap of that size which shows `part` of the master, and nothing of what is around it.
struct surface resample_part(const struct master *master, struct box part, int width, int height);

// Returns a bitmap of that size which shows `window` of the master repeated across.
struct surface resample_repeated(const struct master *master, struct rect window, int width,
                                 int height);
