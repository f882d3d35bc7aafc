// A fixed course: every play has the same seed, so that a contest is fair. It is the hub's, or else
// the setting game.course. Each course has its own score tables, and pays no record bonus.
#pragma once

#include "cabinet/scene.h"

// Returns the seed that plays have now, or zero if each gets a random one.
uint64_t course_seed(const struct cabinet *cabinet);

// Returns the number of the fixed course that a play is on, or zero.
int course_of(const struct game_setup *setup);
