#include "sound/limiter.h"

#include <math.h>

// The gain comes back in half a second at most: too slowly to follow the waves of a bass note.
#define RECOVERY_PER_BLOCK (BLOCK_FRAMES / (0.5f * SOUND_RATE))

static float reduction_needed(const struct block *block)
{
    float peak = LIMITER_CEILING;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        for (int side = 0; side < 2; side++)
            peak = MAX(peak, fabsf(block->frames[i][side]));
    }
    return 1 - LIMITER_CEILING / peak;
}

void limiter_pass(struct limiter *limiter, const struct block *block, struct stereo *frames)
{
    // The gain ramps between two values that are both low enough for the held block.
    const float next_reduction = reduction_needed(block);
    const float from = limiter->reduction;
    const float to = MAX(from - RECOVERY_PER_BLOCK, MAX(limiter->held_reduction, next_reduction));
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        const float gain = 1 - (from + (to - from) * (float)i / BLOCK_FRAMES);
        for (int side = 0; side < 2; side++)
            frames[i].sides[side] = (int16_t)(limiter->held.frames[i][side] * gain);
    }
    *limiter = (struct limiter){.held = *block, .held_reduction = next_reduction, .reduction = to};
}
