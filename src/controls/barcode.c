#include "controls/barcode.h"

enum { SCAN_KEYS_MIN = 3 };

void barcode_edge(struct barcode_burst *burst, int key, bool down, nanos time)
{
    // A reader may hold Shift across several capitals.
    if (key >= COUNT_OF(burst->seen) || key == KEY_LEFTSHIFT)
        return;
    burst->last_edge_at = time;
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

bool barcode_burst_is_over(const struct barcode_burst *burst, nanos time)
{
    return burst->by_hand || (burst->last_edge_at && time - burst->last_edge_at > BURST_PAUSE_MAX);
}

bool barcode_is_scan(const struct barcode_burst *burst)
{
    const bool terminated =
        burst->seen[KEY_ENTER] || burst->seen[KEY_KPENTER] || burst->seen[KEY_TAB];
    return !burst->by_hand && (terminated ? burst->presses : burst->distinct) >= SCAN_KEYS_MIN;
}
