// A ticket dispenser with no device, for `render` and the tests: the real logic, driving a model of
// the paper. Its motor has the default name, and any other is missing.
#pragma once

#include "platform/outputs/dispenser.h"

// A zeroed model is full, and feeds ten tickets a second.
struct model_dispenser {
    struct dispenser dispenser;
    nanos now;
    nanos travel;   // how long the motor has run in all
    bool jammed;    // the paper stands still
    int64_t issued; // tickets that have come out
};

// Takes the last tick's request, and runs until `now`.
struct dispenser_status model_dispenser_run(struct model_dispenser *model,
                                            const struct dispenser_request *request, nanos now);
