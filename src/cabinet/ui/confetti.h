// Confetti, for a record or a cup.
#pragma once

#include "games/game.h"

// Draws it over the whole stage, `seconds` after it began to fall from the top.
void confetti_draw(const struct stage *stage, float seconds);
