// Runs the store on a thread of its own, and carries entries and receipts between it and a ledger.
// The thread opens the store, so creating it takes no time. All calls belong to the frame thread.
#pragma once

#include "store/ledger/ledger.h"

struct store_thread;

// With a NULL folder nothing is written, and all counts as saved. The ledger must outlive it.
struct store_thread *store_thread_create(const char *folder, struct ledger *ledger);

// Saves what is still queued, then stops.
void store_thread_destroy(struct store_thread *thread);

// Hands over new entries and takes in receipts, without waiting. Call it after each tick.
void store_thread_exchange(struct store_thread *thread);

// Does the same, but waits until the store is open and has tried every entry. For offline runs:
// call it before the first tick and after each.
void store_thread_wait(struct store_thread *thread);
