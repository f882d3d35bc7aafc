#include "store/disk/database.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/disk/volume.h"

enum { BUSY_TIMEOUT_MS = 2000, READ_TRIES = 4, READ_PAUSE_MICROSECONDS = 1000 };

// A version beyond this is not from a later release but from a stray write.
enum { LIKELY_VERSION_MAX = 1000000 };

// The log is folded into the file at 64 pages, which keeps that pause short.
static const char writer_setup[] = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                   "PRAGMA wal_autocheckpoint = 64;"
                                   "PRAGMA journal_size_limit = 524288;";

struct path database_path(const char *folder)
{
    return path_format("%s/flapcade.db", folder);
}

static int run(sqlite3 *sql, const char *script)
{
    return sqlite3_exec(sql, script, NULL, NULL, NULL);
}

// SQLite reports what it tried last, which for a read-only or full disk is seldom the cause.
static int likely_cause(sqlite3 *sql, const char *path, int result)
{
    if (result == SQLITE_FULL)
        return ENOSPC;
    if (faccessat(AT_FDCWD, path, R_OK | W_OK, AT_EACCESS) != 0)
        return errno;
    if (result == SQLITE_READONLY)
        return EACCES;
    if (result == SQLITE_BUSY)
        return EBUSY;
    return sqlite3_system_errno(sql) ? sqlite3_system_errno(sql) : EIO;
}

static enum database_result judge(sqlite3 *sql, const char *path, int result, struct disk *disk)
{
    if (result == SQLITE_OK)
        return DATABASE_OK;
    if (result == SQLITE_MISMATCH) {
        *disk = (struct disk){DISK_NEWER_SCHEMA, text_format("%s is from a newer flapcade", path)};
        return DATABASE_FAILED;
    }
    // Our statements are fixed, so a plain error means that the tables are not what they were.
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR ||
        result == SQLITE_TOOBIG || result == SQLITE_CONSTRAINT) {
        *disk = (struct disk){DISK_FAILING, text_format("%s is damaged", path)};
        return DATABASE_DAMAGED;
    }
    const int cause = likely_cause(sql, path, result);
    if (volume_check(path, disk))
        disk_failure(disk, path, cause);
    return path_exists(path) ? DATABASE_FAILED : DATABASE_MISSING;
}

// Connections that share a log map its index into memory, and on a full or failing disk touching
// that raises SIGBUS. So each keeps an index of its own, and only the writer takes locks.
static int open_file(const char *path, const char *parameters, sqlite3 **sql)
{
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *next = path; *next; next++)
        sqlite3_str_appendf(uri, "%%%02x", (unsigned char)*next);
    sqlite3_str_appendf(uri, "?%s", parameters);
    const int result =
        sqlite3_open_v2(sqlite3_str_value(uri), sql, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, NULL);
    sqlite3_free(sqlite3_str_finish(uri));
    sqlite3_busy_timeout(*sql, BUSY_TIMEOUT_MS);
    return result == SQLITE_OK ? run(*sql, "PRAGMA locking_mode = EXCLUSIVE") : result;
}

// Starts a transaction, and fails with SQLITE_MISMATCH if the schema is newer.
static int begin(sqlite3 *sql, const char *statement, int64_t *version)
{
    int64_t application = 0;
    int result = run(sql, statement);
    if (result == SQLITE_OK)
        result = rows_query_number(sql, "PRAGMA application_id", &application);
    if (result == SQLITE_OK)
        result = rows_query_number(sql, "PRAGMA user_version", version);
    if (result != SQLITE_OK)
        return result;
    if (application != SCHEMA_APPLICATION_ID || *version < 1 || *version > LIKELY_VERSION_MAX)
        return SQLITE_CORRUPT;
    return *version > SCHEMA_VERSION ? SQLITE_MISMATCH : SQLITE_OK;
}

static enum database_result read_with(const char *path, const char *parameters,
                                      struct books **books, struct disk *disk)
{
    sqlite3 *sql;
    int64_t version = 0;
    *books = books_create();
    int result = open_file(path, parameters, &sql);
    if (result == SQLITE_OK)
        result = sqlite3_db_config(sql, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true, NULL);
    if (result == SQLITE_OK)
        result = begin(sql, "BEGIN", &version);
    if (result == SQLITE_OK)
        result = rows_read(sql, (int)version, *books);
    const enum database_result verdict = judge(sql, path, result, disk);
    sqlite3_close(sql);
    if (verdict != DATABASE_OK) {
        free(*books);
        *books = NULL;
    }
    return verdict;
}

enum database_result database_read(const char *path, struct books **books, struct disk *disk)
{
    // With no log, SQLite would try to make one.
    const bool has_log = path_exists(path_format("%s-wal", path).chars);
    const char *parameters = has_log ? "mode=ro&vfs=unix-none" : "mode=ro&immutable=1";
    enum database_result result = read_with(path, parameters, books, disk);
    // A read that crosses a write, or that fails for a moment, looks like damage.
    for (int tries = 1; tries < READ_TRIES && result != DATABASE_OK && result != DATABASE_MISSING;
         tries++) {
        usleep(READ_PAUSE_MICROSECONDS);
        result = read_with(path, parameters, books, disk);
    }
    return result;
}

bool database_create(const char *path, const struct books *books, struct disk *disk)
{
    sqlite3 *sql;
    struct row_hashes *digests = allocate(2, sizeof *digests);
    rows_hash(books, &digests[1]);
    sqlite3_int64 size = 0;
    uint8_t *image = NULL;
    if (sqlite3_open(":memory:", &sql) == SQLITE_OK && schema_migrate(sql, 0) == SQLITE_OK &&
        rows_write(sql, books, &digests[0], &digests[1]) == SQLITE_OK)
        image = sqlite3_serialize(sql, "main", &size, 0);
    const bool written = image ? folder_write(path, image, (size_t)size, 0644, disk)
                               : disk_failure(disk, path, ENOMEM);
    sqlite3_free(image);
    sqlite3_close(sql);
    free(digests);
    return written;
}

// Writing to a file whose free list or trees are damaged could spoil rows that are still good.
static int open_writer(struct database *database, const char *path)
{
    int keep_log = true; // so that a reader never finds it gone, and makes one
    int64_t sound = 0;
    int result = open_file(path, "mode=rw", &database->sql);
    if (result == SQLITE_OK)
        result = sqlite3_file_control(database->sql, "main", SQLITE_FCNTL_PERSIST_WAL, &keep_log);
    if (result == SQLITE_OK)
        result = rows_query_number(database->sql,
                                   "SELECT quick_check = 'ok' FROM pragma_quick_check", &sound);
    if (result == SQLITE_OK)
        result = sound ? run(database->sql, writer_setup) : SQLITE_CORRUPT;
    // A header that forbids writing, on a disk that allows it, has been overwritten.
    if (result == SQLITE_OK && sqlite3_db_readonly(database->sql, "main") &&
        faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0)
        result = SQLITE_CORRUPT;
    return result;
}

static bool has_moved(sqlite3 *sql)
{
    int moved = false;
    sqlite3_file_control(sql, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

enum database_result database_save(struct database *database, const char *path,
                                   const struct books *books, struct disk *disk)
{
    struct row_hashes now;
    rows_hash(books, &now);
    if (database->sql && has_moved(database->sql))
        database_close(database);
    if (database->sql && now.checksum == database->saved.checksum)
        return DATABASE_OK;

    int64_t version = 0;
    int result = database->sql ? SQLITE_OK : open_writer(database, path);
    if (result == SQLITE_OK)
        result = begin(database->sql, "BEGIN IMMEDIATE", &version);
    if (result == SQLITE_OK)
        result = schema_migrate(database->sql, (int)version);
    if (result == SQLITE_OK)
        result = rows_write(database->sql, books, &database->saved, &now);
    if (result == SQLITE_OK)
        result = run(database->sql, "COMMIT");
    database->saved = now;

    const enum database_result verdict = judge(database->sql, path, result, disk);
    if (verdict != DATABASE_OK)
        database_close(database);
    return verdict;
}

void database_empty_log(struct database *database)
{
    if (database->sql)
        sqlite3_wal_checkpoint_v2(database->sql, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
}

void database_close(struct database *database)
{
    sqlite3_close(database->sql);
    memset(database, 0, sizeof *database);
}
