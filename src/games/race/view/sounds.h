// What a tick of a race sounds like, as heard from the players' rovers.
#pragma once

#include "games/race/rules/rules.h"

void race_sounds(const struct race *race, struct cues *cues);
