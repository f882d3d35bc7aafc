// Turns entries into rows of the history, and keeps the history bounded.
#pragma once

#include "store/model/entry.h"
#include "store/sql/sql.h"

enum { PLAYS_KEPT = 250000 };

struct history_change;

// What the history is still to be told, the oldest first. A zeroed one is empty.
struct history_changes {
    struct history_change *items;
    int count;
    size_t bytes; // of memory
};

// Applies an entry to the books, and notes what it means for the history.
void history_changes_apply(struct history_changes *changes, struct books *books,
                           const struct ledger_entry *entry);
void history_changes_clear(struct history_changes *changes);

void history_write(struct sql *sql, const struct history_changes *changes);

// Gives a claim code to each score that has none. `salt` goes into the hash.
void history_give_codes(struct sql *sql, const char *salt,
                        const uint8_t secret[CLAIM_SECRET_BYTES]);

// Drops the scores that are older than the newest `kept` plays and in no table, and counts them.
void history_drop_old_plays(struct sql *sql, int64_t kept);

// Forgets the replays that are neither recent nor in an all-time table. If the rest are over
// ALL_REPLAYS_BYTES_MAX the lowest places lose theirs too, and it returns how many those were.
int history_drop_old_replays(struct sql *sql);
