// The ways into the service menu: its button, or a hold of five seconds that begins in attract
// mode, of two buttons pressed together or of one finger in a corner. Any other press cancels the
// hold, so it never interrupts someone who is playing. Its first press also begins a play, which
// waits, unpaid, while the hold may yet succeed.
#pragma once

#include "types/input_frame.h"

struct cabinet;

// A zeroed one has no hold under way.
struct service_entry {
    uint64_t switches; // that are being held: a bit for each button and finger
    bool complete;     // they are two buttons or a corner, not just a first button
    int ticks;
};

// Says whether the service menu asks for the PIN. On a paid cabinet no setting changes that.
bool service_entry_is_locked(const struct cabinet *cabinet);

// Says whether the service menu is to open now, and if so whether it must ask for the PIN.
bool service_entry_tick(struct cabinet *cabinet, const struct input_frame *input, bool *needs_pin);

// Returns how far a hold is towards opening the menu, from 0 to 1.
float service_entry_progress(const struct service_entry *service_entry);
