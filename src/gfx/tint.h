// Processors multiply by a fraction of 32768 in one step, but a tint is a fraction of 255. For each
// of those there is one of the first kind that gives every channel the same rounded product.
#pragma once

#include "base/pixel.h"

struct tint_factors {
    uint16_t of[UINT8_MAX + 1];
};

void tint_factors_init(struct tint_factors *factors);
