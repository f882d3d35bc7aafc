// What is written over a play: scores, the clock, stars, the coach, and the shutter that hides a
// change of level.
#pragma once

#include "games/sling/effects.h"

// Banners keep below `monitor_foot`, in screen units, which is 0 where there is no monitor.
void sling_overlay_draw(const struct sling_rules *rules, const struct sling_effects *effects,
                        const struct stage *stage, const struct view *world, float monitor_foot);
