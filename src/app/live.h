// The arcade played by people, in real time: what the frame loops on KMS and in a window share.
#pragma once

#include "app/app.h"
#include "types/device_event.h"

// What the arcade is being shown on. Its size is zero while there is no picture.
struct live_screen {
    int width, height;
    enum rotation orientation; // of the panel itself
    int overscan;
    const char *connector; // the kernel's name for it
    bool lit;              // its mode is set, and it is not in standby
};

struct live {
    struct app *app;
    struct audio *audio;
    bool on_desktop;
    struct live_screen screen;
    enum rotation rotation;
    struct machine_status status;
    nanos unanswered_press; // the time of the first since the last tick, or zero
};

// Returns false after logging why it cannot run.
bool live_init(struct live *live, const struct options *options, bool on_desktop);
void live_finish(struct live *live);

// Call it at the start of each frame, before passing on events.
void live_begin_frame(struct live *live, struct live_screen screen);

// An `event_sink`, with the `live` as its context.
void live_event(void *context, const struct device_event *event);

// Runs ticks, stopping at a request to exit. Returns the time of the first press that they took,
// or zero.
nanos live_run(struct live *live, int ticks);

// As `app_draw`, for this frame's screen.
bool live_draw(struct live *live, float blend);

// Call it at the end of each frame. Sound starts only then, so that the title does not wait for it.
void live_end_frame(struct live *live);

// Call it before a mode set or standby, with the `live` as its context: a Pi's HDMI sound outlives
// neither. That sound starts again at the end of a frame whose screen is lit.
void live_release_screen(void *context);
