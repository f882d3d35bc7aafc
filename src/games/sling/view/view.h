// Draws a play. A wide screen shows the whole field. A tall one would show it too small, so it
// follows the shot closely and keeps the whole field on a monitor above.
#pragma once

#include "games/sling/view/effects.h"

void sling_view_draw(const struct sling_rules *rules, const struct sling_effects *effects,
                     const struct stage *stage);
