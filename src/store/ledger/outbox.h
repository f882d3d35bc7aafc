// The ledger's entries on their way to the disk, and what each did to the credits, so that it can
// tell which credits are safe and which coins to announce.
#pragma once

#include "store/ledger/ledger.h"

struct outbox_item {
    struct ledger_entry *entry; // NULL once the store has applied it
    struct entry_context context;
    int64_t number;
    nanos at;
    bool is_coin;
    struct saved_coin coin;
    int part_before;
};

// A zeroed outbox is empty.
struct outbox {
    struct outbox_item *items; // the oldest first; saved coins stay until they are announced
    int count;
    int64_t posted, sent, saved; // entries up to these numbers are queued, sent, and on the disk
};

void outbox_finish(struct outbox *outbox);

// Numbers a copy of the entry, and applies it to the books and the leaderboards.
void outbox_post(struct outbox *outbox, const struct ledger_entry *entry, nanos now,
                 struct books *books, struct leaderboards *boards);

// Applies every entry again, to books that have had none of them.
void outbox_reapply(struct outbox *outbox, struct books *books);

// Applies the entries after number `at`, which the store has not yet applied, to new leaderboards.
void outbox_update_leaderboards(const struct outbox *outbox, struct leaderboards *boards,
                                int64_t at);

// Returns the oldest entry that has not been sent, or NULL.
const struct ledger_entry *outbox_next_entry(struct outbox *outbox);

// Frees the entries up to `applied`, and notes that those up to `saved` are on the disk.
void outbox_acknowledge(struct outbox *outbox, int64_t applied, int64_t saved);

// Takes the oldest saved coin that has not been announced.
bool outbox_next_coin(struct outbox *outbox, struct saved_coin *coin);

// Returns the credits in the books, with those from unsaved coins marked or else left out.
struct credits outbox_credits(const struct outbox *outbox, const struct money *money, bool mark);

// Returns for how long the oldest unsaved entry has waited.
nanos outbox_wait(const struct outbox *outbox, nanos now);
