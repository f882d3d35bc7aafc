// A motor on an output of the kernel's LED class. It is switched only through the "pattern"
// trigger, with a pattern that ends in "off", so the kernel stops it whatever becomes of this
// process. Closing a descriptor would not: a Pi keeps a pin driven after its owner has died.
#pragma once

#include "base/time.h"
#include "types/dispenser.h"

// A zeroed motor is closed.
struct motor {
    enum motor_state state;
    int pattern, repeat; // the trigger's files, open while it is ready
    int run_level, rest_level;
    bool started; // since it was last told to stop
};

// Opens FOLDER/NAME, if it is at rest. This can wait for the kernel, so it is not for the frame
// thread. The trigger's files are denied until udev has handed them over, so try again after its
// events.
struct motor motor_open(const char *folder, const char *name, bool inverted);

// Stops it first.
void motor_close(struct motor *motor);

// Runs it for that long in place of any earlier order, or with zero stops it. It never waits, and
// takes effect at the kernel's next timer tick. A motor that has gone is closed.
void motor_run(struct motor *motor, nanos duration);
