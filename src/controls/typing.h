// Reads the PIN or a text from a keyboard, in the US layout. Its digits 1 to 6 are otherwise starts
// and coins, and many button encoders look like keyboards and send the same keys. So while typing
// is expected they are taken as typed, and when that ends, what else the device did decides whether
// its coin keys were coins.
#pragma once

#include "controls/action.h"

struct device;
struct device_list;

// What a device has done since `typing_begin`.
struct typing_state {
    bool buttons[KEY_MUTE]; // players' keys that were already down, and so stay buttons
    bool played;            // it has pressed a player's button
    bool shifts[2];         // left and right are down
    bool typed_character;
    bool certain; // it has typed a key that is neither a start nor a coin
    nanos typed_at;
};

void typing_begin(struct device *device);

// Returns whether an event is the press of a key that was typed. It joins the frame's `typed` if
// typing is `expected`.
bool typing_take(struct device *device, const struct device_event *event, enum typing expected,
                 struct input_frame *input);

// Returns whether the device acted as a button encoder, whose coins are to be kept.
bool typing_end(const struct device_list *list, struct device *device);
