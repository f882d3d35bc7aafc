// How the books lie in the database. Each array in them is a table whose row N is item N.
// Reading, writing and hashing all follow from this one description.
#pragma once

#include <sqlite3.h>

#include "store/model/books.h"

enum { SCHEMA_VERSION = 1, SCHEMA_APPLICATION_ID = 0x466c6170 }; // "Flap"
enum { TABLE_DEFS = 6 };

enum column_type { COLUMN_INT64, COLUMN_INT32, COLUMN_TEXT, COLUMN_RECORD_DATA };

struct column {
    const char *name;
    enum column_type type;
    size_t offset, size; // in the item
};

struct table_def {
    const char *name;
    size_t offset, item_size; // in the books
    size_t count_offset;      // of an int in the books; zero for a table that holds one item
    int capacity;
    const struct column *columns; // ends with one that has no name
};

const struct table_def *schema_table_def(int index);

// Brings a database of that version, or an empty one of version 0, up to ours.
int schema_migrate(sqlite3 *sql, int version);
