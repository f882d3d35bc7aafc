// Follows one axis: how far it is pushed, and where it rests. A stick rests at the centre and a
// trigger or a pedal at one end, and nothing that a device says of itself tells which it is.
#pragma once

#include "types/device_event.h"

struct axis {
    bool live;      // it was found centred or has since moved, so it is a real axis
    bool reported;  // it has sent an event
    float position; // from -1 to 1; zero until it is live
    int side, rest; // -1, 0 or 1: where it is pushed to, and where it rests
    nanos side_since;
};

// `info` holds the value that the axis was found with.
struct axis axis_make(const struct axis_info *info, nanos time);
void axis_move(struct axis *axis, const struct axis_info *info, int32_t value, nanos time);

// Says whether a value pushes the axis to one side, with hysteresis.
bool axis_is_pressed(const struct axis_info *info, int32_t value, bool positive, bool was_pressed);

bool axis_is_centred(const struct axis_info *info, int32_t value);
