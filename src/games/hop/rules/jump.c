#include "games/hop/rules/jump.h"

#include "base/common.h"

// Returns how much gravity has taken from the height after that many ticks.
static int gravity_drop(int ticks)
{
    return HOP_GRAVITY * ticks * (ticks - 1) / 2;
}

int hop_jump_height(int hold, int ticks)
{
    const int rising = MIN(hold, ticks);
    return HOP_JUMP_SPEED * rising - gravity_drop(rising) - gravity_drop(ticks - rising);
}

int hop_jump_hold(int height)
{
    int hold = 1;
    while (hold < HOP_FULL_HOLD && hop_jump_height(hold, hold) < height)
        hold++;
    return hold;
}

int hop_fall_ticks(int height)
{
    int ticks = 0;
    while (gravity_drop(ticks) < height)
        ticks++;
    return ticks;
}
