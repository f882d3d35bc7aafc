// The whole product short of its devices: settings, theme, store, cabinet, renderer and mixer,
// joined up. KMS, the desktop window and `render` each drive one, so all three run the same code.
// Every function belongs to the frame thread, except `app_mix`.
#pragma once

#include "app/cli/options.h"
#include "base/pixel.h"
#include "settings/settings.h"
#include "types/log_event.h"
#include "types/machine.h"

struct app;
struct cabinet;
struct controls;
struct assets;

enum app_pace {
    APP_LIVE,    // never waits for a worker
    APP_OFFLINE, // waits for its workers at every tick, so that a run repeats exactly
};

// Returns NULL after logging why it cannot run.
struct app *app_create(const struct options *options, enum app_pace pace);

// Returns false if the event log could not all be written.
bool app_destroy(struct app *app);

// The settings in force. The service menu can change them at any tick.
const struct settings *app_settings(const struct app *app);

// Waits for what was chosen in the menu to come from the store, but only briefly.
void app_await_settings(struct app *app);

// Where raw events go. The cabinet keeps its bindings and calibration in step with the store.
struct controls *app_controls(struct app *app);

struct cabinet *app_cabinet(struct app *app);
struct assets *app_assets(struct app *app);

// Runs one sixtieth of a second.
void app_tick(struct app *app, const struct input_frame *input,
              const struct machine_status *status);

// Draws the cabinet, `blend` of the way from the tick before to the last, for a panel of that many
// pixels. Returns false if the picture is the one painted last, which then need not be painted.
bool app_draw(struct app *app, int width, int height, enum rotation rotation, float blend);

// Paints what was drawn, as `renderer_paint` does, and returns `renderer_painted`.
struct box app_paint(struct app *app, const struct surface *target, int age);

// Fills `frames` of 48 kHz stereo. It is the audio thread's callback, and `app` its context.
void app_mix(void *app, int16_t *samples, int frames);

// Says whether people are playing, so that the picture should be left alone.
bool app_in_play(const struct app *app);

// Says whether it is within the sleep hours and untouched. The picture is then black.
bool app_wants_screen_off(const struct app *app);

struct lamps app_lamps(const struct app *app);
enum exit_request app_exit_request(const struct app *app);

// Returns, once, the seconds since 1970 that the machine's clock should be set to, or zero.
int64_t app_take_clock_request(struct app *app);

void app_log(struct app *app, struct log_event event);
