// Hop's ground: a row of columns, each a tile wide, with their saws and crystals. Columns are
// numbered from 0, and only the latest are kept, in a ring buffer.
//
// The generator adds a column at a time. It plans each flat stretch around an ideal run at the
// speed that the scroll will have by then: room to land, perhaps a saw to stay under, then room to
// take off. So every stretch can be passed, and the crystals mark that ideal run.
#pragma once

#include "base/rng.h"
#include "games/game.h"

enum {
    HOP_TILE = 16,
    HOP_TENTHS = 10, // to a unit
    HOP_COLUMNS_KEPT = 128,
    HOP_HIGHEST_LEVEL = 6,
    HOP_GOPHER_SIZE = 2 * HOP_TILE,
    HOP_START_X = 16 * HOP_TILE, // leaves ground behind the start for a wide screen
};

// Heights are in units from the bottom of the world.
struct hop_column {
    uint8_t level;   // in tiles
    uint8_t wobble;  // the height of a small bump on top, in units
    uint8_t taken;   // a bit for each player who has the crystal
    int16_t saw;     // the height from which up all is deadly, or 0
    int16_t crystal; // the height of its centre, or 0
};

struct hop_course {
    int count; // of all the columns that there have been
    struct hop_column columns[HOP_COLUMNS_KEPT];
};

// Returns a course drawn as text, a character a column: a digit is its level, and a 'v' is as the
// one before with a saw low over it. The last goes on to fill the course.
struct hop_course hop_course_from_text(const char *text);

// Returns a column's index in the ring buffer.
static inline int hop_course_slot(const struct hop_course *course, int number)
{
    assert(number >= MAX(course->count - HOP_COLUMNS_KEPT, 0) && number < course->count);
    return number % HOP_COLUMNS_KEPT;
}

static inline const struct hop_column *hop_course_column(const struct hop_course *course,
                                                         int number)
{
    return &course->columns[hop_course_slot(course, number)];
}

// Returns the height of a column's ground, in tenths.
static inline int hop_column_ground(const struct hop_column *column)
{
    return (column->level * HOP_TILE + column->wobble) * HOP_TENTHS;
}

enum { HOP_COLUMNS_A_CHANGE = 5 };

// The ideal jump up a cliff.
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
    int airborne;           // the height that the ideal run is falling from, in units
    int flat_excess;        // columns beyond the wanted average between changes of height
};

struct hop_generator hop_generator_make(enum difficulty difficulty, uint64_t seed);

// Adds the next column, which will reach the gophers at up to `speed` units a tick.
void hop_generator_extend(struct hop_generator *generator, struct hop_course *course, float speed);
