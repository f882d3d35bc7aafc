// The AI driver, used by the rivals, by one-button players and by the bot. It steers for a point
// ahead on the racing line, in a lane that avoids rovers and oil and seeks power-ups. It slows for
// bends, and reverses when blocked. A lane is an offset to the right of the line.
#pragma once

#include "games/race/rules/rover.h"

struct race;

struct autopilot {
    float cornering; // the share of a bend's top speed that it takes it at
    float preferred_lane;
    bool pushy; // it nudges a rover in its way, where others hang back
    float lane;
    int blocked_ticks, reversing_ticks;
};

struct rover_controls autopilot_drive(struct autopilot *autopilot, const struct race *race,
                                      int index);

// Returns the speed that the road allows a racer, going by the line a moment ahead of it.
float autopilot_safe_speed(const struct race *race, int index, float seconds_ahead);
