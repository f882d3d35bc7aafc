// Short-lived sprites that fly, swirl, spin, and change size and colour as they age. A pool of them
// is a plain value with its own random generator, so effects never change a game's random numbers.
#pragma once

#include "base/pixel.h"
#include "base/rng.h"
#include "gfx/view.h"

enum { PARTICLES_MAX = 256 };

// Each particle picks its own values at random from the [least, most] ranges.
struct particle_style {
    const char *sprite;
    bool additive;
    float life_seconds[2];
    float speed[2];   // units a second
    float spread;     // radians either side of the direction; half a turn is all round
    float scatter;    // units from the emitter at birth
    float gravity;    // units a second squared, downwards
    float drag;       // the fraction of its speed that it loses in a second
    float swirl[2];   // radians a second by which its path bends
    float spin[2];    // radians a second; with none it stays upright
    float scale[2];   // at birth and at death
    colour colour[3]; // at birth, halfway and at death
};

struct particle {
    const struct particle_style *style;
    vec2 at, velocity;
    float age, life, angle, spin, swirl;
};

struct particles {
    struct rng rng;
    int count;
    struct particle items[PARTICLES_MAX];
};

void particles_init(struct particles *particles, uint64_t seed);

// Adds as many of `count` as there is room for, flying about `direction` and carried by `drift`.
// The style must outlive them.
void particles_emit(struct particles *particles, const struct particle_style *style, int count,
                    vec2 at, float direction, vec2 drift);

void particles_tick(struct particles *particles);

// Draws them `blend` of the way from the tick before to the last.
void particles_draw(const struct particles *particles, const struct view *view, float blend);
