#include "link/own_scores.h"

#include <stdlib.h>

#include "store/disk/snapshot.h"
#include "store/sql/history_read.h"

// Up to this many plays, reading all of an event's is quicker than skipping the older high scores.
enum { SHORT_EVENT_PLAYS = 2000 };

#define SELECT_BEST(where) \
    "SELECT name, score, continued, play, player, date FROM plays WHERE " where \
    " AND score > 0 AND NOT hidden ORDER BY continued, score DESC, play, player LIMIT ?4"

struct reading {
    struct own_scores own;
    const char *name;
    struct heard_event heard;
};

// A play with no date, or with one in the future, is taken to be from before the event.
static int64_t last_play_before(struct sql *sql, struct heard_event heard)
{
    return SQL_NUMBER(
        sql, "SELECT play FROM plays WHERE date <= ? OR date > ? ORDER BY play DESC LIMIT 1",
        sql_int(MAX(heard.began, 0)), sql_int(heard.now));
}

// Returns the number of the last play that is not in the event.
static int64_t read_event(struct sql *sql, struct reading *reading)
{
    struct own_scores *own = &reading->own;
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT text FROM settings WHERE key = ?", sql_text(LINK_EVENT_KEY));
    while (sql_next(sql, row))
        SQL_COPY(own->record, row, 0);
    json_t *record = json_loads(own->record, 0, NULL);
    int64_t after;
    if (!message_read_number(&after, record, "after", INT64_MAX) ||
        !message_read_event(&own->event, record))
        after = 0;
    json_decref(record);

    const struct link_event *heard = reading->heard.event;
    if (heard && !text_equal(heard->id, own->event.id))
        after = heard->id[0] ? last_play_before(sql, reading->heard) : 0;
    if (heard)
        own->event = *heard;
    after = MIN(after, own->snapshot.last_play);

    record = message_of_event(&own->event);
    json_object_set_new(record, "after", json_integer(after));
    const size_t size = json_dumpb(record, own->record, sizeof own->record - 1, JSON_COMPACT);
    own->record[size < sizeof own->record ? size : 0] = '\0';
    json_decref(record);
    return after;
}

static struct shared_table read_table(struct sql *sql, const struct scores_snapshot *snapshot,
                                      int64_t id, int64_t day, int64_t after)
{
    // The plus keeps SQLite off the index of scores.
    const char *query =
        day != ALL_TIME
            ? SELECT_BEST("score_table = ?1 AND +play > ?2 AND day = ?3 AND in_day_table")
        : snapshot->last_play - after > SHORT_EVENT_PLAYS
            ? SELECT_BEST("score_table = ?1 AND +play > ?2")
            : SELECT_BEST("+score_table = ?1 AND play > ?2");
    struct table table = {0};
    sqlite3_stmt *row =
        SQL_QUERY(sql, query, sql_int(id), sql_int(after), sql_int(day), sql_int(TABLE_ROWS));
    while (sql_next(sql, row)) {
        struct score *score = &table.rows[table.count++];
        SQL_COPY(score->name, row, 0);
        score->points = sqlite3_column_int64(row, 1);
        score->continued = sqlite3_column_int(row, 2);
        score->play = sqlite3_column_int64(row, 3);
        score->player = sqlite3_column_int64(row, 4);
        score->date = sqlite3_column_int64(row, 5);
    }
    return shared_table_from(&table, snapshot->name, snapshot->id);
}

static void read_all(struct sql *sql, void *context)
{
    struct reading *reading = context;
    struct scores_snapshot *snapshot = &reading->own.snapshot;
    shared_boards_finish(&snapshot->boards);
    reading->own = (struct own_scores){0};
    TEXT_COPY(snapshot->name, reading->name);
    int64_t today = 0;
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT random_id, last_play, today, day_starts FROM cabinet");
    while (sql_next(sql, row)) {
        SQL_COPY(snapshot->id, row, 0);
        snapshot->last_play = sqlite3_column_int64(row, 1);
        today = sqlite3_column_int64(row, 2);
        snapshot->day_starts = sqlite3_column_int(row, 3);
    }
    const int64_t after = read_event(sql, reading);
    TEXT_COPY(snapshot->event, reading->own.event.id);

    // The newest first, in case there are more than a snapshot holds.
    row = SQL_QUERY(sql, "SELECT game, rules, level, fingerprint, id FROM score_tables"
                         " WHERE NOT retired ORDER BY id DESC");
    while (sql_next(sql, row)) {
        const struct table_key key = history_key_of(row);
        const int64_t id = sqlite3_column_int64(row, 4);
        const struct shared_table best = read_table(sql, snapshot, id, ALL_TIME, after);
        struct shared_board *board =
            best.count ? shared_boards_find_or_add(&snapshot->boards, &key) : NULL;
        if (board) {
            board->tables[SPAN_ALL_TIME] = best;
            board->tables[SPAN_TODAY] = read_table(sql, snapshot, id, today, after);
        }
    }
}

bool own_scores_read(struct own_scores *own, const char *state, const char *name,
                     struct heard_event heard)
{
    struct reading reading = {.name = name, .heard = heard};
    struct snapshot snapshot = {.folder = state};
    const bool read = snapshot_read(&snapshot, read_all, &reading, 0, &(struct disk){0}) &&
                      snapshot.recovery.outcome != RECOVERY_PARTIAL && reading.own.snapshot.id[0];
    snapshot_finish(&snapshot);
    shared_boards_finish(read ? &own->snapshot.boards : &reading.own.snapshot.boards);
    if (read)
        *own = reading.own;
    return read;
}
