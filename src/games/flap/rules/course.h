// The row of towers, which follows from the seed and the difficulty alone. Towers are numbered
// from 0, and only those near the birds are kept. Units are 480 to a screen's height, y down.
#pragma once

#include "base/rng.h"
#include "games/game.h"

enum {
    FLAP_TOWERS_KEPT = 16,
    FLAP_GAP_HIGHEST = 120,
    FLAP_GAP_LOWEST = 300,
    FLAP_GAP_STEP = 20,
    FLAP_START_HEIGHT = 220,
    FLAP_TOWER_REACH = 40, // a bird's centre this near a tower's must be in its gap
};

struct flap_tower {
    float x;
    float centre, half_gap; // where a bird's centre may pass
};

struct flap_course {
    enum difficulty difficulty;
    struct rng rng;
    int first; // the number of the oldest tower kept
    struct flap_tower towers[FLAP_TOWERS_KEPT];
};

struct flap_course flap_course_make(enum difficulty difficulty, uint64_t seed);

// Drops the towers that lie far behind `x`, and adds as many ahead.
void flap_course_advance(struct flap_course *course, float x);

const struct flap_tower *flap_course_tower(const struct flap_course *course, int number);

// Returns the number of the first tower whose centre is beyond `x`.
int flap_course_next(const struct flap_course *course, float x);

// Returns how far a bird's centre is inside the gap: negative in the tower, and INFINITY out of
// its reach.
float flap_tower_clearance(const struct flap_tower *tower, vec2 bird);
