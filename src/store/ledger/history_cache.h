// The pages of history that the ledger asked for last, so that a screen can ask for its page at
// every tick and the store is asked only once.
#pragma once

#include "store/model/history.h"

enum { HISTORY_PAGES_CACHED = 16 };

struct history_slot {
    struct history_query query;
    struct history_page *page; // NULL until the first answer
    bool awaited, current; // an answer is on its way; nothing has changed since it was asked for
    int64_t used;          // zero for a free slot
};

// A zeroed one is empty.
struct history_cache {
    struct history_slot slots[HISTORY_PAGES_CACHED];
    int64_t uses;
};

void history_cache_finish(struct history_cache *cache);

// Returns the last answer to a query, or NULL. If it sets `ask`, send the query to the store.
const struct history_page *history_cache_get(struct history_cache *cache,
                                             const struct history_query *query, bool *ask);

// Takes over a list of answers.
void history_cache_put(struct history_cache *cache, struct history_page *pages);

// Has each page asked for again when it is next wanted.
void history_cache_invalidate(struct history_cache *cache);
