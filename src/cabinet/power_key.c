#include "cabinet/power_key.h"

#include "cabinet/screens.h"

enum { HOLD_TICKS = 2 * TICKS_PER_SECOND, HINT_TICKS = 2 * TICKS_PER_SECOND };

void power_key_tick(struct cabinet *cabinet, const struct panel *panel)
{
    struct power_key *key = &cabinet->power_key;
    const bool holding = panel->power || (key->held_ticks && panel->power_held);
    key->held_ticks = holding ? key->held_ticks + 1 : 0;
    key->hint_ticks = holding ? HINT_TICKS : MAX(0, key->hint_ticks - 1);
    if (key->held_ticks == HOLD_TICKS || (panel->power && !cabinet->scene->is_busy)) {
        *key = (struct power_key){0};
        goodbye_show(cabinet, EXIT_POWER_OFF);
    }
}

float power_key_progress(const struct power_key *key)
{
    return (float)key->held_ticks / HOLD_TICKS;
}
