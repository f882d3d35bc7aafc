// The best scores. A table is a view of them: one game under one set of rules, for all time or for
// one day. Ties go to the earlier play by its number, so no clock can reorder a table.
#pragma once

#include "store/model/money.h"

enum { TABLE_ROWS = 10, SCORES_MAX = 2048, RULES_SIZE = 64, SCORE_NAME_SIZE = 16 };
enum { REPLAY_BYTES_MAX = 256 << 10, ALL_REPLAYS_BYTES_MAX = 32 << 20 };
enum { ALL_TIME = -1 }; // in place of a day

#define UNNAMED "---"

struct table_key {
    char game[GAME_NAME_SIZE];
    char rules[RULES_SIZE]; // difficulty, lives, variant and map: "normal,lives=3"
};

struct score {
    struct table_key key;
    char name[SCORE_NAME_SIZE];
    int64_t points;
    int64_t play, player; // plays are numbered from 1, players from 0
    int64_t date;         // seconds since 1970, or zero if the clock was unset
    int64_t day;          // whose table it is in, as 20270131; ALL_TIME for none
    int64_t replay;       // the hash of its replay
    int64_t replay_size;  // zero if it has none
};

struct table {
    int count;
    struct score rows[TABLE_ROWS]; // the best first
};

struct scores {
    int count;
    struct score items[SCORES_MAX]; // in no order
};

struct table_key table_key_of(const char *game, const char *rules);
bool table_key_equal(const struct table_key *a, const struct table_key *b);

struct table scores_table(const struct scores *scores, const struct table_key *key, int64_t day);

// Steps through the tables that have a score, by game and then rules. Start from a zeroed key.
bool scores_next_key(const struct scores *scores, struct table_key *key);

// Adds a score, and forgets those that are then in no table. Returns false if it is one of them.
bool scores_add(struct scores *scores, const struct score *score);

void scores_rename(struct scores *scores, int64_t play, int player, const char *name);
void scores_delete(struct scores *scores, const struct score *score);

// Moves the scores of plays from `first_play` on out of one day's tables and into another's.
void scores_move_day(struct scores *scores, int64_t first_play, int64_t from, int64_t to);

bool scores_use_replay(const struct scores *scores, int64_t replay);
