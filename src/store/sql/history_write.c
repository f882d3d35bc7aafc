#include "store/sql/history_write.h"

#include <inttypes.h>
#include <stdlib.h>

#include "store/sql/history_read.h"

enum { RECENT_REPLAYS = 250, DISK_BLOCK_BYTES = 4096 };

struct closed_period {
    struct collection collection;
    struct audit counters;
};

struct history_change {
    struct ledger_entry *entry; // without its replay and records
    struct entry_context context;
    struct closed_period *period; // for a collection
};

static bool changes_history(const struct ledger_entry *entry)
{
    switch (entry->kind) {
    case ENTRY_DAY:
    case ENTRY_COINS:
    case ENTRY_END:
    case ENTRY_NAME:
    case ENTRY_HIDE:
    case ENTRY_UNHIDE:
    case ENTRY_REKEY:
    case ENTRY_RESET:
    case ENTRY_COLLECT:
        return true;
    default:
        return false;
    }
}

static struct closed_period *close_period(const struct books *books, int64_t date)
{
    struct closed_period *period = allocate(1, sizeof *period);
    period->collection =
        (struct collection){books->last_collection + 1, .from = books->period_began, .to = date};
    TEXT_COPY(period->collection.cabinet, books_cabinet_name(books).chars);
    audit_list(&books->money, &period->counters);
    return period;
}

void history_changes_apply(struct history_changes *changes, struct books *books,
                           const struct ledger_entry *entry)
{
    struct history_change change = {0};
    if (entry->kind == ENTRY_COLLECT)
        change.period = close_period(books, entry->when.date);
    change.context = books_apply(books, entry);
    if (!changes_history(entry))
        return;
    change.entry = allocate(1, sizeof *entry);
    *change.entry = *entry;
    changes->items = allocate_one_more(changes->items, changes->count, sizeof change);
    changes->items[changes->count++] = change;
    changes->bytes += entry_size(entry);
}

void history_changes_clear(struct history_changes *changes)
{
    for (int i = 0; i < changes->count; i++) {
        free(changes->items[i].entry);
        free(changes->items[i].period);
    }
    free(changes->items);
    *changes = (struct history_changes){0};
}

// A fingerprint keeps its revision through a reset, so that the plays of both can be told apart.
static int64_t find_or_add_table(struct sql *sql, const struct table_key *key)
{
    const int64_t found = history_find_table(sql, key);
    if (found)
        return found;
    return SQL_NUMBER(
        sql,
        "INSERT INTO score_tables(game, rules, level, fingerprint, revision)"
        " SELECT ?1, ?2, ?3, ?4,"
        " coalesce(max(revision) FILTER(WHERE fingerprint = ?4), max(revision) + 1, 1)"
        " FROM score_tables WHERE game = ?1 AND rules = ?2 AND level = ?3 RETURNING id",
        sql_text(key->game), sql_text(key->rules), sql_text(key->level), sql_int(key->fingerprint));
}

// A row belongs to one run of the program, named by its first play, so that `move_day` can find it.
static void add_to_hour(struct sql *sql, const struct history_change *change, const char *currency,
                        struct history_bar more)
{
    SQL_RUN(sql,
            "INSERT INTO hours VALUES(?1, ?2, ?3, ?4, ?5, ?6, ?7)"
            " ON CONFLICT DO UPDATE SET plays = plays + ?4, value = value + ?5, minor = minor + ?7",
            sql_int(change->context.day), sql_int(change->context.first_play_run),
            sql_int(change->entry->when.hour), sql_int(more.plays), sql_int(more.value),
            sql_text(currency), sql_int(more.minor));
}

// When the clock is put right, what happened today since the start is still today's.
static void move_day(struct sql *sql, const struct history_change *change)
{
    const struct sql_value from = sql_int(change->context.day_before),
                           to = sql_int(change->context.day),
                           run = sql_int(change->context.first_play_run);
    SQL_RUN(sql, "UPDATE plays SET day = ? WHERE day = ? AND play >= ?", to, from, run);
    SQL_RUN(sql,
            "INSERT INTO hours SELECT ?1, run, ?2, plays, value, currency, minor FROM hours"
            " WHERE day = ?3 AND run = ?4 ON CONFLICT DO UPDATE SET plays = plays + excluded.plays,"
            " value = value + excluded.value, minor = minor + excluded.minor",
            to, sql_int(change->entry->when.hour), from, run);
    SQL_RUN(sql, "DELETE FROM hours WHERE day = ? AND run = ?", from, run);
}

static void add_coins(struct sql *sql, const struct history_change *change)
{
    const struct prices *prices = &change->entry->coins.prices;
    const int64_t value = entry_coin_value(change->entry);
    add_to_hour(sql, change, prices->currency,
                (struct history_bar){.value = value, .minor = value * prices->worth});
}

// All paid the same to start, and each a credit for each of their continues.
static int64_t credits_paid(const struct history_change *change, int player)
{
    const struct ledger_entry *entry = change->entry;
    int64_t to_start = change->context.stake;
    for (int i = 0; i < entry->end.players; i++)
        to_start -= entry->end.continues[i];
    return MAX(to_start, 0) / entry->end.players + entry->end.continues[player];
}

static void add_play(struct sql *sql, const struct history_change *change)
{
    const struct ledger_entry *entry = change->entry;
    const struct entry_context *context = &change->context;
    const int64_t table = find_or_add_table(sql, &entry->end.key);
    for (int player = 0; player < entry->end.players; player++)
        SQL_RUN(
            sql,
            "INSERT INTO plays(play, player, score_table, name, score, date, day, ticks, credits,"
            " tickets, continued) VALUES(?, ?, ?, '" UNNAMED "', ?, ?, ?, ?, ?, ?, ?)",
            sql_int(context->play), sql_int(player), sql_int(table),
            sql_int(entry->end.points[player]), sql_int(entry->when.date), sql_int(context->day),
            sql_int(entry->end.ticks), sql_int(credits_paid(change, player)),
            sql_int(entry->end.tickets[player]), sql_int(entry->end.continues[player] > 0));
    if (entry->end.replay.size > 0)
        SQL_RUN(sql, "INSERT INTO replays VALUES(?, ?, ?)", sql_int(context->play),
                sql_int(entry->end.replay_hash), sql_int((int64_t)entry->end.replay.size));
    add_to_hour(sql, change, "", (struct history_bar){.plays = entry->end.players});
}

static void set_hidden(struct sql *sql, const struct score *score, bool hidden)
{
    SQL_RUN(sql,
            "UPDATE plays SET hidden = ? WHERE play = ? AND player = ? AND score = ? AND date = ?",
            sql_int(hidden), sql_int(score->play), sql_int(score->player), sql_int(score->points),
            sql_int(score->date));
}

static void rekey(struct sql *sql, const struct table_key *from, const struct table_key *to)
{
    const int64_t old = history_find_table(sql, from), existing = history_find_table(sql, to);
    if (existing) {
        SQL_RUN(sql, "UPDATE plays SET score_table = ? WHERE score_table = ?", sql_int(existing),
                sql_int(old));
        SQL_RUN(sql, "DELETE FROM score_tables WHERE id = ?", sql_int(old));
    } else {
        SQL_RUN(sql, "UPDATE score_tables SET rules = ?, level = ?, fingerprint = ? WHERE id = ?",
                sql_text(to->rules), sql_text(to->level), sql_int(to->fingerprint), sql_int(old));
    }
}

static void reset(struct sql *sql, enum reset what, int64_t today)
{
    if (what == RESET_SCORES)
        SQL_RUN(sql, "UPDATE score_tables SET retired = 1");
    if (what != RESET_TODAY)
        return;
    SQL_RUN(sql,
            "UPDATE plays SET in_day_table = 0"
            " WHERE day = ? AND score > 0 AND NOT hidden AND in_day_table",
            sql_int(today));
    SQL_RUN(sql,
            "UPDATE plays INDEXED BY plays_hidden SET in_day_table = 0 WHERE hidden AND day = ?",
            sql_int(today));
}

static void add_collection(struct sql *sql, const struct closed_period *period)
{
    const struct collection *collection = &period->collection;
    SQL_RUN(sql, "INSERT INTO collections VALUES(?, ?, ?, ?)", sql_int(collection->number),
            sql_text(collection->cabinet), sql_int(collection->from), sql_int(collection->to));
    for (int i = 0; i < period->counters.count; i++) {
        const struct counter *counter = &period->counters.rows[i];
        SQL_RUN(sql, "INSERT INTO collection_counters VALUES(?, ?, ?, ?, ?)",
                sql_int(collection->number), sql_int(i), sql_text(counter->name),
                sql_int(counter->amount.lifetime), sql_int(counter->amount.period));
    }
}

static void write_change(struct sql *sql, const struct history_change *change)
{
    const struct ledger_entry *entry = change->entry;
    const struct entry_context *context = &change->context;
    switch (entry->kind) {
    case ENTRY_DAY:
        if (entry->day.jumped && context->day != context->day_before)
            move_day(sql, change);
        break;
    case ENTRY_COINS:
        add_coins(sql, change);
        break;
    case ENTRY_END:
        add_play(sql, change);
        break;
    case ENTRY_NAME:
        SQL_RUN(sql, "UPDATE plays SET name = ? WHERE play = ? AND player = ?",
                sql_text(entry->score.name), sql_int(context->play), sql_int(entry->score.player));
        break;
    case ENTRY_HIDE:
    case ENTRY_UNHIDE:
        set_hidden(sql, &entry->score, entry->kind == ENTRY_HIDE);
        break;
    case ENTRY_REKEY:
        rekey(sql, &entry->rekey.from, &entry->rekey.to);
        break;
    case ENTRY_RESET:
        reset(sql, entry->reset, context->day);
        break;
    case ENTRY_COLLECT:
        add_collection(sql, change->period);
        break;
    default:
        break;
    }
}

void history_write(struct sql *sql, const struct history_changes *changes)
{
    for (int i = 0; i < changes->count; i++)
        write_change(sql, &changes->items[i]);
}

void history_give_codes(struct sql *sql, const char *salt, const uint8_t secret[CLAIM_SECRET_BYTES])
{
    // A code that another score has is refused by the index, and the next attempt gives another.
    for (int attempt = 0, lacking = 1; lacking > 0; attempt++) {
        lacking = 0;
        sqlite3_stmt *row =
            SQL_QUERY(sql, "SELECT play, player, score FROM plays WHERE code IS NULL");
        for (; sql_next(sql, row); lacking++) {
            const int64_t play = sqlite3_column_int64(row, 0),
                          player = sqlite3_column_int64(row, 1);
            char code[CLAIM_CODE_SIZE];
            claim_code_make(code, secret,
                            text_format("%s %" PRId64 " %" PRId64 " %lld %d", salt, play, player,
                                        sqlite3_column_int64(row, 2), attempt)
                                .chars);
            SQL_RUN(sql, "UPDATE OR IGNORE plays SET code = ? WHERE play = ? AND player = ?",
                    sql_text(code), sql_int(play), sql_int(player));
        }
    }
}

// Whether ten scores beat `old` in its all-time table, or in the part of it that `within` picks.
#define BEATEN_BY_TEN(within) \
    "EXISTS(SELECT 1 FROM plays WHERE " within " score_table = old.score_table AND score > 0" \
    " AND NOT hidden AND continued IN (0, old.continued)" \
    " AND score >= iif(old.continued, 0, old.score) AND (continued, -score, play, player)" \
    " < (old.continued, -old.score, old.play, old.player) LIMIT 1 OFFSET 9)"
#define OUT_OF_ALL_TIME_TABLE BEATEN_BY_TEN("")
#define OUT_OF_DAY_TABLE BEATEN_BY_TEN("day = old.day AND in_day_table AND")
static_assert(TABLE_ROWS == 10, "the statements count to ten");

void history_drop_old_plays(struct sql *sql, int64_t kept)
{
    const int64_t from = SQL_NUMBER(sql, "SELECT pruned_to_play FROM store");
    const int64_t to = SQL_NUMBER(sql, "SELECT max(play) FROM plays") - kept;
    if (to <= from)
        return;
    SQL_RUN(sql,
            "DELETE FROM plays AS old WHERE play > ? AND play <= ? AND (score <= 0"
            " OR (SELECT retired FROM score_tables WHERE id = score_table)"
            " OR iif(in_day_table, " OUT_OF_DAY_TABLE ", " OUT_OF_ALL_TIME_TABLE "))",
            sql_int(from), sql_int(to));
    SQL_RUN(sql, "UPDATE store SET pruned_to_play = ?, scores_dropped = scores_dropped + changes()",
            sql_int(to));
}

// Each play that has a replay, with its place among those in its table. Hidden scores are ranked
// apart, so that they keep their replays and push out no others.
#define RANKED_REPLAYS \
    "(SELECT play, size, min(place) AS place FROM (SELECT play, size, row_number() OVER" \
    " (PARTITION BY score_table, hidden ORDER BY continued, score DESC, play) AS place" \
    " FROM replays CROSS JOIN plays USING(play) CROSS JOIN score_tables ON id = score_table" \
    " WHERE NOT retired) GROUP BY play)"

int history_drop_old_replays(struct sql *sql)
{
    SQL_RUN(
        sql,
        "DELETE FROM replays WHERE play NOT IN (SELECT play FROM " RANKED_REPLAYS
        " WHERE place <= 10"
        " OR play > coalesce((SELECT play FROM replays ORDER BY play DESC LIMIT 1 OFFSET ?), 0))",
        sql_int(RECENT_REPLAYS));
    if (SQL_NUMBER(sql, "SELECT sum(max(size, ?)) FROM replays", sql_int(DISK_BLOCK_BYTES)) <=
        ALL_REPLAYS_BYTES_MAX)
        return 0;
    SQL_RUN(sql,
            "DELETE FROM replays WHERE play IN (SELECT play FROM (SELECT play, sum(max(size, ?))"
            " OVER (ORDER BY place, play DESC) AS total FROM " RANKED_REPLAYS ") WHERE total > ?)",
            sql_int(DISK_BLOCK_BYTES), sql_int(ALL_REPLAYS_BYTES_MAX));
    return sqlite3_changes(sql->handle);
}
