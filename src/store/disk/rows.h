// Moves the books to and from an open database. Only rows that changed are written, found by their
// hashes. The hash of them all is stored too, as a checksum: SQLite does not notice a changed
// digit. The functions that use the database return SQLite's result codes.
#pragma once

#include "store/disk/schema.h"

// A zeroed one matches no row.
struct row_hashes {
    uint64_t checksum;
    uint64_t rows[TABLE_DEFS][SCORES_MAX]; // the longest table
};

void rows_hash(const struct books *books, struct row_hashes *digest);

// Fills empty books from a database of that version. A wrong checksum gives SQLITE_CORRUPT.
int rows_read(sqlite3 *sql, int version, struct books *books);

// Writes the books, whose hashes are `now`, over those whose hashes are `before`.
int rows_write(sqlite3 *sql, const struct books *books, const struct row_hashes *before,
               const struct row_hashes *now);

// Runs a query for one number, which is zero if there is no row.
int rows_query_number(sqlite3 *sql, const char *query, int64_t *answer);
