// A SQLite connection that remembers its first error. After one, every call does nothing and every
// query is empty, so a run of statements needs one check at its end. Each statement is prepared
// once and found again by the address of its text, which must be a literal.
//
//     for (sqlite3_stmt *row = SQL_QUERY(sql, "SELECT ... ?", sql_int(day)); sql_next(sql, row);)
#pragma once

#include <sqlite3.h>

#include "base/common.h"

struct sql_statement;

// A zeroed one is closed.
struct sql {
    sqlite3 *handle;
    int error;        // SQLite's extended code
    int system_error; // the `errno` behind it, if any
    struct sql_statement *statements;
    int statement_count;
};

// Bytes are not copied, and must last as long as the query.
struct sql_value {
    int type; // SQLITE_INTEGER, SQLITE_TEXT or SQLITE_BLOB
    int64_t number;
    const void *bytes;
};

static inline struct sql_value sql_int(int64_t number)
{
    return (struct sql_value){SQLITE_INTEGER, number, NULL};
}

static inline struct sql_value sql_text(const char *text)
{
    return (struct sql_value){SQLITE_TEXT, 0, text};
}

static inline struct sql_value sql_blob(const void *bytes, size_t size)
{
    return (struct sql_value){SQLITE_BLOB, (int64_t)size, bytes};
}

// Opens a private, empty database.
void sql_open_in_memory(struct sql *sql);
void sql_close(struct sql *sql);

// Takes note of a result from SQLite's own functions.
void sql_check(struct sql *sql, int result);

// Runs any number of statements that have no parameters. The text need not be a literal.
void sql_script(struct sql *sql, const char *script);

// These take a statement and a value for each of its parameters. SQL_NUMBER gives the first column
// of the last row, or zero.
#define SQL_QUERY(sql, text, ...) \
    sql_bind(sql, text, (struct sql_value[]){__VA_ARGS__ __VA_OPT__(, ){0}})
#define SQL_NUMBER(sql, ...) sql_finish(sql, SQL_QUERY(sql, __VA_ARGS__))
#define SQL_RUN(sql, ...) ((void)SQL_NUMBER(sql, __VA_ARGS__))

// Steps to the next row. Call it until it returns false.
bool sql_next(struct sql *sql, sqlite3_stmt *query);

// Copies a column into an array, cutting what does not fit. NULL gives an empty text.
#define SQL_COPY(array, row, column) sql_copy(array, sizeof(array), row, column)

// For the macros. The values end with a zeroed one.
sqlite3_stmt *sql_bind(struct sql *sql, const char *text, const struct sql_value *values);
int64_t sql_finish(struct sql *sql, sqlite3_stmt *query);
void sql_copy(char *text, size_t size, sqlite3_stmt *row, int column);
