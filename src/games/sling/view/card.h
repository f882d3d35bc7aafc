// A level as the picker shows it.
#pragma once

#include "games/sling/rules/level.h"

// A level's fort, with the stars that it has been won with.
void sling_draw_card(const struct sling_level *level, int stars, const struct stage *stage);
