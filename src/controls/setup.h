// What the service menu needs in order to test, bind and calibrate the controls.
#pragma once

#include "controls/action.h"
#include "controls/controls.h"

// The latest that the devices did, whatever it means. The counts only go up.
struct input_activity {
    int presses; // of any contact
    int edges;   // presses and releases
    int device, code;
    enum action action; // what that contact does
    bool shared;        // its profile refuses it as a coin, since a player's button can send it too
    struct text device_name;

    int touches; // fingers lifted
    int touch_device;
    vec2 touched; // where the last one was, along the digitiser's own axes
};

const struct input_activity *controls_activity(const struct controls *controls);

// While capturing, contacts show only as activity. Coins and touches work as ever.
void controls_capture(struct controls *controls, bool capturing);

// While coins are being tested, their pulses show only as activity, and are never booked.
void controls_test_coins(struct controls *controls, bool testing);

// While typing is expected, a keyboard's digits, Enter, Backspace and Esc go to the panel's `typed`
// and do nothing else. It may be called at every tick.
void controls_expect_typing(struct controls *controls, bool expected);

// Makes a contact do this, in place of what it did and of what did this on its device. A coin
// line must be at rest.
void controls_bind(struct controls *controls, enum action action, int device, int code);

// From now on a coin input that is not bound gives no credit, and its pulses are stray.
void controls_refuse_unbound_coins(struct controls *controls);

// Returns the name of the contact that is bound to this, or an empty text.
struct text controls_binding(const struct controls *controls, enum action action);

// Fits a digitiser to the picture, from where it was `touched` for targets at the given fractions
// of the picture. Returns false, and changes nothing, if the touches do not agree with each other.
bool controls_calibrate(struct controls *controls, int device, const vec2 *touched,
                        const vec2 *targets, int count);

void controls_forget_bindings(struct controls *controls);
void controls_forget_calibration(struct controls *controls);
