// Which of a screen's modes suits a game, and at what size to draw for it.
#pragma once

#include <xf86drmMode.h>

#include "base/text.h"
#include "base/time.h"

struct size {
    int width, height;
};

// A zero size asks for nothing, and a zero rate for the best at that size.
struct mode_request {
    struct size size;
    float hertz;
    bool interlaced; // if not, an interlaced mode will still do where there is no other
};

// The time from one vblank to the next, which is a field's if the mode is interlaced.
nanos mode_period(const drmModeModeInfo *mode);

// As the setting display.mode would name it: "1920x1080@60", or "720x480i@60" if interlaced.
struct text mode_name(const drmModeModeInfo *mode);

struct size mode_size(const drmModeModeInfo *mode);

bool mode_matches(const drmModeModeInfo *mode, struct mode_request request);

// Says whether the owner gave it to the kernel with video=. It may be all that the screen can take.
bool mode_is_user_defined(const drmModeModeInfo *mode);

// Given "640x480@60i", the kernel marks its own progressive 640x480 as the owner's: 31 kHz for a
// 15 kHz monitor. This moves the mark to the interlaced twin, or makes the mode into one.
void modes_interlace_user_defined(drmModeModeInfo *modes, int count);

// Sorts modes, the best first: what is wished for, the owner's, then the screen's own shape near
// 60 Hz.
void modes_rank(drmModeModeInfo *modes, int count, struct mode_request request);

// Given ranked modes, returns the index of the largest within `limit` that is as good as the first
// in all but size, or else of the smallest that is.
int modes_smaller(const drmModeModeInfo *modes, int count, struct size limit);

// Returns the largest size of that shape within `limit`, either way up. A zero limit is none.
struct size size_within(struct size size, struct size limit);

bool size_equal(struct size a, struct size b);
