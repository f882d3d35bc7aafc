// Chooses the moment for a bird's next tap, by imagining the flight after each that it could pick.
#pragma once

#include "games/flap/rules/rules.h"

enum { TOWERS_SEEN_MAX = 4 };

// All that the one who plans knows.
struct flap_observation {
    enum flap_tap tap;
    struct flap_motion motion;
    int hover_ticks;
    int cooldown; // before which no tap can come
    struct flap_tower towers[TOWERS_SEEN_MAX];
    int count;
};

// Returns the ticks to wait that leave most room, if the taps after it follow by habit. An expert
// also makes sure of a way on, which habit alone may not find.
int flap_plan_wait(const struct flap_observation *seen, enum skill skill);
