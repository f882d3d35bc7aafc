// Race's bot. It asks an autopilot what to do, and turns that into a pad in the player's control
// style. The expert corners faster than the rivals. The novice steers with only left and right,
// mistimes its presses, and brakes late.
#pragma once

#include "games/kit/reflexes.h"
#include "games/race/rules/rules.h"

struct race_bot {
    struct reflexes reflexes;
    struct autopilot autopilot;
    struct pad pad;
    int turn;                      // held: -1, 0 or 1
    float steer_error;             // steering wanted but not yet given, as in error diffusion
    int release_ticks, late_ticks; // by which it will be late in letting go
};

void race_bot_init(struct race_bot *bot, enum skill skill, uint64_t seed);
struct pad race_bot_play(struct race_bot *bot, const struct race *race, int player);
