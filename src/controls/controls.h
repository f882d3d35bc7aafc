// Turns raw device events into one input frame a tick. Each device gets a keymap from its keys and
// axes to actions: a profile's, or else a guess, with the operator's bindings on top. Touches are
// turned to fit the picture, and coin pulses are counted. It touches no device and reads no clock.
//
// Each frame: `controls_event` for all that has happened, then `controls_tick` for each tick.
#pragma once

#include "base/error.h"
#include "base/pixel.h"
#include "controls/action.h"
#include "types/machine.h"
#include "types/store_state.h"

// In the order of the setting controls.style.
enum buttons_play_as { PLAY_AS_AUTO, PLAY_AS_BUTTON, PLAY_AS_STICK };

struct controls_options {
    enum rotation rotation; // of the picture on the display, the display's own orientation included
    int overscan;           // per cent of the display left black at each edge
    int touch_mounting;     // the setting: quarter turns, plus four if mirrored
    enum buttons_play_as play_as;
};

struct device_summary {
    struct text name;
    struct text where;  // its node, ids and port
    struct text use;    // as "Gamepad, player 2" or "Touch, calibrated"
    struct text advice; // what its owner should do or know, or empty
    bool unknown;       // it plays on a guessed keymap
    bool unusable;
};

// The latest that the devices did, whatever it means. The counts only go up.
struct input_activity {
    int presses; // of any key or axis
    int edges;   // presses and releases
    int device, code;
    enum action action; // what that input code does
    bool shared;        // its profile refuses it as a coin, since a player's button can send it too
    struct text device_name;

    int touches; // fingers lifted
    int touch_device;
    vec2 touched; // where the last one was, along the touchscreen's own axes
};

struct controls;

// Reads the profiles in SHARE/profiles. A wrong line is left out and added to `problems`.
struct controls *controls_create(const char *share, struct problems *problems);
void controls_destroy(struct controls *controls);

// Takes what the store kept: the last `controls_saved` (or ""), and for each chute the pulse time
// that was booked with its last coins (0 for none, or -1 if the books no longer know). Call it at
// each change of `state`. Keys wait for the first call, and coins for STORE_OVERDUE or later.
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

// Returns the buttons and fingers as the next tick would, and leaves them for it.
const struct input_frame *controls_peek(struct controls *controls);

// Returns the pulse time of the chute's latest pulse that a tick has returned. Stored in the
// transaction that books the pulse, it lets the next process count exactly the pulses that were not
// booked.
int64_t controls_pulse_time(const struct controls *controls, int chute);

// Sets `styles`, `pads`, and the faults of PART_INPUT and PART_COINS.
void controls_report(const struct controls *controls, struct machine_status *status);

// Says whether there is a keyboard that one could log in with, as opposed to a button encoder.
bool controls_has_keyboard(const struct controls *controls);

// Says whether the operator has bound the coin inputs, so that no other gives a credit.
bool controls_coins_are_bound(const struct controls *controls);

// Returns the key of the ticket dispenser's sensor: the one that is bound, or else the default.
struct notch_input controls_notch(const struct controls *controls);

int controls_device_count(const struct controls *controls);
struct device_summary controls_device(const struct controls *controls, int index);

// The rest is for the service menu, to test, bind and calibrate the controls.

const struct input_activity *controls_activity(const struct controls *controls);

// While capturing, keys and axes show only as activity. Coins and touches work as ever.
void controls_capture(struct controls *controls, bool capturing);

// While coins are being tested, their pulses show only as activity, and are never booked.
void controls_test_coins(struct controls *controls, bool testing);

// While typing is expected, those keys of a keyboard, with Enter, Backspace and Esc, go to the
// frame's `typed` and do nothing else. It may be called at every tick.
void controls_expect_typing(struct controls *controls, enum typing typing);

// Binds an input code to an action. That replaces its old action, and any other code for the action
// on its device. A coin line must be at rest.
void controls_bind(struct controls *controls, enum action action, int device, int code);

// From now on a coin input that is not bound gives no credit, and its pulses are a fault.
void controls_refuse_unbound_coins(struct controls *controls);

// Returns the name of the input code that is bound to an action, or an empty text.
struct text controls_binding(const struct controls *controls, enum action action);

// Fits a touchscreen to the picture, from where it was `touched` for targets at the given fractions
// of the picture. Returns false, and changes nothing, if the touches do not agree with each other.
bool controls_calibrate(struct controls *controls, int device, const vec2 *touched,
                        const vec2 *targets, int count);

void controls_forget_bindings(struct controls *controls);
void controls_forget_calibration(struct controls *controls);
