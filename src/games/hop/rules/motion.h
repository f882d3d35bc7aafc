// A gopher's running, jumping and collisions. Its x is that of its tail, in whole units. Heights
// are whole tenths of a unit, upwards, and speeds are per tick, so every jump is exact. A "flap" is
// the second press, in the air, which fires the jet.
#pragma once

#include "games/hop/rules/course.h"

enum {
    HOP_JUMP_SPEED = 50,
    HOP_FLAP_SPEED = 15,
    HOP_GRAVITY = 1,
    HOP_FULL_HOLD = HOP_JUMP_SPEED / HOP_GRAVITY,
    HOP_LEAD_TICKS = 4, // an ideal jump peaks this long before its cliff
    HOP_MAX_STEP = HOP_TILE * HOP_TENTHS / 3,
    HOP_HEAD_INSET = 6, // saws hit a box this much narrower on each side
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

// Advances one tick, to `x`, and returns a set of `enum hop_event`. Every column on the way is
// checked. Hitting a cliff also lifts the gopher onto it, which is what an invulnerable one needs.
unsigned hop_motion_tick(struct hop_motion *motion, const struct hop_course *course, int x,
                         struct hop_button button);

// Returns the height of a jump that is held for `hold` ticks, `ticks` after it began.
int hop_jump_height(int hold, int ticks);

// Returns the shortest hold that reaches `height`, or the full one.
int hop_jump_hold(int height);

// Returns the ticks that it takes to fall that far from rest.
int hop_fall_ticks(int height);
