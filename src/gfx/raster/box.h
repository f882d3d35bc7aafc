// Rounding to whole pixels, and arithmetic on boxes, which are rectangles of whole pixels.
#pragma once

#include "base/geometry.h"
#include "base/pixel.h"

// Rounds to a whole pixel, halves upwards. What is absurdly far off, or not a number, stays far
// off without overflowing.
static inline int nearest_pixel(float position)
{
    const float far = 1 << 24;
    return (int)floorf(position > -far ? MIN(position, far) + 0.5f : -far);
}

static inline struct box box_at(int x, int y, int width, int height)
{
    return (struct box){x, y, x + width, y + height};
}

static inline struct box box_shift(struct box box, int x, int y)
{
    return (struct box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

// Returns the smallest box around both.
static inline struct box box_join(struct box a, struct box b)
{
    return (struct box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                        MAX(a.bottom, b.bottom)};
}

// Returns where an upright box lies in a turned image, which is `width` by `height` once turned.
static inline struct box box_turn(struct box box, int width, int height, enum rotation rotation)
{
    switch (rotation) {
    case ROTATION_90:
        return (struct box){width - box.bottom, box.left, width - box.top, box.right};
    case ROTATION_180:
        return (struct box){width - box.right, height - box.bottom, width - box.left,
                            height - box.top};
    case ROTATION_270:
        return (struct box){box.top, height - box.right, box.bottom, height - box.left};
    default:
        return box;
    }
}
