// The logic of touch calibration, apart from its screen. It asks for a touch on each target in
// turn, and stores the fit if the touches agree.
#pragma once

#include "controls/controls.h"

enum { CALIBRATOR_WAIT_TICKS = 15 * TICKS_PER_SECOND, CALIBRATOR_TARGETS = 5 };

enum calibrator_state {
    CALIBRATOR_ASKING,
    CALIBRATOR_ASKING_AGAIN, // the touches did not agree
    CALIBRATOR_DONE,
    CALIBRATOR_GIVEN_UP, // by a button, or by waiting
};

struct calibrator {
    enum calibrator_state state;
    int target;
    int ticks;     // since it last moved on
    bool touching; // a finger has come down for this target
    int touches;
    vec2 touched[CALIBRATOR_TARGETS];
};

// A zeroed calibrator is ready.
void calibrator_tick(struct calibrator *calibrator, struct controls *controls,
                     const struct input_frame *input);

// Returns a target's place, as fractions of the picture.
vec2 calibrator_target(int index);
