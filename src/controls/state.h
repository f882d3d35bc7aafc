// The inside of `struct controls`, shared by the files of this folder and by no others.
#pragma once

#include "controls/axis.h"
#include "controls/barcode.h"
#include "controls/coin_line.h"
#include "controls/controls.h"
#include "controls/profile.h"
#include "controls/saved_bindings.h"
#include "controls/setup.h"

enum { DEVICES_MAX = 64 };

// Pulses that may yet turn out to be typing.
struct pending_pulses {
    int pulses[COIN_CHUTES], stray_pulses;
    int64_t pulse_times[COIN_CHUTES];
    struct text stray_fault;
};

// What a keyboard has done since typing was first expected.
struct typing_state {
    bool buttons[KEY_MUTE]; // keys that were down by then, and so are a panel's buttons
    bool played;            // it has pressed a player's button
    bool typed_digit;
    bool certain; // it has typed what no customer at a panel would
    nanos typed_at;
};

struct device {
    int id;
    struct device_info info; // its axes' values are those it was added with
    nanos added_at;
    struct text model;   // the same for twin boards
    struct text product; // the same for every node of a touch panel
    struct text plug;    // the port, the same for every node of one plug

    const struct profile *profile; // NULL when guessed
    struct keymap default_keymap;  // before seating and binding
    struct keymap map;
    int seat; // the player that its own player 1 is
    bool bound;
    bool is_keyboard; // as far as its description tells; many button encoders describe the same
    bool unconfirmed; // it may not be there for playing, and has not been used yet
    bool used, keys_used;
    bool has_typed;  // it has typed a PIN or a Backspace, which a button encoder does not
    bool has_played; // it has pressed a player's button

    struct axis axes[ABS_CNT];
    bool closed[INPUT_CODE_COUNT];
    uint8_t holding[INPUT_CODE_COUNT]; // the action that each began, which outlasts a change of map

    struct coin_input {
        int code;
        struct coin_line line;
        nanos first_closed_at; // if it rests closed and its first edge closed it
        bool typed;            // its latest closing went to the panel's `typed`
    } coin_inputs[2 * COIN_INPUTS];
    int coin_input_count;
    nanos first_event_at; // zero while it has been silent

    struct barcode_burst burst;
    struct typing_state typing;
    struct pending_pulses in_burst, in_typing;
};

// An event that may be part of a coin pulse.
struct coin_edge {
    struct device_event event;
    bool typed;
};

// A finger on one node. One that repeats another node's has no finger of its own.
struct touch {
    const struct device *device; // NULL where free
    int slot;
    int finger; // in the panel, or -1
    nanos began;
    bool duplicated;
};

struct timed_fault {
    struct text text;
    nanos until;
};

struct controls {
    struct profiles profiles;
    struct controls_options options;
    nanos first_tick, now;
    struct input_frame input;

    struct device *devices[DEVICES_MAX]; // in the order of their ports
    int device_count;
    int holds[ACTION_COUNT];
    struct touch touches[2 * MAX_FINGERS];
    struct touch last_lifted;
    unsigned buttons[MAX_PLAYERS]; // the sets of `enum button` that the cabinet has
    bool has_touch;

    enum store_state store_state;
    struct coin_edge *waiting; // those that came before the coin stamps; NULL once those are known
    int waiting_count;
    struct saved_bindings saved;
    bool saved_changed;
    char *saved_text;

    int64_t booked_pulse_times[COIN_CHUTES], latest_pulse_times[COIN_CHUTES],
        ticked_pulse_times[COIN_CHUTES];
    int64_t dismissed_pulse_time; // as the last process left it
    struct timed_fault coin_fault;

    bool capturing, testing_coins, typing;
    struct input_activity activity;
};

// controls.c
struct device *controls_find(const struct controls *controls, int id);

// identity.c
// Fills in what a new device's description says: its names, its profile and its own map.
void identity_describe(struct device *device, const struct profiles *profiles);
// Works out which devices are doubted. Returns whether that has changed for one that takes a seat.
bool identity_update_unconfirmed(struct controls *controls);
// Says whether it is a further node of a plug whose main one has a profile.
bool identity_is_extra(const struct controls *controls, const struct device *device);

// seating.c
// Gives each board its players, and then does the next.
void seating_arrange(struct controls *controls);
// Works out every device's map and what the cabinet has, and leaves the boards where they sit.
void seating_refresh(struct controls *controls);
// Names a contact so that it can be found again after a reboot.
struct binding seating_name_input_code(const struct controls *controls, const struct device *device,
                                       int code);
bool seating_is_on(const struct controls *controls, const struct binding *binding,
                   const struct device *device);

// contacts.c
void buttons_key(struct controls *controls, struct device *device,
                 const struct device_event *event);
void buttons_axis(struct controls *controls, struct device *device,
                  const struct device_event *event);
// Notes that a device has been used, which ends any doubt of it.
void buttons_confirm_device(struct controls *controls, struct device *device, int code);
void buttons_release_all(struct controls *controls, struct device *device);
// Gives each direction the strongest push that any axis or key gives it.
void buttons_update_sticks(struct controls *controls);

// chutes.c
// Takes a key, an axis or an overflow.
void chutes_take(struct controls *controls, struct device *device, const struct coin_edge *edge);
void chutes_wait(struct controls *controls, struct device *device, nanos now);
// Takes the level that a newly bound coin input has now for the one that it rests at.
void chutes_learn_rest(struct controls *controls, struct device *device, int code);
// Passes withheld pulses to the panel.
void chutes_release(struct controls *controls, struct pending_pulses *pending);
struct text chutes_fault(const struct controls *controls);

// typing.c
// Returns whether a key that has gone down was taken as typed.
bool typing_take(struct controls *controls, struct device *device,
                 const struct device_event *event);

// touch.c
void touch_event(struct controls *controls, const struct device *device,
                 const struct device_event *event);
void touch_let_go(struct controls *controls, const struct device *device);
struct affine touch_display_to_picture(const struct controls_options *options);
