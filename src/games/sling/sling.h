// Sling: birds are shot at tin robots in forts of wood, glass and stone.
#pragma once

#include "games/sling/view/effects.h"

// The state that `sling_game` creates.
struct sling_state {
    struct sling_rules rules;
    struct sling_effects effects;
};

extern const struct game sling_game;
