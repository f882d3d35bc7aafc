#include "store/sql/history_read.h"

#include <stdlib.h>
#include <string.h>

#include "base/time.h"

enum { HISTOGRAM_PLAYS = 10000, HOURS = 24 };

#define SCORE_COLUMNS \
    "SELECT game, rules, level, fingerprint, revision, name, score, play, player, date, day," \
    " hash, size, coalesce(ticks, -1), coalesce(credits, -1), tickets, hidden, code, continued"
#define SCORE_JOINS " CROSS JOIN score_tables ON id = score_table LEFT JOIN replays USING(play) "
#define SELECT_SCORES SCORE_COLUMNS " FROM plays" SCORE_JOINS

// These match the conditions of the indexes.
#define IN_TABLE " score > 0 AND NOT hidden "
#define IN_DAY_TABLE IN_TABLE "AND in_day_table "

#define BEST_FIRST "ORDER BY continued, score DESC, play, player LIMIT ? OFFSET ?"

struct table_key history_key_of(sqlite3_stmt *row)
{
    struct table_key key = {.fingerprint = sqlite3_column_int64(row, 3)};
    SQL_COPY(key.game, row, 0);
    SQL_COPY(key.rules, row, 1);
    SQL_COPY(key.level, row, 2);
    return key;
}

struct score history_score_of(sqlite3_stmt *row)
{
    struct score score = {
        .key = history_key_of(row),
        .revision = sqlite3_column_int64(row, 4),
        .points = sqlite3_column_int64(row, 6),
        .play = sqlite3_column_int64(row, 7),
        .player = sqlite3_column_int64(row, 8),
        .date = sqlite3_column_int64(row, 9),
        .day = sqlite3_column_int64(row, 10),
        .replay = sqlite3_column_int64(row, 11),
        .replay_size = sqlite3_column_int64(row, 12),
        .ticks = sqlite3_column_int64(row, 13),
        .credits = sqlite3_column_int64(row, 14),
        .tickets = sqlite3_column_int64(row, 15),
        .hidden = sqlite3_column_int(row, 16),
        .continued = sqlite3_column_int(row, 18),
    };
    SQL_COPY(score.name, row, 5);
    SQL_COPY(score.code, row, 17);
    return score;
}

sqlite3_stmt *history_select_keys(struct sql *sql)
{
    return SQL_QUERY(sql,
                     "SELECT game, rules, level, fingerprint FROM score_tables WHERE NOT retired"
                     " ORDER BY game, rules, level, id");
}

sqlite3_stmt *history_select_plays(struct sql *sql, int64_t after, int count)
{
    return SQL_QUERY(sql,
                     SELECT_SCORES
                     "WHERE play > ?1 AND play < (SELECT min(play) FROM plays WHERE play > ?1) + ?2"
                     " ORDER BY play, player",
                     sql_int(after), sql_int(count));
}

int64_t history_find_table(struct sql *sql, const struct table_key *key)
{
    return SQL_NUMBER(
        sql,
        "SELECT id FROM score_tables"
        " WHERE game = ? AND rules = ? AND level = ? AND fingerprint = ? AND NOT retired",
        sql_text(key->game), sql_text(key->rules), sql_text(key->level), sql_int(key->fingerprint));
}

int64_t history_count_dropped(struct sql *sql)
{
    return SQL_NUMBER(sql, "SELECT scores_dropped FROM store");
}

static int read_scores(struct sql *sql, sqlite3_stmt *row, struct score *scores)
{
    int count = 0;
    while (sql_next(sql, row))
        scores[count++] = history_score_of(row);
    return count;
}

// Selects `count` scores of a table, the best first, after skipping that many.
static sqlite3_stmt *select_best(struct sql *sql, int64_t table, int64_t day, int count,
                                 int64_t skipped)
{
    if (day == ALL_TIME)
        return SQL_QUERY(sql,
                         SCORE_COLUMNS " FROM plays INDEXED BY plays_by_score" SCORE_JOINS
                                       "WHERE score_table = ? AND" IN_TABLE BEST_FIRST,
                         sql_int(table), sql_int(count), sql_int(skipped));
    return SQL_QUERY(sql,
                     SCORE_COLUMNS " FROM plays INDEXED BY plays_by_day" SCORE_JOINS
                                   "WHERE day = ? AND score_table = ? AND" IN_DAY_TABLE BEST_FIRST,
                     sql_int(day), sql_int(table), sql_int(count), sql_int(skipped));
}

struct table history_read_table(struct sql *sql, const struct table_key *key, int64_t day)
{
    struct table table = {0};
    table.count = read_scores(
        sql, select_best(sql, history_find_table(sql, key), day, TABLE_ROWS, 0), table.rows);
    return table;
}

struct leaderboards *history_read_leaderboards(struct sql *sql, int64_t today)
{
    struct leaderboards *boards = leaderboards_create();
    for (sqlite3_stmt *row = history_select_keys(sql); sql_next(sql, row);) {
        const struct table_key key = history_key_of(row);
        struct leaderboard *board = leaderboards_find_or_add(boards, &key);
        board->tables[SPAN_ALL_TIME] = history_read_table(sql, &key, ALL_TIME);
        board->tables[SPAN_TODAY] = history_read_table(sql, &key, today);
    }
    return boards;
}

struct play_codes history_read_codes(struct sql *sql, int64_t play)
{
    struct play_codes codes = {.play = play};
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT player, code FROM plays WHERE play = ? AND player < ?",
                  sql_int(play), sql_int(MAX_PLAYERS));
    while (sql_next(sql, row))
        SQL_COPY(codes.codes[sqlite3_column_int(row, 0)], row, 1);
    return codes;
}

// A list is paged by a positive number that orders its rows, so that a page deep in it costs no
// more than the first. Both statements take that number, the day of the query, and a limit.
struct paged_list {
    const char *down, *up; // the numbers at or below it, falling; those above it, rising
    void (*read_row)(struct sql *sql, struct history_page *page, int64_t number);
};

static void read_list(struct sql *sql, struct history_page *page, const struct paged_list *list)
{
    const struct sql_value from = sql_int(page->query.from ? page->query.from : INT64_MAX - 1);
    const struct sql_value day = sql_int(page->query.day);
    sqlite3_stmt *row = SQL_QUERY(sql, list->down, from, day, sql_int(HISTORY_PAGE_ROWS + 1));
    while (sql_next(sql, row)) {
        if (page->count == HISTORY_PAGE_ROWS)
            page->older = sqlite3_column_int64(row, 0);
        else
            list->read_row(sql, page, sqlite3_column_int64(row, 0));
    }
    page->newer = SQL_NUMBER(sql, list->up, from, day, sql_int(HISTORY_PAGE_ROWS));
}

// A score's number in a list is its play times 256, plus its player.
static void read_play(struct sql *sql, struct history_page *page, int64_t number)
{
    sqlite3_stmt *row = SQL_QUERY(sql, SELECT_SCORES "WHERE play = ?1 / 256 AND player = ?1 % 256",
                                  sql_int(number));
    page->count += read_scores(sql, row, page->scores + page->count);
}

#define PLAY_LIST(where) \
    { \
        "SELECT play * 256 + player FROM plays WHERE " where \
        " (play, player) <= (?1 / 256, ?1 % 256)" \
        " ORDER BY play DESC, player DESC LIMIT ?3", \
            "SELECT play * 256 + player FROM plays WHERE " where \
            " (play, player) > (?1 / 256, ?1 % 256)" \
            " ORDER BY play, player LIMIT ?3", \
            read_play \
    }

#define SELECT_BAR \
    "SELECT sum(plays), sum(value), sum(minor) FILTER(WHERE currency = ?) FROM hours "

static struct history_bar read_bar(struct sql *sql, int64_t at, sqlite3_stmt *row)
{
    struct history_bar bar = {.at = at};
    while (sql_next(sql, row))
        bar = (struct history_bar){at, sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                   sqlite3_column_int64(row, 2)};
    return bar;
}

static struct history_bar read_day_bar(struct sql *sql, const struct history_page *page,
                                       int64_t day)
{
    return read_bar(
        sql, day,
        SQL_QUERY(sql, SELECT_BAR "WHERE day = ?", sql_text(page->query.currency), sql_int(day)));
}

static void read_day(struct sql *sql, struct history_page *page, int64_t number)
{
    page->bars[page->count++] = read_day_bar(sql, page, number - 1);
}

// Leaps through the index from one day to the next. A day's number is one more than the day, since
// the unknown day is zero.
#define DAY_LIST(nearest, beyond, start) \
    "WITH RECURSIVE days(number) AS (SELECT " start " UNION ALL" \
    " SELECT (SELECT " nearest "(day) + 1" \
    " FROM plays WHERE day " beyond " number - 1 AND" IN_DAY_TABLE ") FROM days WHERE number)" \
    " SELECT number FROM days WHERE number LIMIT ?3 OFFSET 1"

static void read_leader(struct sql *sql, struct history_page *page, int64_t table)
{
    page->count += read_scores(sql, select_best(sql, table, page->query.day, 1, 0),
                               page->scores + page->count);
}

#define TABLE_LIST \
    "SELECT id FROM score_tables WHERE NOT retired AND iif(?2 < 0," \
    " EXISTS(SELECT 1 FROM plays WHERE score_table = id AND" IN_TABLE ")," \
    " EXISTS(SELECT 1 FROM plays WHERE day = ?2 AND score_table = id AND" IN_DAY_TABLE ")) "

static void read_counters(struct sql *sql, int64_t collection, struct audit *audit)
{
    audit->count = 0;
    sqlite3_stmt *row = SQL_QUERY(sql,
                                  "SELECT name, lifetime, period FROM collection_counters"
                                  " WHERE collection = ? ORDER BY position LIMIT ?",
                                  sql_int(collection), sql_int(AUDIT_ROWS_MAX));
    while (sql_next(sql, row)) {
        struct counter *counter = &audit->rows[audit->count++];
        SQL_COPY(counter->name, row, 0);
        counter->amount =
            (struct amount){sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2)};
    }
}

static void read_collection(struct sql *sql, struct history_page *page, int64_t number)
{
    read_counters(sql, number, &page->counters);
    sqlite3_stmt *row = SQL_QUERY(
        sql,
        "SELECT cabinet, began, ended, period FROM collections"
        " JOIN collection_counters ON collection = number WHERE number = ? AND name = 'plays'",
        sql_int(number));
    while (sql_next(sql, row)) {
        struct collection *collection = &page->collections[page->count++];
        *collection = (struct collection){
            .number = number,
            .from = sqlite3_column_int64(row, 1),
            .to = sqlite3_column_int64(row, 2),
            .plays = sqlite3_column_int64(row, 3),
            .cash = takings_of(&page->counters, PAID_IN_CASH, AUDIT_PERIOD),
        };
        SQL_COPY(collection->cabinet, row, 0);
    }
}

static const struct paged_list lists[] = {
    [HISTORY_PLAYS] = PLAY_LIST(""),
    [HISTORY_HIDDEN] = PLAY_LIST("hidden AND"),
    [HISTORY_DAYS] = {DAY_LIST("max", "<", "?1 + 1"), DAY_LIST("min", ">", "?1"), read_day},
    [HISTORY_TABLES] = {TABLE_LIST "AND id <= ?1 ORDER BY id DESC LIMIT ?3",
                        TABLE_LIST "AND id > ?1 ORDER BY id LIMIT ?3", read_leader},
    [HISTORY_COLLECTIONS] =
        {"SELECT number FROM collections WHERE number <= ?1 ORDER BY 1 DESC LIMIT ?3",
         "SELECT number FROM collections WHERE number > ?1 ORDER BY 1 LIMIT ?3", read_collection},
};

static int read_place(struct sql *sql, const struct score *score, int64_t day)
{
    const struct table table = history_read_table(sql, &score->key, day);
    return table_place(&table, score->play, score->player);
}

static void read_claim(struct sql *sql, struct history_page *page)
{
    const struct score *score = page->scores;
    page->count =
        read_scores(sql, SQL_QUERY(sql, SELECT_SCORES "WHERE code = ?", sql_text(page->query.code)),
                    page->scores);
    if (page->count > 0)
        page->rank =
            (struct rank){read_place(sql, score, ALL_TIME), read_place(sql, score, score->day)};
}

static void read_around(struct sql *sql, struct history_page *page)
{
    const struct history_query *query = &page->query;
    const int64_t table = history_find_table(sql, &query->key);
    const int64_t ahead = SQL_NUMBER(
        sql,
        "SELECT count(*) FROM plays INDEXED BY plays_by_day WHERE day = ? AND score_table = ?"
        " AND" IN_DAY_TABLE "AND (continued, -score, play, player) <"
        " (SELECT continued, -score, play, player FROM plays WHERE play = ? AND player = ?)",
        sql_int(query->day), sql_int(table), sql_int(query->number), sql_int(query->player));
    const int64_t skipped = MAX(ahead - HISTORY_PAGE_ROWS * 2 / 3, 0);
    page->first_place = skipped + 1;
    page->count = read_scores(sql, select_best(sql, table, query->day, HISTORY_PAGE_ROWS, skipped),
                              page->scores);
}

static void read_days_chart(struct sql *sql, struct history_page *page)
{
    page->count = page->query.day ? CLAMP(page->query.days, 0, HISTORY_BARS_MAX) : 0;
    for (int i = 0; i < page->count; i++)
        page->bars[i] =
            read_day_bar(sql, page, calendar_add_days(page->query.day, i + 1 - page->count));
}

static void read_hours_chart(struct sql *sql, struct history_page *page)
{
    const int64_t last = page->query.day, first = calendar_add_days(last, 1 - page->query.days);
    const int64_t first_hour = SQL_NUMBER(sql, "SELECT day_starts / 60 FROM cabinet");
    for (; page->count < HOURS; page->count++) {
        const int64_t hour = (first_hour + page->count) % HOURS;
        page->bars[page->count] =
            read_bar(sql, hour,
                     SQL_QUERY(sql, SELECT_BAR "WHERE day BETWEEN ? AND ? AND hour = ?",
                               sql_text(page->query.currency), sql_int(first), sql_int(last),
                               sql_int(hour)));
    }
}

// Returns the least of 1, 2, 5, 10, 20... that is no less than `least`.
static int64_t round_step(int64_t least)
{
    int64_t power = 1;
    while (power * 5 < least)
        power *= 10;
    return power >= least ? power : power * 2 >= least ? power * 2 : power * 5;
}

static void read_histogram(struct sql *sql, struct history_page *page)
{
    int64_t *values = NULL, sum = 0;
    int count = 0;
    sqlite3_stmt *row =
        SQL_QUERY(sql,
                  "SELECT iif(?, (ticks + ?2 / 2) / ?2, max(score, 0)) AS value FROM plays"
                  " CROSS JOIN score_tables ON id = score_table WHERE game = ? AND value NOT NULL"
                  " AND play > (SELECT max(play) FROM plays) - ? ORDER BY value",
                  sql_int(page->query.kind == HISTORY_LENGTHS), sql_int(TICKS_PER_SECOND),
                  sql_text(page->query.key.game), sql_int(HISTOGRAM_PLAYS));
    while (sql_next(sql, row)) {
        values = allocate_one_more(values, count, sizeof *values);
        sum += values[count++] = sqlite3_column_int64(row, 0);
    }
    if (count == 0)
        return;
    // The top twentieth may share the last bar, so that one marathon cannot flatten the rest.
    const int64_t step = round_step(values[(count - 1) - count / 20] / HISTOGRAM_BARS + 1);
    for (; page->count < HISTOGRAM_BARS; page->count++)
        page->bars[page->count].at = page->count * step;
    for (int i = 0; i < count; i++)
        page->bars[CLAMP(values[i] / step, 0, HISTOGRAM_BARS - 1)].plays++;
    page->median = values[count / 2];
    page->mean = (sum + count / 2) / count;
    free(values);
}

void history_read_page(struct sql *sql, struct history_page *page)
{
    const struct history_query query = page->query;
    struct history_page *const next = page->next;
    memset(page, 0, sizeof *page);
    page->query = query;
    page->next = next;
    page->dropped = history_count_dropped(sql);
    switch (query.kind) {
    case HISTORY_TABLE:
        page->count = read_scores(
            sql, select_best(sql, history_find_table(sql, &query.key), query.day, TABLE_ROWS, 0),
            page->scores);
        break;
    case HISTORY_AROUND:
        read_around(sql, page);
        break;
    case HISTORY_CODE:
        read_claim(sql, page);
        break;
    case HISTORY_COLLECTION:
        read_collection(sql, page, query.number);
        break;
    case HISTORY_BY_DAY:
        read_days_chart(sql, page);
        break;
    case HISTORY_BY_HOUR:
        read_hours_chart(sql, page);
        break;
    case HISTORY_LENGTHS:
    case HISTORY_SCORES:
        read_histogram(sql, page);
        break;
    default:
        read_list(sql, page, &lists[query.kind]);
    }
}
