// Builds a Sling level from a Tiled map, and checks that its fort (all its pieces) stands. The
// origin is the foot of the sling, so the ground is at y = 0 and the fort is to the right and
// above.
#pragma once

#include "games/kit/level_set.h"
#include "games/sling/rules/aim.h"
#include "games/sling/rules/pieces.h"

enum { SLING_PIECES_MAX = 80, SLING_BIRDS_MAX = 5, SLING_STARS_MAX = 3, SLING_SOLUTIONS = 2 };

// The field is the area that a wide screen shows. The plot is the part where pieces may be.
#define SLING_FIELD ((struct rect){-352, -940, 1920, 1080})
#define SLING_PLOT ((struct rect){288, -800, 1264, 800})

enum sling_sky { SKY_DAY, SKY_DUSK, SKY_NIGHT, SKY_COUNT };

struct sling_placement {
    const struct sling_piece *piece;
    vec2 at, size;
    float angle;
};

struct sling_shot {
    struct sling_aim aim;
    int dash_tick; // of its flight, or zero for no dash
};

// Shots that win a level, for the demo. A map may give none.
struct sling_solution {
    struct sling_shot shots[SLING_BIRDS_MAX];
    int count;
};

struct sling_level {
    enum trig trig; // with which it was built, and is played
    struct sling_placement placements[SLING_PIECES_MAX];
    int placement_count;
    struct rect fort; // around them all
    enum sling_bird birds[SLING_BIRDS_MAX];
    int bird_count;
    int par; // a win with no more birds than this earns three stars
    struct sling_solution solutions[SLING_SOLUTIONS];
    enum sling_sky sky;
};

// Builds a `struct sling_level` from each of the pack's maps.
extern const struct level_builder sling_level_builder;

// Returns the stars for a win that took that many birds.
int sling_level_stars(const struct sling_level *level, int birds);

// Returns the name of the map property that holds a solution.
const char *sling_solution_property(int index);

const char *sling_sky_name(enum sling_sky sky);
