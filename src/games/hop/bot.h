// Hop's bot. It times each jump to peak just before the next cliff: at the height of the crystals
// there, or halfway up to a saw. If it is going to fall short, it flaps (fires the jet).
#pragma once

#include "games/hop/rules/rules.h"
#include "games/kit/reflexes.h"

struct hop_bot {
    struct reflexes reflexes;
    int hold_ticks; // left of the present press
};

// Returns the player's button on the coming tick.
struct hop_button hop_bot_play(struct hop_bot *bot, const struct hop_rules *rules, int player);
