// The sample formats inside the mixer: 48 kHz stereo, stored as 16 bits and mixed as floats.
#pragma once

#include "base/time.h"

enum {
    SOUND_RATE = 48000,
    SOUND_FRAMES_PER_TICK = SOUND_RATE / TICKS_PER_SECOND,
    SOUND_FULL_SCALE = 32767,
    BLOCK_FRAMES = 32,
};

// Each kind has its own names. One-shots and loops are effects.
enum sound_kind { SOUND_EFFECT, SOUND_MUSIC, SOUND_KIND_COUNT };

// One frame of sound, as stored.
struct stereo {
    int16_t sides[2];
};

// What is mixed at a time: two thirds of a millisecond. Full scale is SOUND_FULL_SCALE.
struct block {
    float frames[BLOCK_FRAMES][2];
};

// Returns `value` moved towards `target` by `step` at most.
static inline float ramp(float value, float target, float step)
{
    return value < target ? MIN(value + step, target) : MAX(value - step, target);
}
