// Keeps the unit's status line the same as the service menu's list of faults, so that
// `systemctl status` and `flapcade doctor` can show those that only a running cabinet knows.
#pragma once

#include "base/time.h"

#define FAULT_STATUS_SEPARATOR " | "

struct cabinet;

// It starts zeroed.
struct fault_status {
    nanos due;
    uint64_t sent; // the hash of the last line
};

// Call it at every frame. It looks once a second, and tells systemd only of a change.
void fault_status_update(struct fault_status *status, const struct cabinet *cabinet, nanos now);
