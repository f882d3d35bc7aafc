// The history: every play, day and collection. It is too large for memory, so it stays in the
// database. The cabinet asks for one page of it at a time with `ledger_history`, and the store's
// thread answers. No query takes longer as the years add up.
#pragma once

#include "store/model/books.h"
#include "store/model/scores.h"
#include "store/model/takings.h"

enum { HISTORY_PAGE_ROWS = TABLE_ROWS, HISTORY_BARS_MAX = 62, HISTOGRAM_BARS = 12 };

// After each: the fields of the query that it reads, and those of the page that it fills.
enum history_kind {
    // Lists, the newest first. Each reads `from`, and fills `older` and `newer`.
    HISTORY_PLAYS,       // -> scores, dropped
    HISTORY_HIDDEN,      // -> scores
    HISTORY_DAYS,        // -> bars: the days on which a score was made
    HISTORY_TABLES,      // day, which may be ALL_TIME -> scores: the leader of each table
    HISTORY_COLLECTIONS, // -> collections

    HISTORY_TABLE,      // key, day -> scores
    HISTORY_AROUND,     // key, day, number (a play), player -> scores, first_place: that score's
                        // neighbours
    HISTORY_CODE,       // code -> one score or none, rank
    HISTORY_COLLECTION, // number -> one collection or none, counters

    // Charts, with the empty bars too.
    HISTORY_BY_DAY,  // day, days, currency -> bars: that many days, ending with `day`
    HISTORY_BY_HOUR, // the same -> bars: the 24 hours from the day's start, summed over those days
    HISTORY_LENGTHS, // key.game -> bars, median, mean: a histogram of recent plays, in seconds
    HISTORY_SCORES,  // key.game -> the same, in points
};

// Leave the fields that the kind does not read at zero.
struct history_query {
    enum history_kind kind;
    int64_t from; // zero for the first page, and then a page's `older` or `newer`
    int64_t day, number;
    int days, player;
    struct table_key key;
    char code[CLAIM_CODE_SIZE]; // from `claim_code_parse`
    char currency[CURRENCY_CODE_SIZE];
};

struct history_bar {
    int64_t at;    // the day, the hour, or the least value in the bar; the last bar has no top
    int64_t plays; // one for each player who reached game over
    int64_t value; // of the coins and cards taken
    int64_t minor; // the same in money, as far as it was in the query's currency
};

struct collection {
    int64_t number;
    char cabinet[CABINET_NAME_SIZE]; // its name at the time
    int64_t from, to;                // dates
    int64_t plays;
    struct takings cash;
};

struct history_page {
    struct history_query query;
    bool failed; // the history could not be read
    int count;
    union {
        struct score scores[HISTORY_PAGE_ROWS];
        struct collection collections[HISTORY_PAGE_ROWS];
        struct history_bar bars[HISTORY_BARS_MAX];
    };
    int64_t older, newer; // the `from` of the next page each way; zero if there is none
    int64_t dropped;      // how many scores have been dropped for their age
    struct rank rank;     // `today` is the place on the score's own day
    int64_t first_place;  // of the first of the scores
    int64_t median, mean;
    struct audit counters;     // as they stood just before the collection
    struct history_page *next; // in a receipt's list
};
