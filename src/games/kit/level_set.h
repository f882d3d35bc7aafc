// Loads all of a game's Tiled maps, and has the game's `level_builder` turn each into its own kind
// of level. A map in an owner's theme replaces our map of the same name. A faulty one is reported
// and left out, and ours then stays.
//
// Old replays need each map built again with the C library's trigonometry, and an owner's map also
// as release 0.1 read it. If only that reading builds, the fault is reported and it is played.
#pragma once

#include "base/text.h"
#include "games/game.h"
#include "theme/tiled/tilemap.h"

enum { LEVEL_SET_MAX = 200 };

struct level_builder {
    const char *pack;
    // Returns a level that keeps no pointer into the map, or NULL and the cause.
    void *(*build)(const struct tilemap *map, const struct theme *theme, struct error *error);
    void (*destroy)(void *level);
    // Adds warnings about what Tiled shows of a valid map but the game ignores. May be NULL.
    void (*note)(struct tilemap *map, const struct theme *theme);
};

// Returns the set, sorted by name. A level's title is the word "PACK/level-NAME" if there is one
// and the map is ours, or else the map's property "title", or else its name. The builder and
// the theme must outlive the set.
void *level_set_load(const struct level_builder *builder, const struct theme *theme,
                     struct problems *problems);

// These three fit `struct game_levels` as they are.
void level_set_unload(void *levels);
int level_set_count(const void *levels);
struct level_info level_set_info(const void *levels, int level);

// Returns what the builder built.
const void *level_set_level(const void *levels, int level);

// The same, built in the modes that a session's setup gives.
const void *level_set_level_as(const void *levels, int level, const struct game_setup *setup);

// Returns the next level that exists in those modes, wrapping round after the last.
int level_set_next(const void *levels, int level, const struct game_setup *setup);

// Returns the name under which a game keeps a level's record at a difficulty.
struct text level_set_record_name(const char *pack, struct level_info level,
                                  enum difficulty difficulty);
