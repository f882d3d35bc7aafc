#include "store/sql/book_tables.h"

#include <string.h>

static void read_cabinet(struct sql *sql, struct books *books)
{
    struct money *money = &books->money;
    int64_t *const numbers[] = {
        &books->day_starts,   &books->date,           &books->today,
        &books->last_play,    &books->first_play_run, &books->last_collection,
        &books->period_began, &books->collected,      &books->restored,
        &books->backup_age,   &books->pulse_times[0], &books->pulse_times[1],
        &money->credits,      &money->part,           &money->towards_bonus,
        &money->players,      &money->stake,          &books->notch_time,
        &money->worth,
    };
    sqlite3_stmt *row = SQL_QUERY(
        sql, "SELECT random_id, name, game, currency, day_starts, date, today, last_play,"
             " first_play_run, last_collection, period_began, collected, restored, backup_age,"
             " pulse_time1, pulse_time2, credits, part, towards_bonus, players, stake, notch_time,"
             " worth FROM cabinet");
    while (sql_next(sql, row)) {
        SQL_COPY(books->id, row, 0);
        SQL_COPY(books->name, row, 1);
        SQL_COPY(money->game, row, 2);
        SQL_COPY(money->currency, row, 3);
        for (int i = 0; i < COUNT_OF(numbers); i++)
            *numbers[i] = sqlite3_column_int64(row, 4 + i);
    }
}

static void write_cabinet(struct sql *sql, const struct books *books)
{
    const struct money *money = &books->money;
    SQL_RUN(
        sql,
        "UPDATE cabinet SET random_id = ?, name = ?, game = ?, day_starts = ?, date = ?, today = ?,"
        " last_play = ?, first_play_run = ?, last_collection = ?, period_began = ?, collected = ?,"
        " restored = ?, backup_age = ?, pulse_time1 = ?, pulse_time2 = ?, credits = ?, part = ?,"
        " towards_bonus = ?, players = ?, stake = ?, notch_time = ?, currency = ?, worth = ?",
        sql_text(books->id), sql_text(books->name), sql_text(money->game),
        sql_int(books->day_starts), sql_int(books->date), sql_int(books->today),
        sql_int(books->last_play), sql_int(books->first_play_run), sql_int(books->last_collection),
        sql_int(books->period_began), sql_int(books->collected), sql_int(books->restored),
        sql_int(books->backup_age), sql_int(books->pulse_times[0]), sql_int(books->pulse_times[1]),
        sql_int(money->credits), sql_int(money->part), sql_int(money->towards_bonus),
        sql_int(money->players), sql_int(money->stake), sql_int(books->notch_time),
        sql_text(money->currency), sql_int(money->worth));
}

static void read_counters(struct sql *sql, struct money *money)
{
    sqlite3_stmt *row = SQL_QUERY(sql, "SELECT name, lifetime, period FROM counters LIMIT ?",
                                  sql_int(COUNTERS_MAX));
    while (sql_next(sql, row)) {
        struct counter *counter = &money->counters[money->counter_count++];
        SQL_COPY(counter->name, row, 0);
        counter->amount =
            (struct amount){sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2)};
    }
}

static void read_faults(struct sql *sql, struct books *books)
{
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT kind, message, date, times FROM faults ORDER BY id LIMIT ?",
                  sql_int(FAULTS_KEPT));
    while (sql_next(sql, row)) {
        struct fault *fault = &books->faults[books->fault_count++];
        SQL_COPY(fault->kind, row, 0);
        SQL_COPY(fault->message.chars, row, 1);
        fault->date = sqlite3_column_int64(row, 2);
        fault->times = sqlite3_column_int64(row, 3);
    }
}

static void read_records(struct sql *sql, struct books *books)
{
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT name, value, data FROM records LIMIT ?", sql_int(RECORDS_MAX));
    while (sql_next(sql, row)) {
        struct record *record = &books->records[books->record_count++];
        SQL_COPY(record->name, row, 0);
        record->value = sqlite3_column_int(row, 1);
        record->size = MIN(sqlite3_column_bytes(row, 2), RECORD_DATA_MAX);
        if (record->size > 0)
            memcpy(record->data, sqlite3_column_blob(row, 2), record->size);
    }
}

static void read_settings(struct sql *sql, struct books *books)
{
    sqlite3_stmt *row = SQL_QUERY(sql, "SELECT key, text FROM settings LIMIT ?", sql_int(KV_MAX));
    while (sql_next(sql, row)) {
        struct kv_pair *pair = &books->kv[books->kv_count++];
        SQL_COPY(pair->key, row, 0);
        SQL_COPY(pair->text, row, 1);
    }
}

struct books *book_tables_read(struct sql *sql)
{
    struct books *books = books_create();
    read_cabinet(sql, books);
    read_counters(sql, &books->money);
    read_faults(sql, books);
    read_records(sql, books);
    read_settings(sql, books);
    return books;
}

// Each of these deletes the rows whose places in the array have changed, and then writes what is in
// those places now. Bytes that differ with no meaning cost only a needless write.
#define DIFFERS(array, count, i) \
    ((i) >= MIN(books->count, before->count) || \
     memcmp((const char *)&books->array[i], (const char *)&before->array[i], \
            sizeof books->array[i]) != 0)

static void write_counters(struct sql *sql, const struct books *books, const struct books *before)
{
    for (int i = 0; i < before->money.counter_count; i++)
        if (DIFFERS(money.counters, money.counter_count, i))
            SQL_RUN(sql, "DELETE FROM counters WHERE name = ?",
                    sql_text(before->money.counters[i].name));
    for (int i = 0; i < books->money.counter_count; i++) {
        const struct counter *counter = &books->money.counters[i];
        if (DIFFERS(money.counters, money.counter_count, i))
            SQL_RUN(sql, "INSERT INTO counters VALUES(?, ?, ?)", sql_text(counter->name),
                    sql_int(counter->amount.lifetime), sql_int(counter->amount.period));
    }
}

static void write_faults(struct sql *sql, const struct books *books, const struct books *before)
{
    SQL_RUN(sql, "DELETE FROM faults WHERE id >= ?", sql_int(books->fault_count));
    for (int i = 0; i < books->fault_count; i++) {
        const struct fault *fault = &books->faults[i];
        if (DIFFERS(faults, fault_count, i))
            SQL_RUN(sql, "REPLACE INTO faults VALUES(?, ?, ?, ?, ?)", sql_int(i),
                    sql_text(fault->kind), sql_text(fault->message.chars), sql_int(fault->date),
                    sql_int(fault->times));
    }
}

static void write_records(struct sql *sql, const struct books *books, const struct books *before)
{
    for (int i = 0; i < before->record_count; i++)
        if (DIFFERS(records, record_count, i))
            SQL_RUN(sql, "DELETE FROM records WHERE name = ?", sql_text(before->records[i].name));
    for (int i = 0; i < books->record_count; i++) {
        const struct record *record = &books->records[i];
        if (DIFFERS(records, record_count, i))
            SQL_RUN(sql, "INSERT INTO records VALUES(?, ?, ?)", sql_text(record->name),
                    sql_int(record->value), sql_blob(record->data, record->size));
    }
}

static void write_settings(struct sql *sql, const struct books *books, const struct books *before)
{
    for (int i = 0; i < before->kv_count; i++)
        if (DIFFERS(kv, kv_count, i))
            SQL_RUN(sql, "DELETE FROM settings WHERE key = ?", sql_text(before->kv[i].key));
    for (int i = 0; i < books->kv_count; i++)
        if (DIFFERS(kv, kv_count, i))
            SQL_RUN(sql, "INSERT INTO settings VALUES(?, ?)", sql_text(books->kv[i].key),
                    sql_text(books->kv[i].text));
}

void book_tables_write(struct sql *sql, const struct books *books, const struct books *before)
{
    write_cabinet(sql, books);
    write_counters(sql, books, before);
    write_faults(sql, books, before);
    write_records(sql, books, before);
    write_settings(sql, books, before);
}
