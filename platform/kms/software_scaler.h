// Stretches frames horizontally on the processor, for a mode whose pixels are not square on a card
// whose planes cannot scale. The game paints into `canvas`, which is then blitted to the buffer.
#pragma once

#include "base/pixel.h"
#include "platform/kms/modes.h"

struct software_scaler {
    struct surface canvas;
    struct scaler_tap *taps; // one for each column of the target
};

// The canvas starts black, and is at least two pixels wide.
struct software_scaler *software_scaler_create(struct size canvas, int target_width);

// It takes NULL.
void software_scaler_destroy(struct software_scaler *scaler);

// Fills a target that is as high as the canvas, never reading it.
void software_scaler_blit(const struct software_scaler *scaler, const struct surface *target);
