// Hop's particles, animation state and sounds. They are driven by the rules and never affect them.
#pragma once

#include "games/hop/rules/rules.h"
#include "games/kit/popups.h"
#include "gfx/particles.h"

// A value a tick ago and now, to interpolate between.
struct hop_tween {
    float before, now;
};

struct hop_gopher_effects {
    struct hop_tween y; // of its centre, which eases up steps
    vec2 crashed_at;
    int landed_at, crystal_at; // ticks
    int crystals_in_a_row;
};

struct hop_effects {
    struct hop_tween scroll;
    struct hop_gopher_effects gophers[MAX_PLAYERS];
    struct particles particles;
    struct popups popups;
};

void hop_effects_init(struct hop_effects *effects, const struct hop_rules *rules, uint64_t seed);

// Call it after each tick of the rules.
void hop_effects_tick(struct hop_effects *effects, const struct hop_rules *rules,
                      struct cues *cues);
