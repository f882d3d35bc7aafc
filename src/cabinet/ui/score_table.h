// A game's best scores, of all time and of today, side by side.
#pragma once

#include "cabinet/scene.h"

// Draws the tables for that setup's rules.
void score_table_draw(const struct cabinet *cabinet, const struct game *game,
                      const struct game_setup *setup, const struct stage *stage);

// Draws one table. `fresh_rows` has a bit for each row that is to stand out as new.
void score_table_draw_one(const struct stage *stage, struct rect area, const char *title,
                          const struct shared_table *table, unsigned fresh_rows);

const char *score_table_title(const struct cabinet *cabinet, enum table_span span);
