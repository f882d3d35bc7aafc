// The whole product short of its devices: settings, theme, store, cabinet, renderer and mixer,
// joined up. KMS, the desktop window and `render` each drive one, so all three run the same code.
// Every function belongs to the frame thread, except `arcade_mix`.
#pragma once

#include "app/options.h"
#include "base/log_event.h"
#include "base/machine.h"
#include "base/pixel.h"
#include "settings/settings.h"

struct arcade;
struct cabinet;
struct controls;
struct media;

enum arcade_pace {
    ARCADE_LIVE,    // never waits for a worker
    ARCADE_OFFLINE, // waits for its workers at every tick, so that a run repeats exactly
};

// Returns NULL after logging why it cannot run.
struct arcade *arcade_create(const struct options *options, enum arcade_pace pace);

// Returns false if the event log could not all be written.
bool arcade_destroy(struct arcade *arcade);

// The settings in force. The service menu can change them at any tick.
const struct settings *arcade_settings(const struct arcade *arcade);

// Waits for what was chosen in the menu to come from the store, but only briefly.
void arcade_await_settings(struct arcade *arcade);

// Where raw events go. The cabinet keeps its bindings and calibration in step with the store.
struct controls *arcade_controls(struct arcade *arcade);

struct cabinet *arcade_cabinet(struct arcade *arcade);
struct media *arcade_media(struct arcade *arcade);

// Runs one sixtieth of a second.
void arcade_tick(struct arcade *arcade, const struct panel *panel,
                 const struct machine_status *status);

// Draws the cabinet, `blend` of the way from the tick before to the last, for a panel of that many
// pixels. Returns false if the picture is the one painted last, which then need not be painted.
bool arcade_draw(struct arcade *arcade, int width, int height, enum rotation rotation, float blend);

// Paints what was drawn, as `renderer_paint` does, and returns `renderer_painted`.
struct box arcade_paint(struct arcade *arcade, const struct surface *target, int age);

// Fills `frames` of 48 kHz stereo. It is the audio thread's callback, and `arcade` its context.
void arcade_mix(void *arcade, int16_t *samples, int frames);

// Says whether people are playing, so that the picture should be left alone.
bool arcade_in_play(const struct arcade *arcade);

// Says whether it is within the sleep hours and untouched. The picture is then black.
bool arcade_wants_screen_off(const struct arcade *arcade);

struct lamps arcade_lamps(const struct arcade *arcade);
enum exit_request arcade_exit_request(const struct arcade *arcade);

// Returns, once, the seconds since 1970 that the machine's clock should be set to, or zero.
int64_t arcade_take_clock_request(struct arcade *arcade);

void arcade_log(struct arcade *arcade, struct log_event event);
