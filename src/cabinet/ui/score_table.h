// A game's best scores, of all time and of today, side by side.
#pragma once

#include "cabinet/scene.h"

// Draws the tables for that setup's rules.
void score_table_draw(const struct cabinet *cabinet, const struct game *game,
                      const struct game_setup *setup, const struct stage *stage);
