#include "store/sql/sql.h"

#include <stdlib.h>

#include "base/text.h"
#include "store/sql/page_checksums.h"

struct sql_statement {
    const char *text;
    sqlite3_stmt *prepared;
};

void sql_open_in_memory(struct sql *sql)
{
    *sql = (struct sql){0};
    sql_check(sql, sqlite3_open(":memory:", &sql->handle));
    int reserved = PAGE_CHECKSUM_BYTES; // so that it can be saved as a file
    sql_script(sql,
               text_format("PRAGMA page_size = %d; PRAGMA temp_store = MEMORY", PAGE_BYTES).chars);
    sqlite3_file_control(sql->handle, "main", SQLITE_FCNTL_RESERVE_BYTES, &reserved);
}

void sql_close(struct sql *sql)
{
    for (int i = 0; i < sql->statement_count; i++)
        sqlite3_finalize(sql->statements[i].prepared);
    free(sql->statements);
    sqlite3_close(sql->handle);
    *sql = (struct sql){0};
}

void sql_check(struct sql *sql, int result)
{
    if (sql->error || result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return;
    const int extended = sqlite3_extended_errcode(sql->handle);
    sql->error = (extended & 0xff) == result ? extended : result;
    sql->system_error = sqlite3_system_errno(sql->handle);
}

void sql_script(struct sql *sql, const char *script)
{
    if (!sql->error)
        sql_check(sql, sqlite3_exec(sql->handle, script, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(struct sql *sql, const char *text)
{
    for (int i = 0; i < sql->statement_count; i++)
        if (sql->statements[i].text == text)
            return sql->statements[i].prepared;
    sqlite3_stmt *prepared = NULL;
    sql_check(sql, sqlite3_prepare_v2(sql->handle, text, -1, &prepared, NULL));
    if (prepared) {
        sql->statements =
            allocate_one_more(sql->statements, sql->statement_count, sizeof *sql->statements);
        sql->statements[sql->statement_count++] = (struct sql_statement){text, prepared};
    }
    return prepared;
}

sqlite3_stmt *sql_bind(struct sql *sql, const char *text, const struct sql_value *values)
{
    sqlite3_stmt *query = sql->error ? NULL : prepare(sql, text);
    int count = 0;
    for (const struct sql_value *value = values; query && value->type; value++) {
        if (value->type == SQLITE_INTEGER)
            sqlite3_bind_int64(query, ++count, value->number);
        else if (value->type == SQLITE_TEXT)
            sqlite3_bind_text(query, ++count, value->bytes, -1, SQLITE_STATIC);
        else
            sqlite3_bind_blob(query, ++count, value->bytes, (int)value->number, SQLITE_STATIC);
    }
    assert(count == sqlite3_bind_parameter_count(query));
    return query;
}

bool sql_next(struct sql *sql, sqlite3_stmt *query)
{
    const int result = sql->error ? SQLITE_DONE : sqlite3_step(query);
    sql_check(sql, result);
    if (result != SQLITE_ROW)
        sqlite3_reset(query);
    return result == SQLITE_ROW;
}

int64_t sql_finish(struct sql *sql, sqlite3_stmt *query)
{
    int64_t number = 0;
    while (sql_next(sql, query))
        number = sqlite3_column_int64(query, 0);
    return number;
}

void sql_copy(char *text, size_t size, sqlite3_stmt *row, int column)
{
    const char *value = (const char *)sqlite3_column_text(row, column);
    text_copy(text, size, value ? value : "");
}
