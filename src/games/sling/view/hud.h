// Draws what lies over the level: scores, the clock, stars, the aiming gauge and hints, and the
// shutter that hides a change of level.
#pragma once

#include "games/sling/view/effects.h"

// Banners stay below `overview_bottom`, in screen units, which is 0 where there is no overview.
void sling_hud_draw(const struct sling_rules *rules, const struct sling_effects *effects,
                    const struct stage *stage, const struct view *world, float overview_bottom);
