// A look-ahead limiter. It delays the mix by one block, and lowers the gain smoothly before a peak.
#pragma once

#include "sound/format.h"

enum { LIMITER_CEILING = 31000 };

// A zeroed limiter is at rest.
struct limiter {
    struct block held;
    float held_reduction, reduction; // of the gain: what `held` needs, and what is applied
};

// Takes a block, and gives out the one before it as BLOCK_FRAMES frames.
void limiter_pass(struct limiter *limiter, const struct block *block, struct stereo *frames);
