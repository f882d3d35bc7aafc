#include "store/sql/version1.h"

#include "base/hash.h"
#include "store/sql/schema.h"

static const struct {
    const char *name, *select, *insert;
} tables[] = {
    {"cabinet", "SELECT * FROM cabinet",
     "INSERT INTO cabinet VALUES(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"},
    {"counters", "SELECT * FROM counters", "INSERT INTO counters VALUES(?,?,?,?)"},
    {"scores", "SELECT * FROM scores", "INSERT INTO scores VALUES(?,?,?,?,?,?,?,?,?,?,?)"},
    {"faults", "SELECT * FROM faults", "INSERT INTO faults VALUES(?,?,?,?,?)"},
    {"records", "SELECT * FROM records", "INSERT INTO records VALUES(?,?,?,?)"},
    {"kept", "SELECT * FROM kept", "INSERT INTO kept VALUES(?,?,?)"},
};

// The id, zeros and empty texts are left out.
static uint64_t hash_row(const char *table, sqlite3_stmt *row)
{
    uint64_t hash = hash_text(0, table);
    for (int i = 1; i < sqlite3_column_count(row); i++) {
        const uint64_t named = hash_text(hash, sqlite3_column_name(row, i));
        if (sqlite3_column_type(row, i) == SQLITE_INTEGER) {
            const int64_t number = sqlite3_column_int64(row, i);
            hash = number ? hash_add(named, number) : hash;
        } else {
            const void *bytes = sqlite3_column_blob(row, i);
            hash = bytes ? hash_bytes(named, bytes, sqlite3_column_bytes(row, i)) : hash;
        }
    }
    return hash | 1;
}

static void copy_rows(struct sql *file, const char *select, struct sql *copy, const char *insert)
{
    sqlite3_stmt *add;
    sql_check(copy, sqlite3_prepare_v2(copy->handle, insert, -1, &add, NULL));
    for (sqlite3_stmt *row = SQL_QUERY(file, select); sql_next(file, row);) {
        for (int i = 0; i < sqlite3_column_count(row); i++)
            sqlite3_bind_value(add, i + 1, sqlite3_column_value(row, i));
        sql_finish(copy, add);
    }
    sqlite3_finalize(add);
}

// The copy is hashed, not the file, so that the names and types of its columns need not be trusted.
void version1_copy(struct sql *file, struct sql *copy)
{
    const uint64_t expected = SQL_NUMBER(file, "SELECT hash FROM seal");
    uint64_t hash = 0;
    schema_migrate(copy, 1);
    for (int i = 0; i < COUNT_OF(tables); i++) {
        copy_rows(file, tables[i].select, copy, tables[i].insert);
        for (sqlite3_stmt *row = SQL_QUERY(copy, tables[i].select); sql_next(copy, row);)
            hash = hash_add(hash, hash_row(tables[i].name, row));
    }
    if (copy->error || hash == 0 || hash != expected)
        sql_check(file, SQLITE_CORRUPT);
}
