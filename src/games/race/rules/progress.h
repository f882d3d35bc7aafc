// Counts a rover's laps, and detects short cuts and driving the wrong way. A valid move goes from
// one segment of the racing line to the next or the previous one. Entering any other is a short
// cut: progress stops until the rover comes back, and if it crosses the finish line instead, its
// lap restarts.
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

// Moves the progress to a respawn point, which must not be ahead of it.
void progress_return(struct progress *progress, const struct racing_line *line, float distance);

// Returns laps and their fraction: 1.5 is halfway round lap two.
float progress_value(const struct progress *progress, const struct racing_line *line);
