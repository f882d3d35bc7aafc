// Tells a barcode reader from a coin acceptor on a keyboard encoder. Both send digits faster than a
// hand can. But a reader sends several different keys in one burst, or ends it with Enter or Tab,
// and an acceptor repeats one key.
#pragma once

#include "types/device_event.h"

// A hand holds a key for longer, and a reader pauses for less between its keys.
#define BURST_PRESS_MAX (40 * MILLISECOND)
#define BURST_PAUSE_MAX (50 * MILLISECOND)

// A zeroed burst is ready.
struct barcode_burst {
    nanos pressed_at[KEY_MUTE];
    nanos last_edge_at;    // of the latest edge
    bool by_hand;          // a key was held for longer than a reader would
    bool seen[KEY_MUTE];   // pressed briefly
    int presses, distinct; // of those
};

// Takes an edge of one of a keyboard's keys.
void barcode_edge(struct barcode_burst *burst, int key, bool down, nanos time);

// Says whether the keys have paused by then, or one was held too long for a reader. Zero the burst
// to begin the next.
bool barcode_burst_is_over(const struct barcode_burst *burst, nanos time);

bool barcode_is_scan(const struct barcode_burst *burst);
