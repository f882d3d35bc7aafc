// The frame loop's interface to KMS, joining the display, the frame pacer and page flips. It says
// when to run a frame and shows it. Ticks keep their rate on a slow, stuck or absent display.
//
//     frame = presenter_wait(presenter, &options);
//     ...read input, run frame.steps.ticks...
//     if (frame.can_paint && (the picture changed || frame.must_paint)) {
//         ...paint into presenter_canvas(presenter, &age)...
//         presenter_show(presenter, painted, pressed);
//     }
#pragma once

#include "base/error.h"
#include "platform/frame_pacer.h"
#include "platform/kms/display.h"

struct presenter_options {
    struct display_config config;
    bool frame_delay; // start each frame as late as is safe
    bool in_play;     // the mode and canvas then stay as they are, and the pacer avoids misses
    bool screen_off;  // put it in standby; it still counts as a picture
};

struct presenter_frame {
    struct frame_steps steps;
    bool can_paint, must_paint;
    bool display_changed; // a mode was set or the picture lost since the frame before
};

// Times are totals. Divide them by the counts for means.
struct presenter_stats {
    int flips, missed, presses;
    nanos frame_time; // from reading input to handing over the frame
    nanos lead;       // from reading input to the vblank that shows it
    nanos press_lag;  // from a press to that vblank
};

struct presenter;

// Returns NULL with the cause. Having no screen is not a failure. `folder` must outlive it.
struct presenter *presenter_create(const char *folder, struct error *error);

// It takes NULL.
void presenter_destroy(struct presenter *presenter);

// The hook is called from `presenter_wait` and `presenter_destroy`.
void presenter_before_change(struct presenter *presenter, struct signal_hook hook);

// Sleeps until it is time to read input and run the next frame.
struct presenter_frame presenter_wait(struct presenter *presenter,
                                      const struct presenter_options *options);

// Returns where to paint this frame, and its `age` as `renderer_paint` wants it.
struct surface presenter_canvas(struct presenter *presenter, int *age);

// Shows the canvas, of which no more than `painted` was written. `pressed` is when a button was
// pressed that this frame answers, or zero.
void presenter_show(struct presenter *presenter, struct box painted, nanos pressed);

const struct display *presenter_display(const struct presenter *presenter);

// Returns the statistics since the last call.
struct presenter_stats presenter_take_stats(struct presenter *presenter);
