// Which score table a play belongs in. There is one for each game and set of rules.
#pragma once

#include "cabinet/scene.h"

// Returns the table for scores made with that setup.
struct table_key score_key_for(const struct cabinet *cabinet, const struct game *game,
                               const struct game_setup *setup);

// Puts a table's rules into words, as "Normal, Lives: 3".
struct text score_key_words(const struct cabinet *cabinet, const struct table_key *key);

// Returns the top score in that table, or zero.
int score_key_best(const struct cabinet *cabinet, const struct game *game,
                   const struct game_setup *setup);
