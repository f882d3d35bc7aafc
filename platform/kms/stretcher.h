// A canvas of square pixels, and its copying to rows of another length: for a mode whose pixels
// are not square, on a card that cannot scale.
#pragma once

#include "base/pixel.h"
#include "platform/kms/modes.h"

struct stretcher {
    struct surface canvas;
    struct tap *taps; // one for each column of the target
};

// The canvas starts black, and is at least two pixels wide.
struct stretcher *stretcher_create(struct size canvas, int target_width);

// It takes NULL.
void stretcher_destroy(struct stretcher *stretcher);

// Fills a target that is as high as the canvas, never reading it.
void stretcher_copy(const struct stretcher *stretcher, const struct surface *target);
