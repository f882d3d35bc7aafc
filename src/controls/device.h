// One event node of the kernel's: what it is, what its keys and axes do, and the state they are in.
// A USB plug often has several nodes. A device's default keymap comes from a profile, or is guessed
// from the keys that it has; controls/device_list.h makes the keymap in force from that.
#pragma once

#include "controls/axis.h"
#include "controls/chutes.h"
#include "controls/profile.h"
#include "controls/typing.h"

struct device {
    int id;
    struct device_info info; // its axes' values are those it was added with
    nanos added_at;
    struct text model;             // the same for two boards of one kind, which are called twins
    struct text product;           // the same for every node of a touchscreen
    struct text plug;              // the port, without the node's own suffix
    const struct profile *profile; // NULL when its keymap is guessed
    struct keymap default_keymap;
    bool for_play;    // false for a mouse, a power button, media keys and the like
    bool is_keyboard; // by its description, which many button encoders share

    struct keymap keymap; // with its seat and the operator's bindings applied
    int seat;             // the player that its default keymap's player 1 is
    bool bound;           // the operator has bound something on it
    bool unconfirmed;     // it may not be there at all, and has not been used yet
    bool used, keys_used;
    bool has_typed;  // it has typed a PIN or a Backspace, which a button encoder does not
    bool has_played; // it has pressed a player's button

    struct axis axes[ABS_CNT];
    bool closed[INPUT_CODE_COUNT];
    uint8_t holding[INPUT_CODE_COUNT]; // each one's action when it closed, for its release
    struct device_coins coins;
    struct typing_state typing;
};

// Makes the device of an EVENT_ADDED, for the caller to free.
struct device *device_create(const struct device_event *added, const struct profiles *profiles);

// Says whether a device looks real only because the kernel or its maker always lists it.
bool device_may_be_phantom(const struct device *device);
