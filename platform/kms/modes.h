// Ranks a connector's video modes for a 60 Hz game, and works out the size to draw at for each.
#pragma once

#include <xf86drmMode.h>

#include "base/text.h"
#include "base/time.h"

// Besides these, an aspect is the picture's longer side over its shorter one.
#define ASPECT_AUTO 0.0f
#define ASPECT_SQUARE_PIXELS (-1.0f)

struct size {
    int width, height;
};

// The setting display.mode. A zero size means any mode, and a zero rate the best at that size.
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

// Says whether the mode is from the kernel's video= option. It may be all that the screen can take.
bool mode_is_user_defined(const drmModeModeInfo *mode);

// Given video=640x480@60i, the kernel marks its own progressive 640x480 as user-defined: 31 kHz for
// a 15 kHz monitor. This moves the mark to the interlaced mode of that size, making one if need be.
void modes_interlace_user_defined(drmModeModeInfo *modes, int count);

// Sorts modes, the best first: the requested one, the user-defined one, then those of the screen's
// own shape near 60 Hz.
void modes_rank(drmModeModeInfo *modes, int count, struct mode_request request);

// Given ranked modes, considers those with the first one's shape and at least its smoothness.
// Returns the index of the largest of them within `limit`, or else of the smallest.
int modes_smaller(const drmModeModeInfo *modes, int count, struct size limit);

// Given a connector with ranked modes, returns the slowest that has two or more refreshes to a tick
// and the same picture as the first. Returns NULL if there is none, if the first is that fast
// already, or if the owner has asked for a mode in `request` or with video=.
const drmModeModeInfo *modes_high_refresh(const drmModeConnector *connector,
                                          struct mode_request request);

// Returns the size to draw at, in square pixels: the mode's height, and the width that gives the
// picture's true shape on the screen. That is the mode's own size if its pixels are nearly square.
struct size mode_square_size(const drmModeConnector *connector, const drmModeModeInfo *mode,
                             float aspect);

// Returns the largest size of that shape within `limit`, either way up. A zero limit is none.
struct size size_within(struct size size, struct size limit);

bool size_equal(struct size a, struct size b);
