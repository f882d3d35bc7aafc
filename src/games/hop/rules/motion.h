// How a gopher moves over the course. Its place along it is that of its tail, in whole units.
#pragma once

#include "games/hop/rules/course.h"

enum {
    HOP_MAX_STEP = HOP_TILE * HOP_TENTHS / 3,
    HOP_HEAD_INSET = 6, // its round helmet is narrower to a saw than its feet are to the ground
};

enum hop_event {
    HOP_EVENT_JUMP = 1 << 0,
    HOP_EVENT_FLAP = 1 << 1,
    HOP_EVENT_LANDING = 1 << 2,
    HOP_EVENT_CLIFF = 1 << 3,
    HOP_EVENT_SAW = 1 << 4,
    HOP_EVENT_CRYSTAL = 1 << 5,
    HOP_EVENTS_DEADLY = HOP_EVENT_CLIFF | HOP_EVENT_SAW,
};

struct hop_motion {
    int x;
    int height, rise; // of its feet, in tenths
    bool in_air, flapped;
};

struct hop_button {
    bool pressed, held;
};

// Returns a gopher that stands at `x`.
struct hop_motion hop_motion_standing(const struct hop_course *course, int x);

// Moves it on a tick, to `x`, and returns what happened. Every column on the way is checked. A
// cliff that it hits also lifts it, for the caller to whom that is not deadly.
unsigned hop_motion_tick(struct hop_motion *motion, const struct hop_course *course, int x,
                         struct hop_button button);
