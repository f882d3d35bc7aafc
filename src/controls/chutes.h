// Decides which coin pulses give a credit, and adds those to the input frame. A pulse gives none if
// its input is unbound, if it is a typed digit, part of a barcode or a test coin, or if an earlier
// process has booked it.
//
// That last case arises after a crash, when the latest edges are recalled and counted again. So
// each pulse has a pulse time: its device's epoch plus the microsecond at which it ended. The books
// store that of the last pulse booked, and the saved bindings that of the last one left out on
// purpose.
#pragma once

#include "controls/action.h"
#include "controls/coin_line.h"

struct device;

// Pulses that are held back until it is known whether they were coins.
struct pending_pulses {
    int pulses[COIN_CHUTES], unbound_pulses;
    int64_t pulse_times[COIN_CHUTES];
    struct text unbound_fault;
};

// Keys that come faster than a hand can press them, from a barcode reader or a coin acceptor.
struct barcode_burst {
    nanos pressed_at[KEY_MUTE];
    nanos last_edge_at;
    bool by_hand;          // a key was held for longer than a reader would
    bool seen[KEY_MUTE];   // pressed briefly
    int presses, distinct; // of those
};

// The part of a device that only the chutes use.
struct device_coins {
    struct coin_input {
        int code;
        struct coin_line line;
        nanos first_closed_at; // if it is normally closed and its first edge closed it
        bool typed;            // its latest closing was taken as a typed digit
    } inputs[2 * COIN_INPUTS];
    int count;
    nanos first_event_at; // zero while the device has been silent
    struct barcode_burst burst;
    struct pending_pulses in_burst, in_typing;
};

struct chutes {
    struct device_list *devices;
    struct input_frame *input;
    nanos now;            // of the last tick
    bool testing, typing; // test coins or typed digits are expected
    int64_t booked_pulse_times[COIN_CHUTES], dismissed_pulse_time; // as the last process left them
    int64_t latest_pulse_times[COIN_CHUTES];                       // of those added to `input`
    struct text fault;
    nanos fault_until;
};

// A key, an axis or an overflow, any of which may bear on a pulse.
struct coin_edge {
    struct device_event event;
    bool typed;
};

void chutes_take(struct chutes *chutes, struct device *device, const struct coin_edge *edge);

// Counts the pulses that have ended by now without a further edge.
void chutes_wait(struct chutes *chutes, struct device *device, nanos now);

// Takes the present level of a newly bound coin input as the one that it rests at.
void chutes_learn_rest(struct chutes *chutes, struct device *device, int code);

// Counts or drops the pulses that a device sent while typing was expected.
void chutes_end_typing(struct chutes *chutes, struct device *device, bool were_coins);

struct text chutes_fault(const struct chutes *chutes);
