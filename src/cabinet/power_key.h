// The power key. It shuts the machine down at once, but must be held while someone is playing.
#pragma once

#include "types/input_frame.h"

struct cabinet;

struct power_key {
    int held_ticks; // since a press during a play
    int hint_ticks; // left for which the screen says that it must be held
};

// Says whether to shut down now.
bool power_key_tick(struct cabinet *cabinet, const struct input_frame *input);

// Returns how far the hold is towards shutting down, from 0 to 1.
float power_key_progress(const struct power_key *key);
