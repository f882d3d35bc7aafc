// The score tables that linked cabinets share: for each table key, the ten best of all their
// scores, in the present event and today. Merging gives the same tables in any order, and a score
// that comes twice is listed once.
#pragma once

#include "store/model/leaderboards.h"

enum { SHARED_BOARDS_MAX = 128 };

struct shared_score {
    char name[SCORE_NAME_SIZE];
    char cabinet[CABINET_NAME_SIZE], cabinet_id[CABINET_ID_SIZE]; // where it was made
    bool continued;
    bool own; // read from this cabinet's store; a copied card has the same id, name and plays
    int64_t points;
    int64_t play, player, date; // as that cabinet has them
};

struct shared_table {
    int count;
    struct shared_score rows[TABLE_ROWS]; // the best first
};

struct shared_board {
    struct table_key key;
    struct shared_table tables[SPANS]; // SPAN_ALL_TIME is since the event began
};

// In the order of their keys. A zeroed list is empty.
struct shared_boards {
    int count;
    struct shared_board *items;
};

// Whether these are one score, whatever its name is by now.
bool shared_score_same(const struct shared_score *a, const struct shared_score *b);

// Puts a score in its place, unless it is there already or too low. Between cabinets a tie goes to
// the earlier date.
void shared_table_insert(struct shared_table *table, const struct shared_score *score);

// Returns this cabinet's table in this form.
struct shared_table shared_table_from(const struct table *table, const char *cabinet,
                                      const char *cabinet_id);

// Each may return NULL: if that key has none, or if there is no room for another.
struct shared_board *shared_boards_find(const struct shared_boards *boards,
                                        const struct table_key *key);
struct shared_board *shared_boards_find_or_add(struct shared_boards *boards,
                                               const struct table_key *key);

// Whether the list has this board with just these rows.
bool shared_boards_hold(const struct shared_boards *boards, const struct shared_board *board);

// Adds the scores of one span of `more`.
void shared_boards_merge(struct shared_boards *boards, const struct shared_boards *more,
                         enum table_span span);

struct shared_boards shared_boards_copy(const struct shared_boards *boards);

// Frees them, and leaves the list empty.
void shared_boards_finish(struct shared_boards *boards);
