// What the kernel's option video= asks of a connector, where KMS does not pass it on.
#pragma once

#include "base/pixel.h"

struct video_option {
    enum rotation rotation; // the kernel turns only its console
    bool interlaced;        // the kernel forgets this if it lists a mode of that size and rate
};

// `connector` is the kernel's name for it.
struct video_option video_option_read(const char *connector);
