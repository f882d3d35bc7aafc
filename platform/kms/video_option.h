// Reads from the kernel's command line the parts of video= that KMS does not pass on.
#pragma once

#include "base/pixel.h"

struct video_option {
    enum rotation rotation; // the kernel turns only its console
    bool interlaced;        // the kernel forgets this if it lists a mode of that size and rate
};

// `connector` is the kernel's name for it.
struct video_option video_option_read(const char *connector);
