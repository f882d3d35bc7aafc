// The podium, for a play or a cup. The first three places stand on steps, however many share them,
// and the rest in a row in front. They arrive from the last to the first, by `stage->seconds`.
#pragma once

#include "cabinet/placing.h"
#include "cabinet/scene.h"

enum { PODIUM_WINNER_TICKS = TICKS_FROM_MS(1600) }; // when the winners land

struct podium {
    struct placing placing;
    int scores[MAX_PLAYERS];
    const char *names[MAX_PLAYERS]; // NULL for a player who is known only by number
    const struct game *game;        // whose characters stand on it, or NULL
    const char *prize;              // a sprite for the winners, or NULL
};

// Makes this tick's sounds and log events. `name` is the game's or "cup".
void podium_tick(const struct placing *placing, struct cabinet *cabinet, const char *name);

// Draws it, and `verdict` on a ribbon once the winners have landed.
void podium_draw(const struct podium *podium, const struct stage *stage, const char *verdict);

// Says whether the runner-up has as high a score as the winner.
bool podium_is_on_tiebreak(const struct podium *podium);
