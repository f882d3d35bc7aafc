// The state that `race_game` creates: the rules, the effects, and the laps recorded for the ghost.
#pragma once

#include "games/race/view/effects.h"

struct race_state {
    struct race race;
    struct race_effects effects;
    struct level_info level;
    unsigned held[RACE_PLAYERS_MAX];      // buttons, to light the ones on the screen
    struct record laps[RACE_PLAYERS_MAX]; // being recorded
    struct record best_lap;               // of any player; its value is zero until there is one
};
