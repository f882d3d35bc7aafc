// How a ghost looks in every game that has the stage's: pale, and under its name.
#pragma once

#include "games/game.h"

enum { GHOST_CHARACTER = 6 }; // the white one
#define GHOST_FADE 0.5f

// The ghost's sprite has that `radius` and is centred on `at`, both in `world` units.
void ghost_draw_name(const struct stage *stage, const struct view *world, vec2 at, float radius);
