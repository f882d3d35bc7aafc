// Asks less of a board that cannot draw frames in time: first no high refresh rate, then a smaller
// and smaller canvas. Zeroed, it sets no limit. It never lifts a limit, since a screen that keeps
// changing its mode or size is worse than a slightly slow or soft one.
#pragma once

#include "base/time.h"

struct dynamic_resolution {
    bool no_high_refresh;
    int short_side;     // the most pixels across the canvas's shorter side, or zero for no limit
    nanos window, slow; // the refreshes that frames were drawn for, and those of the slow ones
    bool too_slow;
};

// Records the processor time that a frame took, on a display that refreshes every `period`.
// `high_refresh` says that it could fall back to a mode of about 60 Hz.
void dynamic_resolution_record(struct dynamic_resolution *resolution, nanos cost, nanos period,
                               bool high_refresh);

// If frames have been too slow, rules out the high refresh rate, or else lowers the limit below a
// canvas of that size. Call it between plays.
void dynamic_resolution_update(struct dynamic_resolution *resolution, int width, int height,
                               bool high_refresh);
