// A player of Hop. It jumps so as to stop rising just before the next cliff: as high as the
// crystals there, or halfway up to a saw. If it sees that it will fall short, it flaps. The expert
// tires in the end.
#pragma once

#include "games/hop/rules/rules.h"
#include "games/kit/reflexes.h"

struct hop_bot {
    struct reflexes reflexes;
    int hold_ticks; // left of the present press
};

struct hop_bot hop_bot_make(enum skill skill, uint64_t seed);

// Returns the player's button on the coming tick.
struct hop_button hop_bot_play(struct hop_bot *bot, const struct hop_rules *rules, int player);
