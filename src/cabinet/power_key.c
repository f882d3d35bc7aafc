#include "cabinet/power_key.h"

#include "cabinet/scene.h"

enum { HOLD_TICKS = 2 * TICKS_PER_SECOND, HINT_TICKS = 2 * TICKS_PER_SECOND };

bool power_key_tick(struct cabinet *cabinet, const struct input_frame *input)
{
    struct power_key *key = &cabinet->power_key;
    const bool holding = input->power || (key->held_ticks && input->power_held);
    key->held_ticks = holding ? key->held_ticks + 1 : 0;
    key->hint_ticks = holding ? HINT_TICKS : MAX(0, key->hint_ticks - 1);
    const bool enough = key->held_ticks == HOLD_TICKS || (input->power && !cabinet->scene->is_busy);
    if (enough)
        *key = (struct power_key){0};
    return enough;
}

float power_key_progress(const struct power_key *key)
{
    return (float)key->held_ticks / HOLD_TICKS;
}
