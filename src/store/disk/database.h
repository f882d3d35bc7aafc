// The books as a SQLite file: read whole, written whole, or kept up to date a transaction at a
// time.
#pragma once

#include "store/disk/folder.h"
#include "store/disk/rows.h"

// But for DATABASE_OK, the cause is left in a `struct disk`.
enum database_result {
    DATABASE_OK,
    DATABASE_MISSING,
    DATABASE_DAMAGED, // the file is at fault
    DATABASE_FAILED,  // the disk is, or the schema is newer
};

// A zeroed one is closed.
struct database {
    sqlite3 *sql;
    struct row_hashes saved;
};

struct path database_path(const char *folder);

// Reads and verifies a file without changing it, even as another process writes to it.
// On success the books are the caller's to free.
enum database_result database_read(const char *path, struct books **books, struct disk *disk);

// Writes a new file in place of any other. It must have no write-ahead log beside it.
bool database_create(const char *path, const struct books *books, struct disk *disk);

// Opens the file if need be, and commits what has changed. After a failure it is closed.
enum database_result database_save(struct database *database, const char *path,
                                   const struct books *books, struct disk *disk);

// Moves the log's commits into the file. Damage to a log looks just like a power cut, and would
// lose them unnoticed; damage to the file fails the checksum.
void database_empty_log(struct database *database);

void database_close(struct database *database);
