// How far the stored books have been read since the program started. The frame thread never waits
// for the disk, so every layer must know what it can rely on meanwhile. The state only moves down
// this list, by `next_state` in store/ledger/ledger.c, and may skip steps.
#pragma once

enum store_state {
    STORE_LOADING,  // no answer yet; all input waits
    STORE_LATE,     // none after 5 s; buttons work, and coins wait for the books' pulse times
    STORE_OVERDUE,  // none after 20 s; the meter counts coins, which wait for the menu's prices
    STORE_EMPTY,    // the store failed, and nothing is known of the menu's settings
    STORE_FALLBACK, // the store failed, but the backup of the menu's settings was read
    STORE_READY,
};
