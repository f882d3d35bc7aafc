// Moves the books to and from their tables: cabinet, counters, faults, records and settings.
#pragma once

#include "store/model/books.h"
#include "store/sql/sql.h"

// Returns the books for the caller to free, even after an error.
struct books *book_tables_read(struct sql *sql);

// Writes what differs from `before`, the books that the tables now hold.
void book_tables_write(struct sql *sql, const struct books *books, const struct books *before);
