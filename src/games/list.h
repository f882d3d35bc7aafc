// The games, in the order that attract mode shows them.
#pragma once

#include "base/text.h"
#include "games/game.h"

enum { MAX_GAMES = 8, ALL_GAMES = (1 << MAX_GAMES) - 1 };

int games_count(void);
const struct game *games_at(int index);
int games_index(const struct game *game);

// Returns the game of that name in any letter case, or NULL.
const struct game *games_find(const char *name);

// Returns a set of games, with a bit for each one's index, as "flap, hop".
struct text games_names(unsigned set);

// Reads "all" or a list of names as such a set.
bool games_parse_set(const char *list, unsigned *set, struct error *error);
