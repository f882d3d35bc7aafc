// The games that this cabinet offers, and the setup that the settings give each.
#pragma once

#include "cabinet/scene.h"

struct enabled_games {
    const struct game *games[MAX_GAMES];
    int count;         // never zero
    bool out_of_order; // none of them has a good level, so only their titles can be shown
};

// Leaves out each game that is known to have no good level. The title does not wait for the maps,
// so that may not be known yet.
struct enabled_games enabled_games_list(const struct cabinet *cabinet);

// Waits for the maps, and says whether any game can be played. Call it before using a level.
bool enabled_games_check(const struct cabinet *cabinet);

// Returns a setup for one player, with the fixed course's seed or none.
struct game_setup enabled_games_setup(const struct cabinet *cabinet, const struct game *game,
                                      int level);

// Returns a play by the bot, on a level picked at random.
struct session *enabled_games_demo(struct cabinet *cabinet, const struct game *game);
