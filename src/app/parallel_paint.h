// Paints on one core while that is quick, and on all of them once it has proved slow, as on a small
// board or a large screen. Waking other cores has a cost, and a frame must wait for the last.
#pragma once

#include "base/time.h"
#include "gfx/compose/renderer.h"

// A zeroed one starts on one core.
struct parallel_paint {
    int slow_paints; // goes up at a slow paint, and down at a quick one
    bool on_all_cores;
};

// Records what a paint cost. Returns true, once, when it is time to use all cores.
bool parallel_paint_record(struct parallel_paint *state, nanos cost);

// Does what `renderer_paint` does, and records its cost.
void parallel_paint(struct parallel_paint *state, struct renderer *renderer,
                    const struct surface *target, int age);
