// Plays through a pad, in the player's own control style. The expert drives as a pilot does, with
// more nerve. The novice has only left and right, presses them off the beat, and brakes late.
#pragma once

#include "games/kit/reflexes.h"
#include "games/race/rules/rules.h"

struct race_bot {
    struct reflexes reflexes;
    struct autopilot autopilot;
    struct pad pad;
    int turn;          // held: -1, 0 or 1
    float steer_error; // what the pilot has asked for and the buttons have not yet given
    int release_ticks; // by which it will be late in letting go
};

void race_bot_init(struct race_bot *bot, enum skill skill, uint64_t seed);
struct pad race_bot_play(struct race_bot *bot, const struct race *race, int player);
