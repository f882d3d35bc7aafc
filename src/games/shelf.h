// Every game's levels. A set is loaded when it is first asked for, by whichever thread asks, so the
// loader can fetch them behind the title screen.
#pragma once

#include "games/game.h"

struct shelf;

struct shelf *shelf_create(const struct theme *theme);
void shelf_destroy(struct shelf *shelf);

// Returns NULL for a game that has no levels.
const void *shelf_levels(struct shelf *shelf, const struct game *game);

// Returns 1 for a game that has no levels, and 0 for one whose maps are all wrong.
int shelf_level_count(struct shelf *shelf, const struct game *game);

// Says whether a game's maps have been read and are all wrong. It never waits for them.
bool shelf_is_known_empty(struct shelf *shelf, const struct game *game);

// For a game that has no levels, the names are empty.
struct level_info shelf_level(struct shelf *shelf, const struct game *game, int level);

// Loads what is left, and returns what was wrong with any of the maps.
const struct problems *shelf_load_all(struct shelf *shelf);
