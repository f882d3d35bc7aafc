// Lowers a limit on the canvas's size when the board cannot draw frames in time. Zeroed, it sets no
// limit. It never raises the limit, since a picture that keeps changing size is worse than a
// slightly soft one.
#pragma once

#include "base/time.h"

struct dynamic_resolution {
    int short_side; // the most pixels across the canvas's shorter side, or zero for no limit
    int frames, slow_frames;
    bool too_slow;
};

// Records the processor time that a frame took, on a display that refreshes every `period`.
void dynamic_resolution_record(struct dynamic_resolution *resolution, nanos cost, nanos period);

// Lowers the limit below a canvas of that size if frames have been too slow. Call it between plays.
void dynamic_resolution_update(struct dynamic_resolution *resolution, int width, int height);
