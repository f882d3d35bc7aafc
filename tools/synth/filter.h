// A two-pole state-variable filter, which stays stable however fast its frequency moves.
#pragma once

#include <math.h>

#include "sound/format.h"

#define PI ((float)M_PI)

struct synth_filter {
    float gain, damping, scale;
    float state[2];
};

struct filtered {
    float low, band, high;
};

static inline void filter_tune(struct synth_filter *filter, float hertz, float resonance)
{
    filter->gain = tanf(PI * hertz / SOUND_RATE);
    filter->damping = 1 / resonance;
    filter->scale = 1 / (1 + filter->gain * (filter->gain + filter->damping));
}

static inline struct filtered filter_pass(struct synth_filter *filter, float input)
{
    const float band =
        (filter->state[0] + filter->gain * (input - filter->state[1])) * filter->scale;
    const float low = filter->state[1] + filter->gain * band;
    filter->state[0] = 2 * band - filter->state[0];
    filter->state[1] = 2 * low - filter->state[1];
    return (struct filtered){low, band, input - filter->damping * band - low};
}
