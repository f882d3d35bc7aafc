#include "store/disk/rows.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

struct column_value {
    int64_t number;
    const void *bytes; // NULL for a number
    size_t size;
};

static int count_of(const struct table_def *table_def, const struct books *books)
{
    return table_def->count_offset ? *(const int *)((const char *)books + table_def->count_offset)
                                   : 1;
}

static size_t item_offset(const struct table_def *table_def, int row)
{
    return table_def->offset + row * table_def->item_size;
}

static struct column_value value_of(const struct column *column, const void *item)
{
    const void *field = (const char *)item + column->offset;
    switch (column->type) {
    case COLUMN_INT64:
        return (struct column_value){.number = *(const int64_t *)field};
    case COLUMN_INT32:
        return (struct column_value){.number = *(const int32_t *)field};
    case COLUMN_TEXT:
        return (struct column_value){.bytes = field, .size = strlen(field)};
    case COLUMN_RECORD_DATA:
        break;
    }
    return (struct column_value){.bytes = field, .size = ((const struct record *)item)->size};
}

static uint64_t hash_item(const struct table_def *table_def, const void *item)
{
    uint64_t hash = hash_text(0, table_def->name);
    for (const struct column *column = table_def->columns; column->name; column++) {
        const struct column_value value = value_of(column, item);
        if (value.size > 0)
            hash = hash_bytes(hash_text(hash, column->name), value.bytes, value.size);
        else if (value.number != 0)
            hash = hash_add(hash_text(hash, column->name), value.number);
    }
    return hash | 1;
}

void rows_hash(const struct books *books, struct row_hashes *digest)
{
    memset(digest, 0, sizeof *digest);
    for (int i = 0; i < TABLE_DEFS; i++) {
        const struct table_def *table_def = schema_table_def(i);
        for (int row = 0; row < count_of(table_def, books); row++) {
            digest->rows[i][row] =
                hash_item(table_def, (const char *)books + item_offset(table_def, row));
            digest->checksum = hash_add(digest->checksum, digest->rows[i][row]);
        }
    }
}

// A value that is too long is cut, and the checksum then reports the damage.
static void read_value(sqlite3_stmt *select, int index, const struct column *column, void *item)
{
    void *field = (char *)item + column->offset;
    if (column->type == COLUMN_INT64) {
        *(int64_t *)field = sqlite3_column_int64(select, index);
    } else if (column->type == COLUMN_INT32) {
        *(int32_t *)field = sqlite3_column_int(select, index);
    } else {
        const void *bytes = sqlite3_column_blob(select, index);
        const size_t room = column->size - (column->type == COLUMN_TEXT);
        const size_t size = MIN((size_t)sqlite3_column_bytes(select, index), room);
        if (bytes)
            memcpy(field, bytes, size);
        if (column->type == COLUMN_RECORD_DATA)
            ((struct record *)item)->size = (uint32_t)size;
    }
}

// Ends a statement whose last step gave `result`.
static int finish(sqlite3_stmt *statement, int result)
{
    sqlite3_finalize(statement);
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

static int read_table_def(sqlite3 *sql, const struct table_def *table_def, struct books *books)
{
    sqlite3_stmt *select;
    const struct text query = text_format("SELECT * FROM %s", table_def->name);
    int result = sqlite3_prepare_v2(sql, query.chars, -1, &select, NULL);
    if (result != SQLITE_OK)
        return result;
    for (int row = 0; (result = sqlite3_step(select)) == SQLITE_ROW; row++) {
        if (row == table_def->capacity || sqlite3_column_int64(select, 0) != row)
            return finish(select, SQLITE_CORRUPT);
        for (int i = 1; i < sqlite3_column_count(select) && table_def->columns[i - 1].name; i++) {
            if (!text_equal(sqlite3_column_name(select, i), table_def->columns[i - 1].name))
                return finish(select, SQLITE_CORRUPT);
            read_value(select, i, &table_def->columns[i - 1],
                       (char *)books + item_offset(table_def, row));
        }
        if (table_def->count_offset)
            *(int *)((char *)books + table_def->count_offset) = row + 1;
    }
    return finish(select, result);
}

int rows_read(sqlite3 *sql, int version, struct books *books)
{
    for (int i = 0; i < TABLE_DEFS; i++) {
        const int result = read_table_def(sql, schema_table_def(i), books);
        const bool added_since = result == SQLITE_ERROR && version < SCHEMA_VERSION;
        if (result != SQLITE_OK && !added_since)
            return result;
    }
    struct row_hashes digest;
    int64_t checksum;
    rows_hash(books, &digest);
    const int result = rows_query_number(sql, "SELECT hash FROM seal", &checksum);
    return result == SQLITE_OK && (uint64_t)checksum != digest.checksum ? SQLITE_CORRUPT : result;
}

int rows_query_number(sqlite3 *sql, const char *query, int64_t *answer)
{
    sqlite3_stmt *select;
    int result = sqlite3_prepare_v2(sql, query, -1, &select, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_step(select);
    *answer = result == SQLITE_ROW ? sqlite3_column_int64(select, 0) : 0;
    return finish(select, result == SQLITE_ROW ? SQLITE_DONE : result);
}

static int prepare_replace(sqlite3 *sql, const struct table_def *table_def, sqlite3_stmt **replace)
{
    struct text query = text_format("REPLACE INTO %s VALUES(?", table_def->name);
    for (const struct column *column = table_def->columns; column->name; column++)
        query = text_format("%s,?", query.chars);
    return sqlite3_prepare_v2(sql, text_format("%s)", query.chars).chars, -1, replace, NULL);
}

static int write_row(sqlite3_stmt *replace, const struct table_def *table_def,
                     const struct books *books, int row)
{
    int index = 1;
    sqlite3_bind_int(replace, index++, row);
    for (const struct column *column = table_def->columns; column->name; column++, index++) {
        const struct column_value value =
            value_of(column, (const char *)books + item_offset(table_def, row));
        if (column->type == COLUMN_TEXT)
            sqlite3_bind_text(replace, index, value.bytes, (int)value.size, SQLITE_STATIC);
        else if (value.bytes)
            sqlite3_bind_blob(replace, index, value.bytes, (int)value.size, SQLITE_STATIC);
        else
            sqlite3_bind_int64(replace, index, value.number);
    }
    sqlite3_step(replace);
    return sqlite3_reset(replace);
}

static int write_table_def(sqlite3 *sql, const struct table_def *table_def,
                           const struct books *books, const uint64_t *before, const uint64_t *now)
{
    const int count = count_of(table_def, books);
    const struct text trim = text_format("DELETE FROM %s WHERE id >= %d", table_def->name, count);
    sqlite3_stmt *replace = NULL;
    int result = sqlite3_exec(sql, trim.chars, NULL, NULL, NULL);
    for (int row = 0; row < count && result == SQLITE_OK; row++) {
        if (before[row] == now[row])
            continue;
        if (!replace)
            result = prepare_replace(sql, table_def, &replace);
        if (result == SQLITE_OK)
            result = write_row(replace, table_def, books, row);
    }
    return finish(replace, result);
}

int rows_write(sqlite3 *sql, const struct books *books, const struct row_hashes *before,
               const struct row_hashes *now)
{
    for (int i = 0; i < TABLE_DEFS; i++) {
        const int result =
            write_table_def(sql, schema_table_def(i), books, before->rows[i], now->rows[i]);
        if (result != SQLITE_OK)
            return result;
    }
    const struct text checksum =
        text_format("REPLACE INTO seal VALUES(0, %" PRId64 ")", (int64_t)now->checksum);
    return sqlite3_exec(sql, checksum.chars, NULL, NULL, NULL);
}
