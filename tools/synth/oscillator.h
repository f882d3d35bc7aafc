// Generates one waveform, band-limited so that high notes do not alias.
#pragma once

#include "base/rng.h"
#include "tools/synth/voice.h"

enum { METAL_PARTIALS = 6, STRING_FRAMES = 2048 };

// The wave's shape at one moment.
struct timbre {
    enum wave wave;
    float step; // cycles a frame
    float width, fm, ratio;
};

struct oscillator {
    float phase, modulator, partials[METAL_PARTIALS];
    struct rng rng;
    float string[STRING_FRAMES], pick;
    int age; // in frames
};

void oscillator_init(struct oscillator *oscillator, float phase, uint64_t seed);

// Returns the next sample, from about -1 to 1.
float oscillator_next(struct oscillator *oscillator, const struct timbre *timbre);
