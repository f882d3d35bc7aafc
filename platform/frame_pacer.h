// Decides when to start a frame so that it is ready just before vblank, and how many ticks it
// runs. It reads no clock, so tests can drive it with any display.
//
// Each frame: `pacer_plan`, sleep until its start, `pacer_begin`. If the frame is shown, then
// `pacer_submitted`, and `pacer_presented` when its flip is done. If no flips are reported it
// keeps time by itself.
#pragma once

#include "base/time.h"

enum { PACER_COSTS_KEPT = 256 };

struct pacer {
    nanos period;
    nanos vblank;      // the time of a past vblank; the others are whole periods from it
    nanos target;      // the vblank that the last frame was begun for
    nanos ahead;       // how far past `target` the last tick reached
    nanos margin;      // what the driver needs between a commit and its vblank
    nanos safe_margin; // a little more than the margin that last missed
    bool avoid_misses; // set by the caller: the margin then stays at least `safe_margin`
    nanos costs[PACER_COSTS_KEPT];
    int next_cost;
};

struct frame_plan {
    nanos start, vblank;
};

struct frame_steps {
    int ticks;
    float blend; // for interpolation: 0 shows the tick before the last, 1 the last
};

// Starts afresh, for a display that refreshes every `period`.
void pacer_init(struct pacer *pacer, nanos period, nanos now);

// Returns the next vblank to aim for, and when to read input and start on it: the latest safe
// moment if `late`, or else as soon as the vblank before has passed.
struct frame_plan pacer_plan(const struct pacer *pacer, nanos now, bool late);

// Returns the ticks that the planned frame must run to keep the game's speed. Time lost in a stall
// is not made up.
struct frame_steps pacer_begin(struct pacer *pacer, struct frame_plan plan);

// Records that the planned frame was handed to the display at `now`.
void pacer_submitted(struct pacer *pacer, struct frame_plan plan, nanos now);

// Records that a frame handed over at `submitted` reached the screen at `vblank`. Returns whether
// that was later than planned.
bool pacer_presented(struct pacer *pacer, struct frame_plan plan, nanos submitted, nanos vblank);
