#include "store/disk/schema.h"

#include <stdlib.h>

// Step N takes a database from version N to the next. Never change a step that has been released:
// add one. The checksum is verified before migrating, so the only safe step adds a column of zeros.
static const char *const migrations[SCHEMA_VERSION] = {
    "CREATE TABLE seal(id INTEGER PRIMARY KEY, hash INT);"
    "CREATE TABLE cabinet(id INTEGER PRIMARY KEY, date INT, today INT, last_play INT,"
    "  first_play_run INT, collected INT, restored INT, backup_age INT, coin_stamp1 INT,"
    "  coin_stamp2 INT, credits INT, part INT, towards_bonus INT, players INT, stake INT,"
    "  game TEXT);"
    "CREATE TABLE counters(id INTEGER PRIMARY KEY, name TEXT, lifetime INT, period INT);"
    "CREATE TABLE scores(id INTEGER PRIMARY KEY, game TEXT, rules TEXT, name TEXT, points INT,"
    "  play INT, player INT, date INT, day INT, replay INT, replay_size INT);"
    "CREATE TABLE faults(id INTEGER PRIMARY KEY, kind TEXT, message TEXT, date INT, times INT);"
    "CREATE TABLE records(id INTEGER PRIMARY KEY, name TEXT, value INT, data BLOB);"
    "CREATE TABLE kept(id INTEGER PRIMARY KEY, key TEXT, text TEXT);",
};

int schema_migrate(sqlite3 *sql, int version)
{
    int result = SQLITE_OK;
    for (; result == SQLITE_OK && version < SCHEMA_VERSION; version++) {
        char *script = allocate_text("%s PRAGMA application_id = %d; PRAGMA user_version = %d;",
                                     migrations[version], SCHEMA_APPLICATION_ID, version + 1);
        result = sqlite3_exec(sql, script, NULL, NULL, NULL);
        free(script);
    }
    return result;
}

#define SIZE_OF(owner, field) sizeof(((struct owner *)0)->field)
#define COLUMN(name, type, owner, field) \
    { \
        name, COLUMN_##type, offsetof(struct owner, field), SIZE_OF(owner, field) \
    }

static const struct column cabinet[] = {
    COLUMN("date", INT64, books, date),
    COLUMN("today", INT64, books, today),
    COLUMN("last_play", INT64, books, last_play),
    COLUMN("first_play_run", INT64, books, first_play_run),
    COLUMN("collected", INT64, books, collected),
    COLUMN("restored", INT64, books, restored),
    COLUMN("backup_age", INT64, books, backup_age),
    COLUMN("coin_stamp1", INT64, books, pulse_times[0]),
    COLUMN("coin_stamp2", INT64, books, pulse_times[1]),
    COLUMN("credits", INT64, books, money.credits),
    COLUMN("part", INT64, books, money.part),
    COLUMN("towards_bonus", INT64, books, money.towards_bonus),
    COLUMN("players", INT64, books, money.players),
    COLUMN("stake", INT64, books, money.stake),
    COLUMN("game", TEXT, books, money.game),
    {0},
};

static const struct column counters[] = {
    COLUMN("name", TEXT, counter, name),
    COLUMN("lifetime", INT64, counter, amount.lifetime),
    COLUMN("period", INT64, counter, amount.period),
    {0},
};

static const struct column scores[] = {
    COLUMN("game", TEXT, score, key.game),
    COLUMN("rules", TEXT, score, key.rules),
    COLUMN("name", TEXT, score, name),
    COLUMN("points", INT64, score, points),
    COLUMN("play", INT64, score, play),
    COLUMN("player", INT64, score, player),
    COLUMN("date", INT64, score, date),
    COLUMN("day", INT64, score, day),
    COLUMN("replay", INT64, score, replay),
    COLUMN("replay_size", INT64, score, replay_size),
    {0},
};

static const struct column faults[] = {
    COLUMN("kind", TEXT, fault, kind),
    COLUMN("message", TEXT, fault, message.chars),
    COLUMN("date", INT64, fault, date),
    COLUMN("times", INT64, fault, times),
    {0},
};

static const struct column records[] = {
    COLUMN("name", TEXT, record, name),
    COLUMN("value", INT32, record, value),
    COLUMN("data", RECORD_DATA, record, data),
    {0},
};

static const struct column kept[] = {
    COLUMN("key", TEXT, kv_pair, key),
    COLUMN("text", TEXT, kv_pair, text),
    {0},
};

#define TABLE_DEF(name, array, count) \
    { \
#name, offsetof(struct books, array), sizeof(*((struct books *)0)->array), \
            offsetof(struct books, count), COUNT_OF(((struct books *)0)->array), name \
    }

static const struct table_def shelves[TABLE_DEFS] = {
    {"cabinet", .capacity = 1, .columns = cabinet},
    TABLE_DEF(counters, money.counters, money.counter_count),
    TABLE_DEF(scores, scores.items, scores.count),
    TABLE_DEF(faults, faults, fault_count),
    TABLE_DEF(records, records, record_count),
    TABLE_DEF(kept, kv, kv_count),
};

const struct table_def *schema_table_def(int index)
{
    return &shelves[index];
}
