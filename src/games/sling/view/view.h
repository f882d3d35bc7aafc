// Sling's drawing functions. Each fills the stage. A wide screen shows the whole field. On a tall
// one that would be too small, so the camera zooms in and an inset overview shows the whole field.
#pragma once

#include "games/sling/view/effects.h"

void sling_draw_game(const struct sling_rules *rules, const struct sling_effects *effects,
                     const struct stage *stage);
void sling_draw_backdrop(const struct stage *stage);
void sling_draw_title(const struct stage *stage);
void sling_draw_how_to(const struct stage *stage, enum control_style style);

// Draws the level picker's card: a level's fort, and the stars won on it.
void sling_draw_card(const struct sling_level *level, int stars, const struct stage *stage);
