// Flap's bot. After each tap, and whenever a new tower comes into sight, it simulates the flight
// for each possible moment of the next tap and picks the one with the most clearance.
#pragma once

#include "games/flap/rules/rules.h"
#include "games/kit/reflexes.h"

struct flap_bot {
    struct reflexes reflexes;
    int tap_at; // the tick of the planned tap, or 0 with no plan
    int towers_seen;
};

// Says whether the player taps on the coming tick.
bool flap_bot_taps(struct flap_bot *bot, const struct flap_rules *rules, int player);
