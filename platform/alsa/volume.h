// A card's own mixer controls. The kernel leaves some cards muted and at zero, and a machine
// without alsa-utils has nothing else that would turn them up.
#pragma once

#include "platform/alsa/outputs.h"

// An output's main volume control. A video socket has none.
struct volume_state {
    const char *control; // as amixer names it
    bool muted, at_zero;
    bool is_kernel_default; // muted and at zero, so `volume_unmute` will turn it up
};

struct volume_state volume_read(const struct alsa_output *output);

// Turns up a Master that nobody has set yet, or switches on a video socket.
void volume_unmute(const struct alsa_output *output);
