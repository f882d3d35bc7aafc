// How far round the track a rover has honestly come. It moves from one segment of the line only
// to the next or the one before. A rover that turns up in any other has taken a short cut: its
// progress stands still until it comes back, and if it crosses the line instead, its lap restarts.
#pragma once

#include "games/race/track/racing_line.h"

struct progress {
    int segment;             // that it is in, or was in last
    int passed;              // segments in order since the line; negative on the starting grid
    int laps;                // completed
    struct line_place place; // within the segment that `passed` names
    bool short_cut;
    bool wrong_way; // from when the segment number falls until it moves forwards again
};

enum crossing { CROSSING_NONE, CROSSING_START, CROSSING_LAP, CROSSING_SHORT_CUT };

// Starts behind the line.
struct progress progress_start(const struct racing_line *line, vec2 at);

// Follows a move, and says whether it went forwards over the line in a way that starts a lap.
enum crossing progress_follow(struct progress *progress, const struct racing_line *line, vec2 at);

// Notes that the rover was put down at that distance, which is at or before its honest place.
void progress_return(struct progress *progress, const struct racing_line *line, float distance);

// Returns laps and their fraction: 1.5 is halfway round lap two.
float progress_value(const struct progress *progress, const struct racing_line *line);
