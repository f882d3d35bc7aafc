// Lays out the course, a column at a time. It plans one level stretch after another around a good
// run at the speed that each will arrive with: room to land, then perhaps a saw to stay under,
// then room to take off. So every stretch can be passed, and the crystals lie along that run.
#pragma once

#include "base/rng.h"
#include "games/game.h"
#include "games/hop/rules/course.h"

enum { HOP_COLUMNS_A_CHANGE = 5 };

// A good jump up a cliff.
struct hop_arc {
    int cliff;   // the first column on top
    int base;    // the height that it starts from, in units
    int hold;    // ticks
    int saw;     // the height of the saw just past the edge, or 0
    float speed; // of the scroll
};

struct hop_stretch {
    int level;
    int start, end; // columns
    int saw_column, saw;
};

struct hop_generator {
    enum difficulty difficulty;
    struct rng rng;
    struct hop_stretch stretch;
    int next_level;
    struct hop_arc arcs[2]; // the one before the last, and the last
    int airborne;           // the height from which a good run may still be falling, in units
    int flat_excess;        // in columns: positive when the ground has been too level
};

struct hop_generator hop_generator_make(enum difficulty difficulty, uint64_t seed);

// Adds the next column, which will reach the gophers at up to `speed` units a tick.
void hop_generator_extend(struct hop_generator *generator, struct hop_course *course, float speed);
