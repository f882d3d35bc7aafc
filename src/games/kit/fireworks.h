// Fireworks in a player's colour. They have no state: each follows from its age.
#pragma once

#include "games/game.h"

#define FIREWORK_RISE_SECONDS 0.4f
#define FIREWORK_SECONDS 1.2f

// Draws one that left the bottom of the stage `age` seconds ago, `across` of the way from its left.
// The seed chooses where it bursts.
void firework_draw(const struct stage *stage, int character, float across, int seed, float age);
