// The logic of a ticket dispenser: counts its notches, and says until when its motor may run. It
// touches no device and reads no clock.
//
// The motor is never simply on. It has a deadline, which each request from the frame thread moves
// forward, so it stops by itself if that thread crashes or hangs. The last notch of a payout brings
// the deadline to the present, and a notch that is not yet on the disk keeps it close.
#pragma once

#include "types/device_event.h"
#include "types/dispenser.h"

// How long the motor runs on after a request.
#define MOTOR_TIMEOUT (200 * MILLISECOND)

// How long it runs on after a notch that is not saved. A power cut forgets those notches. It is
// half of a usual ticket, since a busy kernel reports the notch late and stops the motor late.
#define UNSAVED_TIMEOUT (50 * MILLISECOND)

// How long it may run in all with no notch.
#define STALL_TIME (2 * SECOND)

// A stall ends by itself this long after paper was last moved by hand, as in a refill.
#define REFILL_TIME (3 * SECOND)

enum { UNSAVED_NOTCHES_MAX = 64 };

// A zeroed dispenser is ready. Its owner keeps `status.motor` and `status.has_notch` up to date.
struct dispenser {
    struct dispenser_status status;
    struct dispenser_request request;
    nanos requested_at, updated_at;
    nanos deadline;    // in the past while the motor is off
    nanos run_time;    // since the last notch
    nanos edge_at;     // of the sensor's last edge, either way
    nanos refilled_at; // likewise during a stall, or zero
    nanos notch_times[UNSAVED_NOTCHES_MAX];
};

void dispenser_request(struct dispenser *dispenser, const struct dispenser_request *request,
                       nanos now);

// Takes an event of the notch input's device. Returns whether it was a notch.
bool dispenser_edge(struct dispenser *dispenser, const struct device_event *event);

// Call it after either of those. Returns for how long from now the motor is to run, or zero.
nanos dispenser_update(struct dispenser *dispenser, nanos now);
