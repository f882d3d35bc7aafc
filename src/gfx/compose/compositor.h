// Paints a frame, writing each pixel of the target at most once and never reading it.
//
// The display is cut into tiles of small cells. In each tile the layers are first walked from the
// front, with a few operations on bit sets, to find where each can be seen. They are then painted
// from the back. A cell that shows only a flat colour or a ramp goes straight to the target, and
// any other is built up in the processor's cache.
#pragma once

#include "gfx/compose/kernels.h"

struct compositor;

struct compositor *compositor_create(kernel *paint);
void compositor_destroy(struct compositor *self);

// Shares each paint from now on between that many threads, counting the caller's.
void compositor_use_threads(struct compositor *self, int threads);

// Leaves out the cells that are as they were `age` paints ago. An age of 0 paints them all.
void compositor_paint(struct compositor *self, const struct frame *frame,
                      const struct surface *target, int age);

// Returns a box around all that the last paint wrote, which is all zero if it wrote nothing.
struct box compositor_painted(const struct compositor *self);
