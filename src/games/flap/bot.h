// A player of Flap. It plans anew after each tap and whenever it notices a tower. The expert tires
// in the end.
#pragma once

#include "games/flap/rules/rules.h"
#include "games/kit/reflexes.h"

struct flap_bot {
    struct reflexes reflexes;
    int tap_at; // a tick of the play, or 0 with no plan
    int towers_seen;
};

struct flap_bot flap_bot_make(enum skill skill, uint64_t seed);

// Says whether the player taps on the coming tick.
bool flap_bot_taps(struct flap_bot *bot, const struct flap_rules *rules, int player);
