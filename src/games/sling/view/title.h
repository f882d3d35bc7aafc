// The pictures that need no play: they are worked out from the stage's time alone.
#pragma once

#include "games/sling/rules/level.h"

void sling_draw_backdrop(const struct stage *stage);
void sling_draw_title(const struct stage *stage);
void sling_draw_how_to(const struct stage *stage, enum control_style style);
