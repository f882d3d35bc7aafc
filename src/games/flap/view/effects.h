// Flap's particles, animation state and sounds. They are driven by the rules and never affect them.
#pragma once

#include "games/flap/rules/rules.h"
#include "games/kit/popups.h"
#include "gfx/particles.h"

enum { FLAP_BURST_PARTICLES = 128, FLAP_BURST_TICKS = TICKS_FROM_MS(750) };

struct flap_bird_effects {
    vec2 before; // where it was a tick ago
    vec2 crashed_at;
    int tapped_at, landed_at; // ticks
    float angle;
};

struct flap_effects {
    float scroll_before;
    float day; // the time of day, from FLAP_DAWN to FLAP_NIGHT
    struct flap_bird_effects birds[MAX_PLAYERS];
    struct particles trails, bursts, debris;
    struct popups popups;
};

void flap_effects_init(struct flap_effects *effects, const struct flap_rules *rules, uint64_t seed);

// Call these before and after each tick of the rules.
void flap_effects_remember(struct flap_effects *effects, const struct flap_rules *rules);
void flap_effects_tick(struct flap_effects *effects, const struct flap_rules *rules,
                       struct cues *cues);
