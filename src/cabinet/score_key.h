// Which score table a play belongs in. There is one for each game, set of rules and map.
#pragma once

#include "cabinet/scene.h"

// Returns the table for scores made with that setup.
struct table_key score_key_for(const struct cabinet *cabinet, const struct game *game,
                               const struct game_setup *setup);

// Release 0.1.0 did not record which code and maps a score was made with. This takes its tables
// for those of the present ones, and is called when the books have been read.
void score_key_adopt_old_tables(struct cabinet *cabinet);

// Puts a table's rules into words, as "Normal, Lives: 3".
struct text score_key_words(const struct cabinet *cabinet, const struct table_key *key);

const char *score_key_level_title(const struct cabinet *cabinet, const struct table_key *key);

// Returns the top score in that table, or zero.
int score_key_best(const struct cabinet *cabinet, const struct game *game,
                   const struct game_setup *setup);
