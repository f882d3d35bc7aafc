// One database file: opening it, telling damage from a failing disk, and copying it to and from
// memory.
#pragma once

#include "store/disk/folder.h"
#include "store/sql/sql.h"

// Commit numbers that are further apart belong to different databases.
#define SAME_DATABASE_WITHIN (INT64_C(1) << 32)

// But for DATABASE_OK, the cause is left in a `struct disk`.
enum database_result {
    DATABASE_OK,
    DATABASE_MISSING,
    DATABASE_DAMAGED, // the file is at fault, or must first be migrated
    DATABASE_FAILED,  // the disk is at fault, or the schema is newer
};

struct path database_path(const char *folder);

// These leave any failure, such as another version of the schema, as the connection's error. A
// reader changes nothing, and sees the file as it was when it was opened until the next checkpoint.
void database_open_reader(struct sql *sql, const char *path);
void database_open_writer(struct sql *sql, const char *path);

// Says what the connection's error means.
enum database_result database_diagnose(const struct sql *sql, const char *path, struct disk *disk);

// Copies a file of this or an earlier version into memory, checking all of it. It does not migrate.
// After a failure `copy` is closed.
enum database_result database_load(struct sql *copy, const char *path, struct disk *disk);

// The same for a file whose checksums are wrong, as when another program has written it. It must
// be sound in every other way.
bool database_salvage(struct sql *copy, const char *path);

// Returns the commit number that a damaged file shows, which may itself be wrong, or zero.
int64_t database_peek_commit_number(const char *path);

// Writes a database that is in memory as a file, in place of any other. There must be no WAL there.
bool database_save_as(struct sql *copy, const char *path, struct disk *disk);

// Each commit has the next number. A new database starts from a random one, so that no redo log of
// another fits it.
int64_t database_commit_number(struct sql *sql);
