// What this cabinet offers: its games, and the rules that the settings give them.
#pragma once

#include "cabinet/scene.h"

struct offer {
    const struct game *games[MAX_GAMES];
    int count;         // never zero
    bool out_of_order; // none of them has a good level, so only their titles can be shown
};

// Leaves out each game that is known to have no good level. The title does not wait for the maps,
// so that may not be known yet.
struct offer offer_games(const struct cabinet *cabinet);

// Waits for the maps, and says whether any game can be played. Call it before using a level.
bool offer_check(const struct cabinet *cabinet);

// Returns a setup for one player, with no seed.
struct game_setup offer_setup(const struct cabinet *cabinet, const struct game *game, int level);

// Returns a play by the bot, on a level picked at random.
struct play *offer_demo(struct cabinet *cabinet, const struct game *game);

// Returns the table for scores made with that setup.
struct table_key offer_table(const struct cabinet *cabinet, const struct game *game,
                             const struct game_setup *setup);

// Puts a table's rules into words, as "Normal, Lives: 3".
struct text offer_table_words(const struct cabinet *cabinet, const struct table_key *key);

// Returns the top score in that table, or zero.
int offer_best(const struct cabinet *cabinet, const struct game *game,
               const struct game_setup *setup);

// Returns the name of something in a game's pack: "flap/logo".
struct text offer_asset(const struct game *game, const char *name);

// Returns the name of a game's music, which lasts as long as the theme.
const char *offer_music(const struct cabinet *cabinet, const struct game *game);
