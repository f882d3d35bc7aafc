// What the cabinet asks of the ticket dispenser at each tick, and what it hears back. Tickets are
// counted from the start of the program, so neither side can miss one or hear of one twice.
#pragma once

#include "base/text.h"

// The name that the motor has in /sys/class/leds, unless the operator chooses another.
#define DEFAULT_MOTOR "ticket-motor"

// The key that the notch sensor is wired to.
struct notch_input {
    int device, code; // the device is zero if there is none
    int64_t epoch;    // as in `struct device_info`
    bool inverted;    // the key is up at a notch
};

struct dispenser_request {
    struct text motor;   // empty while tickets are off
    bool motor_inverted; // it runs while its output is off
    struct notch_input notch;

    int64_t until; // the motor runs until this many are `fed`
    int64_t saved; // how many of those are on the disk
    int attempt;   // a stall ends when this changes

    // The `notch_time` in the books, if an earlier process may have left later notches to count.
    // Otherwise it is negative.
    int64_t recall_after;
};

enum motor_state {
    MOTOR_MISSING,
    MOTOR_DENIED,      // the program may not write to it
    MOTOR_NO_TIMER,    // the kernel could not stop it after a crash, so it is not used
    MOTOR_NOT_AT_REST, // it was found at the level that should run it, so it is left alone
    MOTOR_READY,
};

struct dispenser_status {
    enum motor_state motor;
    bool has_notch;
    bool stalled;       // the motor ran and no notch came: it is empty or jammed
    int attempt;        // the request's, which `stalled` is about
    int64_t fed, stray; // notches that the motor brought, and those that came without it
    int64_t notch_time; // of the last: its time in microseconds, plus the epoch
};
