// Queries of the history. Each follows an index, and reads little more than it returns.
#pragma once

#include "store/model/leaderboards.h"
#include "store/sql/sql.h"

// Fills a page from its query.
void history_read_page(struct sql *sql, struct history_page *page);

// Returns the leaderboards for the caller to destroy, even after an error.
struct leaderboards *history_read_leaderboards(struct sql *sql, int64_t today);

struct table history_read_table(struct sql *sql, const struct table_key *key, int64_t day);
struct play_codes history_read_codes(struct sql *sql, int64_t play);

// Returns how many scores have been dropped for their age.
int64_t history_count_dropped(struct sql *sql);

// Returns the id of the table with that key, or zero.
int64_t history_find_table(struct sql *sql, const struct table_key *key);

// For `sql_next`: every table's key, by game, rules, level and age.
sqlite3_stmt *history_select_keys(struct sql *sql);
struct table_key history_key_of(sqlite3_stmt *row);

// For `sql_next`: the scores of the first `count` plays after that one, the oldest first.
sqlite3_stmt *history_select_plays(struct sql *sql, int64_t after, int count);
struct score history_score_of(sqlite3_stmt *row);
