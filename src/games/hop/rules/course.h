// The ground, as a row of columns a tile wide. They are numbered from 0, and only the latest are
// kept.
#pragma once

#include "base/common.h"
#include "games/hop/rules/jump.h"

enum {
    HOP_COLUMNS_KEPT = 128,
    HOP_HIGHEST_LEVEL = 6,
    HOP_GOPHER_SIZE = 2 * HOP_TILE,
    HOP_START_X = 16 * HOP_TILE, // leaves ground behind the start for a wide screen
};

// Heights are in units from the bottom of the world.
struct hop_column {
    uint8_t level;   // in tiles
    uint8_t wobble;  // on top of that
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

void hop_course_add(struct hop_course *course, struct hop_column column);

// Returns where in `columns` one that is still kept lies.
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
