// Holds every game's levels. A game's are loaded on first use, by whichever thread asks, so the
// asset loader can read them in the background while the title screen shows.
#pragma once

#include "games/game.h"

struct level_cache;

struct level_cache *level_cache_create(const struct theme *theme);
void level_cache_destroy(struct level_cache *level_cache);

// Returns NULL for a game that has no levels.
const void *level_cache_levels(struct level_cache *level_cache, const struct game *game);

// Returns 1 for a game that has no levels, and 0 for one whose maps are all wrong.
int level_cache_level_count(struct level_cache *level_cache, const struct game *game);

// Says whether a game's maps have been read and are all wrong. It never waits for them.
bool level_cache_is_known_empty(struct level_cache *level_cache, const struct game *game);

// For a game that has no levels, the names are empty.
struct level_info level_cache_level(struct level_cache *level_cache, const struct game *game,
                                    int level);

// Loads what is left, and returns what was wrong with any of the maps.
const struct problems *level_cache_load_all(struct level_cache *level_cache);
