// Finds what is new in the score tables, by comparing each copy of them with the one before.
#pragma once

#include "link/shared_tables.h"

enum { FRESH_SCORES_MAX = 32 };

// From least to most important.
enum headline_kind { HEADLINE_NONE, HEADLINE_ENTRY, HEADLINE_BEST_TODAY, HEADLINE_RECORD };

struct headline {
    enum headline_kind kind;
    struct table_key key;
    enum table_span span;
    struct shared_score score;
};

// Zeroed, it has seen no tables.
struct score_news {
    struct shared_boards boards; // the last copy
    struct headline headline;    // the most important that has not been taken
    struct fresh_score {
        struct shared_score score;
        int64_t until_tick;
    } fresh[FRESH_SCORES_MAX];
    int next_fresh;
};

// Takes over a new copy of the tables. With `quietly`, nothing in it counts as new. A score is
// saved before its player has entered a name, so a fresh one is news again when it gets one.
void score_news_update(struct score_news *news, struct shared_boards boards, int64_t tick,
                       bool quietly);

// Returns a bit for each row of a table that is new within the last minute or so.
unsigned score_news_fresh_rows(const struct score_news *news, const struct shared_table *table,
                               int64_t tick);

void score_news_finish(struct score_news *news);
