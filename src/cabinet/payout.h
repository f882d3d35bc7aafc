// How many tickets a score wins. Nothing but the score and the operator's settings decides it.
#pragma once

#include "cabinet/cabinet.h"

struct payout {
    int tickets;
    int bonus; // how many of those are for a record
};

// Says whether plays win tickets: they are on, and play is paid or free play is to win them too.
bool payout_applies(const struct settings *settings);

// Returns what the points have earned so far, with the fraction towards the next ticket. It stops
// at the most, but knows neither the least nor the bonus.
float payout_earned(const struct settings *settings, const struct game *game, int64_t points);

// Works out each player's payout for a play that is about to be booked. `best_before` is the best
// score in its table. The first score there beats no record, and nor does a continued one.
void payout_for_play(const struct settings *settings, const struct game *game,
                     const struct play_result *result, int64_t best_before,
                     struct payout payouts[MAX_PLAYERS]);
