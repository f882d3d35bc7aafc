#include "store/disk/database.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/hash.h"
#include "store/disk/volume.h"
#include "store/sql/page_checksums.h"
#include "store/sql/schema.h"
#include "store/sql/version1.h"

enum { BUSY_TIMEOUT_MS = 2000 };
enum { HEADER_WRITE_FORMAT = 18, HEADER_READ_FORMAT = 19, FORMAT_WAL = 2 }; // in SQLite's header

struct path database_path(const char *folder)
{
    return path_format("%s/flapcade.db", folder);
}

// SQLite reports what it tried last, which for a read-only or full disk is seldom the cause.
static int likely_cause(const struct sql *sql, const char *path)
{
    const int error = sql->error & 0xff;
    if (error == SQLITE_FULL)
        return ENOSPC;
    if (faccessat(AT_FDCWD, path, R_OK | W_OK, AT_EACCESS) != 0)
        return errno;
    if (error == SQLITE_READONLY)
        return EACCES;
    return sql->system_error ? sql->system_error : EIO;
}

enum database_result database_diagnose(const struct sql *sql, const char *path, struct disk *disk)
{
    const int error = sql->error & 0xff;
    if (error == SQLITE_OK)
        return DATABASE_OK;
    if (error == SQLITE_MISMATCH) {
        *disk = (struct disk){DISK_NEWER_SCHEMA, text_format("%s is from a newer flapcade", path)};
        return DATABASE_FAILED;
    }
    // Our statements are fixed, so a plain error means that the tables are not what they were.
    if (error == SQLITE_CORRUPT || error == SQLITE_NOTADB || error == SQLITE_ERROR ||
        error == SQLITE_TOOBIG || sql->error == SQLITE_IOERR_DATA ||
        sql->error == SQLITE_IOERR_SHORT_READ || sql->error == SQLITE_IOERR_CORRUPTFS) {
        *disk = (struct disk){DISK_FAILING, text_format("%s is damaged", path)};
        return DATABASE_DAMAGED;
    }
    if (error == SQLITE_BUSY) {
        *disk = (struct disk){DISK_IN_USE, text_format("another program has %s open", path)};
        return DATABASE_FAILED;
    }
    const int cause = likely_cause(sql, path);
    if (volume_check(path, disk))
        disk_failure(disk, path, cause);
    return path_exists(path) ? DATABASE_FAILED : DATABASE_MISSING;
}

static void open_file(struct sql *sql, const char *path, const char *parameters)
{
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *next = path; *next; next++)
        sqlite3_str_appendf(uri, "%%%02x", (unsigned char)*next);
    sqlite3_str_appendf(uri, "?%s", parameters);
    *sql = (struct sql){0};
    sql_check(sql, sqlite3_open_v2(sqlite3_str_value(uri), &sql->handle,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, page_checksums_vfs()));
    sqlite3_free(sqlite3_str_finish(uri));
    sqlite3_busy_timeout(sql->handle, BUSY_TIMEOUT_MS);
    sqlite3_db_config(sql->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true, NULL);
    sql_script(sql, "PRAGMA locking_mode = EXCLUSIVE");
}

static void open_read_only(struct sql *sql, const char *path, bool checksums)
{
    // Unless the file is called immutable, SQLite makes a WAL where there is none.
    const bool has_wal = path_exists(path_format("%s-wal", path).chars);
    open_file(sql, path,
              text_format("mode=ro&immutable=%d&checksums=%d", !has_wal, checksums).chars);
}

// The header can be believed only because its page has a checksum, which version 1 had not.
static void check_version(struct sql *sql, int oldest)
{
    const int version = schema_version(sql);
    if (SQL_NUMBER(sql, "PRAGMA application_id") != SCHEMA_APPLICATION_ID || version < oldest)
        sql_check(sql, SQLITE_CORRUPT);
    if (version > SCHEMA_VERSION)
        sql_check(sql, SQLITE_MISMATCH);
}

void database_open_reader(struct sql *sql, const char *path)
{
    open_read_only(sql, path, true);
    check_version(sql, SCHEMA_VERSION);
}

void database_open_writer(struct sql *sql, const char *path)
{
    open_file(sql, path, "mode=rw");
    check_version(sql, SCHEMA_VERSION);
    sql_script(
        sql,
        "PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 0; PRAGMA temp_store = MEMORY");
    if (!sql->error && sqlite3_db_readonly(sql->handle, "main"))
        sql_check(sql, SQLITE_READONLY);
}

static void copy_pages(struct sql *file, struct sql *copy)
{
    check_version(file, 2);
    if (file->error)
        return;
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", file->handle, "main");
    sql_check(file, backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM);
    sqlite3_backup_finish(backup);
}

static enum database_result load(struct sql *copy, const char *path, bool checksums,
                                 struct disk *disk)
{
    struct sql file;
    sql_open_in_memory(copy);
    open_read_only(&file, path, checksums);
    (checksums ? copy_pages : version1_copy)(&file, copy);
    const enum database_result result = database_diagnose(&file, path, disk);
    sql_close(&file);
    if (result != DATABASE_OK)
        sql_close(copy);
    return result;
}

enum database_result database_load(struct sql *copy, const char *path, struct disk *disk)
{
    const enum database_result result = load(copy, path, true, disk);
    return result == DATABASE_DAMAGED ? load(copy, path, false, disk) : result;
}

static uint64_t hash_schema(struct sql *sql)
{
    uint64_t hash = 0;
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name");
    while (sql_next(sql, row))
        hash = hash_text(hash, (const char *)sqlite3_column_text(row, 0));
    return hash;
}

bool database_salvage(struct sql *copy, const char *path)
{
    struct sql file, model;
    open_read_only(&file, path, false);
    sql_open_in_memory(copy);
    copy_pages(&file, copy);
    int reserved = -1;
    if (!file.error)
        sqlite3_file_control(file.handle, "main", SQLITE_FCNTL_RESERVE_BYTES, &reserved);
    sql_open_in_memory(&model);
    schema_migrate(&model, schema_version(&file));
    const bool sound =
        reserved == PAGE_CHECKSUM_BYTES && hash_schema(copy) == hash_schema(&model) &&
        SQL_NUMBER(copy, "SELECT min(integrity_check = 'ok') FROM pragma_integrity_check") &&
        !copy->error;
    sql_close(&model);
    sql_close(&file);
    if (!sound)
        sql_close(copy);
    return sound;
}

int64_t database_peek_commit_number(const char *path)
{
    struct sql file;
    open_read_only(&file, path, false);
    const int64_t commit = database_commit_number(&file);
    sql_close(&file);
    return commit;
}

bool database_save_as(struct sql *copy, const char *path, struct disk *disk)
{
    sqlite3_int64 size = 0;
    uint8_t *image = copy->error ? NULL : sqlite3_serialize(copy->handle, "main", &size, 0);
    if (!image)
        return disk_failure(disk, path, ENOMEM);
    image[HEADER_WRITE_FORMAT] = image[HEADER_READ_FORMAT] = FORMAT_WAL;
    for (int64_t offset = 0; offset < size; offset += PAGE_BYTES)
        page_checksum_write(image + offset, offset);
    const bool written = folder_write(path, image, (size_t)size, 0644, disk);
    sqlite3_free(image);
    return written;
}

int64_t database_commit_number(struct sql *sql)
{
    return SQL_NUMBER(sql, "SELECT commit_number FROM store");
}
