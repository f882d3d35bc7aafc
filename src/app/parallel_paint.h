// Paints on one core while that is quick, and on all of them once it has proved slow: on a small
// board, or a large screen. Waking other cores has a cost, and a frame must wait for the last.
#pragma once

#include "base/time.h"
#include "gfx/compose/renderer.h"

// A zeroed one starts on one core.
struct parallel_paint {
    int slow_paints; // over and above the quick ones
    bool shared;
};

// Records what a paint cost, and returns true, once, when it is time to share them.
bool parallel_paint_record(struct parallel_paint *parallel_paint, nanos cost);

// Does what `renderer_paint` does, and records it.
void parallel_paint_paint(struct parallel_paint *parallel_paint, struct renderer *renderer,
                          const struct surface *target, int age);
