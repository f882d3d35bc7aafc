#include "store/rows.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

struct value {
    int64_t number;
    const void *bytes; // NULL for a number
    size_t size;
};

static int count_of(const struct shelf *shelf, const struct books *books)
{
    return shelf->count_offset ? *(const int *)((const char *)books + shelf->count_offset) : 1;
}

static size_t item_offset(const struct shelf *shelf, int row)
{
    return shelf->offset + row * shelf->item_size;
}

static struct value value_of(const struct column *column, const void *item)
{
    const void *field = (const char *)item + column->offset;
    switch (column->type) {
    case COLUMN_INT64:
        return (struct value){.number = *(const int64_t *)field};
    case COLUMN_INT32:
        return (struct value){.number = *(const int32_t *)field};
    case COLUMN_TEXT:
        return (struct value){.bytes = field, .size = strlen(field)};
    case COLUMN_RECORD_DATA:
        break;
    }
    return (struct value){.bytes = field, .size = ((const struct record *)item)->size};
}

static uint64_t hash_item(const struct shelf *shelf, const void *item)
{
    uint64_t hash = hash_text(0, shelf->name);
    for (const struct column *column = shelf->columns; column->name; column++) {
        const struct value value = value_of(column, item);
        if (value.size > 0)
            hash = hash_bytes(hash_text(hash, column->name), value.bytes, value.size);
        else if (value.number != 0)
            hash = hash_add(hash_text(hash, column->name), value.number);
    }
    return hash | 1;
}

void rows_digest(const struct books *books, struct digest *digest)
{
    memset(digest, 0, sizeof *digest);
    for (int i = 0; i < SHELVES; i++) {
        const struct shelf *shelf = schema_shelf(i);
        for (int row = 0; row < count_of(shelf, books); row++) {
            digest->rows[i][row] = hash_item(shelf, (const char *)books + item_offset(shelf, row));
            digest->seal = hash_add(digest->seal, digest->rows[i][row]);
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

static int read_shelf(sqlite3 *sql, const struct shelf *shelf, struct books *books)
{
    sqlite3_stmt *select;
    const struct text query = text_format("SELECT * FROM %s", shelf->name);
    int result = sqlite3_prepare_v2(sql, query.chars, -1, &select, NULL);
    if (result != SQLITE_OK)
        return result;
    for (int row = 0; (result = sqlite3_step(select)) == SQLITE_ROW; row++) {
        if (row == shelf->capacity || sqlite3_column_int64(select, 0) != row)
            return finish(select, SQLITE_CORRUPT);
        for (int i = 1; i < sqlite3_column_count(select) && shelf->columns[i - 1].name; i++) {
            if (!text_equal(sqlite3_column_name(select, i), shelf->columns[i - 1].name))
                return finish(select, SQLITE_CORRUPT);
            read_value(select, i, &shelf->columns[i - 1], (char *)books + item_offset(shelf, row));
        }
        if (shelf->count_offset)
            *(int *)((char *)books + shelf->count_offset) = row + 1;
    }
    return finish(select, result);
}

int rows_read(sqlite3 *sql, int version, struct books *books)
{
    for (int i = 0; i < SHELVES; i++) {
        const int result = read_shelf(sql, schema_shelf(i), books);
        const bool added_since = result == SQLITE_ERROR && version < SCHEMA_VERSION;
        if (result != SQLITE_OK && !added_since)
            return result;
    }
    struct digest digest;
    int64_t seal;
    rows_digest(books, &digest);
    const int result = rows_ask(sql, "SELECT hash FROM seal", &seal);
    return result == SQLITE_OK && (uint64_t)seal != digest.seal ? SQLITE_CORRUPT : result;
}

int rows_ask(sqlite3 *sql, const char *query, int64_t *answer)
{
    sqlite3_stmt *select;
    int result = sqlite3_prepare_v2(sql, query, -1, &select, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_step(select);
    *answer = result == SQLITE_ROW ? sqlite3_column_int64(select, 0) : 0;
    return finish(select, result == SQLITE_ROW ? SQLITE_DONE : result);
}

static int prepare_replace(sqlite3 *sql, const struct shelf *shelf, sqlite3_stmt **replace)
{
    struct text query = text_format("REPLACE INTO %s VALUES(?", shelf->name);
    for (const struct column *column = shelf->columns; column->name; column++)
        query = text_format("%s,?", query.chars);
    return sqlite3_prepare_v2(sql, text_format("%s)", query.chars).chars, -1, replace, NULL);
}

static int write_row(sqlite3_stmt *replace, const struct shelf *shelf, const struct books *books,
                     int row)
{
    int index = 1;
    sqlite3_bind_int(replace, index++, row);
    for (const struct column *column = shelf->columns; column->name; column++, index++) {
        const struct value value = value_of(column, (const char *)books + item_offset(shelf, row));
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

static int write_shelf(sqlite3 *sql, const struct shelf *shelf, const struct books *books,
                       const uint64_t *before, const uint64_t *now)
{
    const int count = count_of(shelf, books);
    const struct text trim = text_format("DELETE FROM %s WHERE id >= %d", shelf->name, count);
    sqlite3_stmt *replace = NULL;
    int result = sqlite3_exec(sql, trim.chars, NULL, NULL, NULL);
    for (int row = 0; row < count && result == SQLITE_OK; row++) {
        if (before[row] == now[row])
            continue;
        if (!replace)
            result = prepare_replace(sql, shelf, &replace);
        if (result == SQLITE_OK)
            result = write_row(replace, shelf, books, row);
    }
    return finish(replace, result);
}

int rows_write(sqlite3 *sql, const struct books *books, const struct digest *before,
               const struct digest *now)
{
    for (int i = 0; i < SHELVES; i++) {
        const int result = write_shelf(sql, schema_shelf(i), books, before->rows[i], now->rows[i]);
        if (result != SQLITE_OK)
            return result;
    }
    const struct text seal =
        text_format("REPLACE INTO seal VALUES(0, %" PRId64 ")", (int64_t)now->seal);
    return sqlite3_exec(sql, seal.chars, NULL, NULL, NULL);
}
