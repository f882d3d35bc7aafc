// The shape of a jump. Heights and vertical speeds are whole tenths of a unit, upwards, so that
// every jump is exact; a tile is 16 units and speeds are per tick.
#pragma once

enum {
    HOP_TILE = 16,
    HOP_TENTHS = 10, // to a unit
    HOP_JUMP_SPEED = 50,
    HOP_FLAP_SPEED = 15,
    HOP_GRAVITY = 1,
    HOP_FULL_HOLD = HOP_JUMP_SPEED / HOP_GRAVITY,
    HOP_LEAD_TICKS = 4, // by which a good jump has stopped rising when it meets its cliff
};

// Returns the height of a jump that is held for `hold` ticks, `ticks` after it began.
int hop_jump_height(int hold, int ticks);

// Returns the shortest hold that reaches `height`, or the full one.
int hop_jump_hold(int height);

// Returns the ticks that it takes to fall that far from rest.
int hop_fall_ticks(int height);
