// The inside of `struct ledger`, for its two files.
#pragma once

#include "store/outbox.h"

struct ledger {
    struct books *books;
    struct outbox outbox;
    int edition;
    bool blank;
    struct disk disk;
    bool stall_booked;        // once a run, since booking it is one more slow write
    unsigned troubles_booked; // bits numbered by condition, since the disk was last well
    char pin[PIN_SIZE];

    bool started;
    nanos now, time_ticking;
    int64_t calendar;
    struct moment moment;

    int64_t replay_hash; // of the replay last asked for
    uint8_t *replay;
    size_t replay_size;
};

// Dates an entry, applies it to the books, and queues it for the store.
void ledger_post(struct ledger *ledger, struct entry entry);
