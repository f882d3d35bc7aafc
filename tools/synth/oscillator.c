#include "tools/synth/oscillator.h"

#include "tools/synth/filter.h"

void oscillator_init(struct oscillator *oscillator, float phase, uint64_t seed)
{
    *oscillator = (struct oscillator){.phase = phase, .rng = rng_seeded(seed, 0)};
}

static float cycle(float phase)
{
    return phase >= 1 ? phase - 1 : phase < 0 ? phase + 1 : phase;
}

// Returns how near a phase is to the start of a cycle: 1 there, and 0 from a frame either side.
static float nearness(float phase, float step)
{
    const float distance = MIN(phase, 1 - phase);
    return distance < step ? 1 - distance / step : 0;
}

// What to add to a wave that jumps up by 2 at the start of a cycle (a polynomial BLEP).
static float poly_blep(float phase, float step)
{
    const float near = nearness(phase, step);
    return phase < 0.5f ? -near * near : near * near;
}

// The same for a wave whose slope rises by 8 a cycle.
static float poly_blamp(float phase, float step)
{
    const float near = nearness(phase, step);
    return near * near * near * step * 4 / 3;
}

static float square(float phase, float step, float width)
{
    return (phase < width ? 1 : -1) - (2 * width - 1) + poly_blep(phase, step) -
           poly_blep(cycle(phase - width), step);
}

// Square waves that share no harmonics, as in a cymbal.
static float metal(struct oscillator *oscillator, float step)
{
    static const float RATIOS[METAL_PARTIALS] = {1, 1.342f, 1.728f, 2.213f, 2.689f, 3.471f};
    float sum = 0;
    for (int i = 0; i < METAL_PARTIALS; i++) {
        const float partial_step = MIN(step * RATIOS[i], 0.45f);
        oscillator->partials[i] = cycle(oscillator->partials[i] + partial_step);
        sum += square(oscillator->partials[i], partial_step, 0.5f);
    }
    return sum / 3;
}

// One period of a saw and some noise, circling a delay line that dulls it (Karplus-Strong).
static float pluck(struct oscillator *oscillator, float step)
{
    const float period = CLAMP(1 / step, 3, STRING_FRAMES - 3);
    const int age = oscillator->age++;
    float sample;
    if ((float)age < period) {
        oscillator->pick += 0.4f * (rng_float(&oscillator->rng, -1, 1) - oscillator->pick);
        sample = 0.7f * (1 - 2 * (float)age / period) + oscillator->pick;
    } else {
        const float delay = period - 0.5f; // the averaging adds the other half
        const int whole = (int)delay;
        const float part = delay - (float)whole;
        float past[3];
        for (int i = 0; i < 3; i++)
            past[i] = oscillator->string[wrap(age - whole - i, STRING_FRAMES)];
        sample = 0.498f * ((1 - part) * past[0] + past[1] + part * past[2]);
    }
    return oscillator->string[age % STRING_FRAMES] = sample;
}

float oscillator_next(struct oscillator *oscillator, const struct timbre *timbre)
{
    const float step = timbre->step;
    float phase = oscillator->phase;
    oscillator->phase = cycle(phase + step);
    if (timbre->fm > 0) {
        oscillator->modulator = cycle(oscillator->modulator + MIN(step * timbre->ratio, 0.5f));
        phase += timbre->fm / (2 * PI) * sinf(2 * PI * oscillator->modulator);
        phase -= floorf(phase);
    }
    switch (timbre->wave) {
    case WAVE_TRIANGLE:
        return 1 - 4 * fabsf(phase - 0.5f) + poly_blamp(phase, step) -
               poly_blamp(cycle(phase + 0.5f), step);
    case WAVE_SAW:
        return 1 - 2 * phase + poly_blep(phase, step);
    case WAVE_SQUARE:
        return 0.7f * square(phase, step, timbre->width);
    case WAVE_NOISE:
        return rng_float(&oscillator->rng, -1, 1);
    case WAVE_METAL:
        return metal(oscillator, step);
    case WAVE_PLUCK:
        return pluck(oscillator, step);
    default:
        return sinf(2 * PI * phase);
    }
}
