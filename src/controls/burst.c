#include "controls/burst.h"

enum { SCAN_KEYS_MIN = 3 };

void burst_edge(struct burst *burst, int key, bool down, nanos time)
{
    // A reader may hold Shift across several capitals.
    if (key >= COUNT_OF(burst->seen) || key == KEY_LEFTSHIFT)
        return;
    burst->heard_at = time;
    if (down) {
        burst->pressed_at[key] = time;
    } else if (time - burst->pressed_at[key] >= BURST_PRESS_MAX) {
        burst->by_hand = true;
    } else {
        burst->presses++;
        burst->distinct += !burst->seen[key];
        burst->seen[key] = true;
    }
}

bool burst_is_over(const struct burst *burst, nanos time)
{
    return burst->by_hand || (burst->heard_at && time - burst->heard_at > BURST_PAUSE_MAX);
}

bool burst_is_scan(const struct burst *burst)
{
    const bool terminated =
        burst->seen[KEY_ENTER] || burst->seen[KEY_KPENTER] || burst->seen[KEY_TAB];
    return !burst->by_hand && (terminated ? burst->presses : burst->distinct) >= SCAN_KEYS_MIN;
}
