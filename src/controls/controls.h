// Makes a control panel out of raw events. Each device gets a map from its keys and axes to
// actions: a profile's, or else a guess, with the operator's bindings on top. Touches are turned to
// fit the picture, and coin pulses are counted. It touches no device and reads no clock.
//
// Each frame: `controls_event` for all that has happened, then `controls_tick` for each tick.
// What the service menu needs besides is in controls/setup.h.
#pragma once

#include "base/error.h"
#include "base/pixel.h"
#include "types/device_event.h"
#include "types/machine.h"
#include "types/store_state.h"

// In the order of the setting controls.style.
enum buttons_play_as { PLAY_AS_AUTO, PLAY_AS_BUTTON, PLAY_AS_STICK };

struct controls_options {
    enum rotation rotation; // of the picture on the panel, the panel's own orientation included
    int overscan;           // per cent of the panel left black at each edge
    int touch_mounting;     // the setting: quarter turns, plus four if mirrored
    enum buttons_play_as play_as;
};

struct device_summary {
    struct text name;
    struct text where;  // its node, ids and port
    struct text use;    // as "Gamepad, player 2" or "Touch, calibrated"
    struct text advice; // what its owner should do or know, or empty
    bool unknown;       // it plays on a guessed map
    bool unusable;
};

struct controls;

// Reads the profiles in SHARE/profiles. A wrong line is left out and added to `problems`.
struct controls *controls_create(const char *share, struct problems *problems);
void controls_destroy(struct controls *controls);

// Takes what the store kept: the last `controls_saved` (or ""), and for each chute the stamp that
// was booked with its last coins (0 for none, or -1 if the books no longer know). Call it at each
// change of `state`. Keys wait for the first call, and coins for STORE_OVERDUE or later.
void controls_restore(struct controls *controls, enum store_state state, const char *saved,
                      const int64_t pulse_times[COIN_CHUTES]);

// Returns what is to be remembered, as text, if it has changed since the last call, or else
// NULL. The text lasts until the next call.
const char *controls_saved(struct controls *controls);

// It is cheap enough for every frame.
void controls_configure(struct controls *controls, struct controls_options options);

// An `event_sink`, with the controls as its context.
void controls_event(void *context, const struct device_event *event);

// Returns what has happened since the last tick.
struct input_frame controls_tick(struct controls *controls, nanos now);

// Names the latest pulse that a tick has returned for this chute. Stored in the transaction that
// books the pulse, it lets the next process count exactly the pulses that were not booked.
int64_t controls_pulse_time(const struct controls *controls, int chute);

// Sets `styles`, `pads`, and the faults of PART_INPUT and PART_COINS.
void controls_report(const struct controls *controls, struct machine_status *status);

// Says whether there is a keyboard that one could log in with, as opposed to a button encoder.
bool controls_has_keyboard(const struct controls *controls);

// Says whether the operator has bound the coin inputs, so that no other gives a credit.
bool controls_coins_are_bound(const struct controls *controls);

int controls_device_count(const struct controls *controls);
struct device_summary controls_device(const struct controls *controls, int index);
