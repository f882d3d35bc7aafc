// What helps a player to shoot: the gauge, a line of advice, the hand that shows the pull, and
// whose turn it is.
#pragma once

#include "games/sling/rules/rules.h"

void sling_coach_draw(const struct sling_rules *rules, const struct stage *stage,
                      const struct view *world);
