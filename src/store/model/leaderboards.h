// The all-time and today's tables of every key, in memory, so that a play is ranked at once and
// with no disk. They are a cache of the history: each entry is applied to them, and where that is
// not enough, as when an eleventh score moves up, the store sends new ones.
#pragma once

#include "store/model/entry.h"

enum table_span { SPAN_ALL_TIME, SPAN_TODAY, SPANS };

struct leaderboard {
    struct table_key key;
    struct table tables[SPANS];
};

struct leaderboards {
    int count;
    struct leaderboard *items;
};

struct leaderboards *leaderboards_create(void);
void leaderboards_destroy(struct leaderboards *boards);

// Returns NULL if that key has none.
struct leaderboard *leaderboards_find(const struct leaderboards *boards,
                                      const struct table_key *key);
struct leaderboard *leaderboards_find_or_add(struct leaderboards *boards,
                                             const struct table_key *key);

void leaderboards_apply(struct leaderboards *boards, const struct ledger_entry *entry,
                        const struct entry_context *context);

// Whether applying that entry may leave out scores that only the history has.
bool leaderboards_need_history(const struct ledger_entry *entry);
