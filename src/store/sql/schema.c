#include "store/sql/schema.h"

#include "base/text.h"

// Step N takes a database from version N to the next. Never change a step that has been released:
// add one. A step may do anything, since it runs on a verified copy that replaces the file whole.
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

    "DROP TABLE seal;"
    "CREATE TABLE store(id INTEGER PRIMARY KEY, commit_number INT NOT NULL,"
    "  pruned_to_play INT NOT NULL, scores_dropped INT NOT NULL);"
    "INSERT INTO store VALUES(0, 0, 0, 0);"

    "INSERT OR IGNORE INTO cabinet(id) VALUES(0);"
    "ALTER TABLE cabinet RENAME coin_stamp1 TO pulse_time1;"
    "ALTER TABLE cabinet RENAME coin_stamp2 TO pulse_time2;"
    "ALTER TABLE cabinet ADD notch_time INT;"
    "ALTER TABLE cabinet ADD currency TEXT;"
    "ALTER TABLE cabinet ADD worth INT;"
    "ALTER TABLE cabinet ADD random_id TEXT;"
    "ALTER TABLE cabinet ADD name TEXT;"
    "ALTER TABLE cabinet ADD day_starts INT;"
    "ALTER TABLE cabinet ADD last_collection INT;"
    "ALTER TABLE cabinet ADD period_began INT;"
    "UPDATE cabinet SET day_starts = 240,"
    "  last_collection = (SELECT lifetime FROM counters WHERE name = 'collections'),"
    "  period_began = iif(collected, collected, (SELECT min(date) FROM scores WHERE date));"

    "ALTER TABLE counters RENAME TO old;"
    "CREATE TABLE counters(name TEXT PRIMARY KEY, lifetime INT NOT NULL, period INT NOT NULL)"
    "  WITHOUT ROWID;"
    "INSERT INTO counters SELECT name, lifetime, period FROM old;"
    "DROP TABLE old;"

    "ALTER TABLE records RENAME TO old;"
    "CREATE TABLE records(name TEXT PRIMARY KEY NOT NULL, value INT NOT NULL, data BLOB);"
    "INSERT INTO records SELECT name, value, data FROM old;"
    "DROP TABLE old;"

    "CREATE TABLE settings(key TEXT PRIMARY KEY NOT NULL, text TEXT NOT NULL);"
    "INSERT INTO settings SELECT key, text FROM kept;"
    "DROP TABLE kept;"

    "CREATE TABLE score_tables(id INTEGER PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL,"
    "  level TEXT NOT NULL, fingerprint INT NOT NULL, revision INT NOT NULL,"
    "  retired INT NOT NULL DEFAULT 0);"
    "CREATE INDEX score_tables_by_key ON score_tables(game, rules, level);"
    "CREATE TABLE plays(play INT, player INT, score_table INT NOT NULL REFERENCES score_tables,"
    "  name TEXT NOT NULL, score INT NOT NULL, date INT NOT NULL, day INT NOT NULL, ticks INT,"
    "  credits INT, tickets INT NOT NULL DEFAULT 0, hidden INT NOT NULL DEFAULT 0,"
    "  in_day_table INT NOT NULL DEFAULT 1, code TEXT, continued INT NOT NULL DEFAULT 0,"
    "  PRIMARY KEY(play, player)) WITHOUT ROWID;"
    "CREATE INDEX plays_by_score ON plays(score_table, continued, score DESC)"
    "  WHERE score > 0 AND NOT hidden;"
    "CREATE INDEX plays_by_day ON plays(day, score_table, continued, score DESC)"
    "  WHERE score > 0 AND NOT hidden AND in_day_table;"
    "CREATE INDEX plays_hidden ON plays(play, player) WHERE hidden;"
    "CREATE UNIQUE INDEX plays_by_code ON plays(code);"
    "CREATE TABLE replays(play INTEGER PRIMARY KEY, hash INT NOT NULL, size INT NOT NULL);"
    "CREATE INDEX replays_by_hash ON replays(hash);"
    "CREATE TABLE hours(day INT, run INT, hour INT, plays INT NOT NULL, value INT NOT NULL,"
    "  currency TEXT NOT NULL, minor INT NOT NULL, PRIMARY KEY(day, run, hour, currency))"
    "  WITHOUT ROWID;"
    "CREATE TABLE collections(number INTEGER PRIMARY KEY, cabinet TEXT NOT NULL,"
    "  began INT NOT NULL, ended INT NOT NULL);"
    "CREATE TABLE collection_counters(collection INT REFERENCES collections, position INT,"
    "  name TEXT NOT NULL, lifetime INT NOT NULL, period INT NOT NULL,"
    "  PRIMARY KEY(collection, position)) WITHOUT ROWID;"

    // Race's rules ended with its level. A score that had left its day's table had -1 for a day.
    "ALTER TABLE scores ADD level TEXT DEFAULT '';"
    "UPDATE scores SET level = substr(rules, instr(rules, ',') + 1),"
    "  rules = substr(rules, 1, instr(rules, ',') - 1) WHERE game = 'race';"
    "INSERT INTO score_tables(game, rules, level, fingerprint, revision)"
    "  SELECT DISTINCT game, rules, level, 0, 1 FROM scores;"
    "INSERT INTO plays(play, player, score_table, name, score, date, day)"
    "  SELECT play, player, score_tables.id, name, points, date, day"
    "  FROM scores JOIN score_tables USING(game, rules, level);"
    "UPDATE plays SET in_day_table = 0,"
    "  day = iif(date, strftime('%Y%m%d', date, 'unixepoch', 'localtime'), 0) WHERE day < 0;"
    "UPDATE plays SET in_day_table = 1 WHERE day BETWEEN 1 AND (SELECT today - 1 FROM cabinet);"
    "INSERT INTO replays SELECT play, replay, replay_size FROM scores WHERE replay_size"
    "  GROUP BY play;"
    "INSERT INTO hours SELECT day, 0,"
    "  iif(date, strftime('%H', date, 'unixepoch', 'localtime'), -1),"
    "  count(*), 0, '', 0 FROM plays GROUP BY 1, 3;"
    "DROP TABLE scores;",
};

int schema_version(struct sql *sql)
{
    return (int)SQL_NUMBER(sql, "PRAGMA user_version");
}

void schema_migrate(struct sql *sql, int version)
{
    for (int step = schema_version(sql); step < version; step++) {
        sql_script(sql, migrations[step]);
        sql_script(sql, text_format("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                    SCHEMA_APPLICATION_ID, step + 1)
                            .chars);
    }
}
