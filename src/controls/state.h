// The inside of `struct controls`, shared by the files of this folder and by no others.
#pragma once

#include "controls/choices.h"
#include "controls/coin.h"
#include "controls/controls.h"
#include "controls/profile.h"
#include "controls/setup.h"

enum { DEVICES_MAX = 64 };

struct device {
    int id;
    struct device_info info; // its axes' values are those it was added with
    nanos added_at;
    struct text model;   // the same for twin boards
    struct text product; // the same for every node of a touch panel
    struct text socket;  // the port, the same for every node of one plug

    const struct profile *profile; // NULL when guessed
    struct map own_map;            // before seating and binding
    struct map map;
    int seat; // the player that its own player 1 is
    bool bound;
    bool doubted; // it may not be there for playing, and has not been used yet

    bool live_axes[ABS_CNT];  // seen to be more than a number stuck at one end
    float positions[ABS_CNT]; // of those, from -1 to 1
    bool closed[CONTACT_COUNT];
    uint8_t holding[CONTACT_COUNT]; // the action that each began, which outlasts a change of map

    struct coin_input {
        int contact;
        struct coin_line line;
        nanos first_closed_at; // if it rests closed and its first edge closed it
    } coin_inputs[4];
    int coin_input_count;
    nanos first_heard_at; // zero while it has been silent
};

// A finger on one node. One that repeats another node's has no finger of its own.
struct touch {
    const struct device *device; // NULL where free
    int slot;
    int finger; // in the panel, or -1
    nanos began;
    bool echoed;
};

struct notice {
    struct text text;
    nanos until;
};

struct controls {
    struct profiles profiles;
    struct controls_options options;
    nanos first_tick, now;
    struct panel panel;

    struct device *devices[DEVICES_MAX]; // in the order of their ports
    int device_count;
    int holds[ACTION_COUNT];
    struct touch touches[2 * MAX_FINGERS];
    struct touch last_lifted;
    unsigned buttons[MAX_PLAYERS]; // the sets of `enum button` that the cabinet has
    bool has_touch;

    bool restored;
    struct event *waiting; // keys that came before the coin stamps; NULL once those are known
    int waiting_count;
    struct choices choices;
    bool choices_changed;
    char *saved;

    int64_t booked_stamps[COIN_CHUTES], latest_stamps[COIN_CHUTES], ticked_stamps[COIN_CHUTES];
    struct notice coin_notice;

    bool capturing, typing;
    struct activity activity;
};

// controls.c
struct device *controls_find(const struct controls *controls, int id);

// seating.c
void seating_describe(struct device *device, const struct profiles *profiles);
// Gives each board its players, and then does the next.
void seating_arrange(struct controls *controls);
// Works out every device's map and what the cabinet has, and leaves the boards where they sit.
void seating_refresh(struct controls *controls);
// Names a contact so that it can be found again after a reboot.
struct binding seating_name_contact(const struct controls *controls, const struct device *device,
                                    int contact);
bool seating_is_on(const struct controls *controls, const struct binding *binding,
                   const struct device *device);

// contacts.c
void contacts_key(struct controls *controls, struct device *device, const struct event *event);
void contacts_axis(struct controls *controls, struct device *device, const struct event *event);
void contacts_let_go(struct controls *controls, struct device *device);
// Gives each direction the strongest push that any axis or key gives it.
void contacts_lean_sticks(struct controls *controls);
bool contacts_axis_is_centred(const struct axis_info *axis);

// chutes.c
void chutes_edge(struct controls *controls, struct device *device, int contact, bool level,
                 nanos time);
// Call it for every key and axis that changes, and for a key after `chutes_edge`.
void chutes_hear(struct device *device, int contact, nanos time);
void chutes_wait(struct controls *controls, struct device *device, nanos now);
void chutes_overflow(struct controls *controls, struct device *device, nanos time);
struct text chutes_fault(const struct controls *controls);

// typing.c
// Returns whether a key that has gone down was taken as typed.
bool typing_take(struct controls *controls, struct device *device, int key);

// touch.c
void touch_event(struct controls *controls, const struct device *device, const struct event *event);
void touch_let_go(struct controls *controls, const struct device *device);
struct affine touch_panel_to_picture(const struct controls_options *options);
