// The kernel leaves some cards muted and at zero, and a machine without alsa-utils has nothing that
// would turn them up.
#pragma once

#include "platform/alsa/outputs.h"

// An output's main volume control. A video socket has none.
struct mute {
    const char *control; // as amixer names it
    bool muted, at_zero;
    bool will_lift; // it is as the kernel left it
};

struct mute mute_read(const struct output *output);

// Turns up a Master that nobody has set yet, or switches on a video socket.
void mute_lift(const struct output *output);
