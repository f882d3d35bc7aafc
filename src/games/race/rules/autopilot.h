// Drives a rover along the racing line: the rivals', a one-button player's and the bot's. It heads
// for the next point of the line, in a lane of its own choosing that goes round rovers and oil and
// through power-ups; it slows for bends; and it backs out when it is blocked.
#pragma once

#include "games/race/rules/rover.h"

struct race;

struct autopilot {
    float cornering;      // the share of a bend's speed that it dares
    float preferred_lane; // the lane that it likes, as an offset to the right of the line
    bool pushy;           // it nudges a rover in its way, where others hang back
    float lane;
    int blocked_ticks, reversing_ticks;
};

struct rover_controls autopilot_drive(struct autopilot *autopilot, const struct race *race,
                                      int index);

// Returns the speed that the road allows a racer, going by the line a moment ahead of it.
float autopilot_safe_speed(const struct race *race, int index, float seconds_ahead);
