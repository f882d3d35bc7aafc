// The disk's side of the ledger. It applies entries to its own copy of the books and makes the
// state folder match them. It blocks, so the app gives it a thread; it reads no clock. Whatever
// the disk does, it takes every entry, and saves them all once the disk lets it.
#pragma once

#include "base/time.h"
#include "store/model/entry.h"

struct store;

// Touches no file yet. With a NULL folder it never does, and all counts as saved.
struct store *store_create(const char *folder);
void store_destroy(struct store *store);

// Takes the next entry, which must live until a receipt says that it was applied.
void store_take(struct store *store, const struct ledger_entry *entry);

// Opens the store if need be, and saves all that was taken in one transaction. Call it after
// taking entries, and about once a second: that is when it tries a failed disk again.
struct receipt store_save(struct store *store, int64_t calendar);

// Does a step of what no receipt should wait for, such as a backup. Call it after each save, and
// again while it returns true and no entry is waiting.
bool store_maintain(struct store *store, nanos now);
