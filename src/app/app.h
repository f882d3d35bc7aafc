// The whole program but its display and input devices: settings, theme, store, cabinet, renderer
// and mixer, wired together. The loops in app/loops each drive one, so all run the same code.
//
// A frame in real time, on KMS or in a window:
//
//   app_begin_frame                says what the picture is shown on
//   app_event                      for each input event that has come
//   app_run                        turns those into input, and runs the ticks that are due
//   app_draw, app_paint            record the picture, then turn it into pixels
//   app_end_frame                  keeps the sound output open
//
// A loop with no devices calls `app_tick` with input of its own, then draws and mixes if it likes.
// Everything here belongs to the frame thread, except `app_mix`.
#pragma once

#include "app/assets.h"
#include "app/cli/options.h"
#include "app/machine_inventory.h"
#include "app/parallel_paint.h"
#include "cabinet/cabinet.h"
#include "platform/frame_pacer.h"
#include "types/device_event.h"

enum app_pace {
    APP_LIVE,    // never waits for another thread, and loads the assets in the background
    APP_OFFLINE, // waits for the store at each tick, so that a run repeats. The caller must call
                 // `assets_load`.
};

struct app_display {
    int width, height;         // zero while there is no picture
    enum rotation orientation; // how the screen is mounted, before the setting's rotation
    int overscan;
    const char *connector; // the kernel's name for it
    bool lit;              // it has a mode, and is not in standby
    bool is_window;        // so sound goes through the desktop too
};

struct app {
    enum app_pace pace;
    struct options options;
    struct config config;
    struct assets assets;
    struct text theme_dir; // the setting that they were loaded for
    bool reload_due;
    struct machine_inventory inventory;
    struct problems controls_problems;
    struct controls *controls;
    struct ledger *ledger;
    struct store_thread *store;
    struct link_thread *link;
    struct stick_thread *stick;
    struct cabinet *cabinet;
    struct event_log *events;
    struct parallel_paint parallel_paint;

    const struct settings *settings;         // in force; the service menu changes them in place
    const struct cabinet_requests *requests; // of the last tick
    int64_t set_clock; // seconds since 1970 for the machine's clock, or zero. It is kept until the
                       // loop clears it, since a frame can run several ticks.
    struct text set_time_zone; // likewise
    int64_t tick;              // counted from 1

    // Only in real time.
    struct machine_status status; // the loop adds what it knows of its devices
    struct app_display display;
    enum rotation rotation; // the setting and the display's orientation together
    int ticks_due;          // between frames, 1 if the picture shows a predicted tick, or else 0
    nanos first_press;      // during a play, that no picture has answered yet; or zero
    struct audio *audio;
};

// The options' strings must outlive it. Returns NULL after logging why it cannot run.
struct app *app_create(const struct options *options, enum app_pace pace);

// Returns false if the event log could not all be written.
bool app_destroy(struct app *app);

// Waits, for a quarter of a second at most, for the store to give the settings chosen in the menu.
void app_await_settings(struct app *app);

// Has the settings file, the last import and the themes read again, at the first tick at which
// nobody is playing. The service menu stays on its page. A change of theme.dir does this by itself.
void app_reload(struct app *app);

// Runs one sixtieth of a second.
void app_tick(struct app *app, const struct input_frame *input,
              const struct machine_status *status);

// Draws the cabinet for a display of that many pixels, `blend` of the way from the tick before to
// the last. Returns false if the picture is the one painted last, which then need not be painted.
bool app_draw(struct app *app, int width, int height, enum rotation rotation, float blend);

// Paints what was drawn, and returns the box around what changed. `age` is the buffer age: how many
// paints ago the target was last painted, or 0 if its contents are unknown.
struct box app_paint(struct app *app, const struct surface *target, int age);

// Fills `frames` of 48 kHz stereo. It is the audio thread's callback, and `app` its context.
void app_mix(void *app, int16_t *samples, int frames);

// Adds an event of the loop's own to the event log.
void app_log(struct app *app, struct log_event event);

void app_begin_frame(struct app *app, struct app_display display);

// An `event_sink`, with the app as its context.
void app_event(void *context, const struct device_event *event);

// Runs the ticks that are due, but only predicts the last if it is still in progress and the
// cabinet can. Stops early at a request to exit. For measuring latency, it returns the time of the
// first press in a play that this frame is the first to answer, or zero.
nanos app_run(struct app *app, struct frame_steps steps);

// Opens or reopens the sound output. It comes last so that the first picture does not wait for it.
void app_end_frame(struct app *app);

// Call it, with the app as its context, before a mode set or standby: a Pi's HDMI sound survives
// neither. The sound opens again at the end of a frame whose display is lit.
void app_release_hdmi(void *context);
