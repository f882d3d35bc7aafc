// Moves the books to and from an open database. Only rows that changed are written, found by their
// hashes. The hash of them all is stored too, as a checksum: SQLite does not notice a changed
// digit. The functions that use the database return SQLite's result codes.
#pragma once

#include "store/schema.h"

// A zeroed one matches no row.
struct digest {
    uint64_t seal;
    uint64_t rows[SHELVES][SCORES_MAX]; // the longest table
};

void rows_digest(const struct books *books, struct digest *digest);

// Fills empty books from a database of that version. A wrong checksum gives SQLITE_CORRUPT.
int rows_read(sqlite3 *sql, int version, struct books *books);

// Writes the books, whose hashes are `now`, over those whose hashes are `before`.
int rows_write(sqlite3 *sql, const struct books *books, const struct digest *before,
               const struct digest *now);

// Runs a query for one number, which is zero if there is no row.
int rows_ask(sqlite3 *sql, const char *query, int64_t *answer);
