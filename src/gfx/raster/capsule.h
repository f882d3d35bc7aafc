// Every round shape is a capsule: all that lies within some radius of a line.
#pragma once

#include "base/geometry.h"
#include "base/pixel.h"

// The line runs from (0, 0), a corner between pixels, to (x, y).
struct capsule {
    int x, y;
    float radius;
};

struct box capsule_extent(struct capsule capsule);

// Returns a bitmap of its extent, with the capsule in white.
struct surface capsule_bitmap(struct capsule capsule);
