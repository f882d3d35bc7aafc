// Driving with one button. The rover steers itself, and the skill is in the timing: hold on the
// straights, and let go for each bend. Let go, it glides through and charges a turbo, which the
// press on the way out sets off. Held, it scrubs its tyres and slows.
#pragma once

#include "games/race/rules/rover.h"

struct race;

enum { ONE_BUTTON_CHARGED_TICKS = TICKS_FROM_MS(250) }; // of gliding that earn a turbo

// It stays zeroed for any other driver, and in a replay from before bends mattered.
struct one_button {
    bool in_bend, scrubbing;
    int charge_ticks;
};

// Call it first at each tick. Returns whether a turbo has just been set off.
bool one_button_follow_bends(struct race *race, int player, bool held);

struct rover_controls one_button_drive(struct race *race, int player, bool held);

// Returns the share of its top speed that the rover has now.
float one_button_pace(const struct one_button *driver);
