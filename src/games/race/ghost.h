// Records a lap as poses, small enough to store in a `struct record`, and plays it back as a ghost
// car.
#pragma once

#include "games/race/rules/rules.h"
#include "types/record.h"

enum {
    GHOST_HEADER_BYTES = 9, // the map's hash, and the ticks between poses
    GHOST_POSE_BYTES = 5,
    GHOST_POSES_MAX = (RECORD_DATA_MAX - GHOST_HEADER_BYTES) / GHOST_POSE_BYTES,
};

// Returns the lap record of a level at a difficulty, or NULL if there is none or the map has
// changed since. Its value is in ticks.
const struct record *ghost_find(struct records records, struct level_info level,
                                enum difficulty difficulty);

// Starts an empty lap, named for the level and difficulty.
void ghost_begin(struct record *lap, struct level_info level, enum difficulty difficulty);

// Call it on each tick of the lap, from 0. When the record is full, every other pose is dropped.
void ghost_add(struct record *lap, const struct track *track, int tick, struct motion motion);

// Finds where the ghost was that far into its lap. Returns false once the lap is over.
bool ghost_motion(const struct record *lap, const struct track *track, float tick,
                  struct motion *motion);
