// Keeps the mix below full scale by turning it down smoothly, one block ahead of each peak.
#pragma once

#include "sound/format.h"

enum { LIMITER_CEILING = 31000 };

// A zeroed limiter is at rest.
struct limiter {
    struct block held;
    float held_reduction,
        reduction; // how far below 1 the held block needs the gain to be, and how far it is
};

// Takes a block, and gives out the one before it as BLOCK_FRAMES frames.
void limiter_pass(struct limiter *limiter, const struct block *block, struct stereo *frames);
