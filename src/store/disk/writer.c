#define SQLITE_ENABLE_SESSION
#include "store/disk/writer.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "store/disk/backups.h"
#include "store/disk/volume.h"
#include "store/sql/page_checksums.h"
#include "store/sql/schema.h"

static int note_wal_pages(void *writer, sqlite3 *handle, const char *name, int pages)
{
    (void)handle, (void)name;
    ((struct writer *)writer)->wal_pages = pages;
    return SQLITE_OK;
}

// Says how the connection has fared, and closes it after a failure.
static enum database_result check(struct writer *writer, struct disk *disk)
{
    if (!writer->sql.error)
        return DATABASE_OK;
    const struct path path = database_path(writer->folder ? writer->folder : "memory");
    const enum database_result result = database_diagnose(&writer->sql, path.chars, disk);
    sql_close(&writer->sql);
    return result;
}

static enum database_result open_file(struct writer *writer, const struct redo_log *redo,
                                      struct disk *disk)
{
    struct sql *sql = &writer->sql;
    database_open_writer(sql, database_path(writer->folder).chars);
    if (redo_log_commits_after(redo, database_commit_number(sql)) > 1)
        sql_check(sql, SQLITE_CORRUPT);
    redo_log_replay(redo, sql);
    writer->commit = database_commit_number(sql);
    writer->wal_pages = 1; // or more, left by a power cut
    if (!sql->error)
        sqlite3_wal_hook(sql->handle, note_wal_pages, writer);
    return check(writer, disk);
}

// Recovery reads a whole database, so it is not tried each second on a disk that cannot take it.
static bool can_recover(const char *folder, struct disk *disk)
{
    struct stat backup = {0};
    stat(backups_path(folder, 1).chars, &backup);
    return volume_check_mounted(folder, disk) && volume_check(folder, disk) &&
           (volume_has_free(folder, backup.st_size / 2) || disk_failure(disk, folder, ENOSPC));
}

static bool recover(struct writer *writer, const struct redo_log *redo, int64_t calendar,
                    struct disk *disk)
{
    if (!can_recover(writer->folder, disk))
        return false;
    // With only a draft there, it was an earlier recovery or migration that was cut short.
    const struct path path = database_path(writer->folder);
    const bool resumed =
        !path_exists(path.chars) && path_exists(path_format("%s.draft", path.chars).chars);
    struct recovery recovery =
        recovery_build(writer->folder, redo, writer->suspect, calendar, disk);
    const bool installed = recovery.outcome != RECOVERY_FAILED &&
                           recovery_install(&recovery, writer->folder, &writer->redo_size, disk);
    sql_close(&recovery.sql);
    if (!installed)
        return false;
    if (recovery.outcome == RECOVERY_WHOLE && !resumed)
        writer->fault = text_format("The database was damaged, and was rebuilt %s",
                                    redo->torn ? "up to the last whole record of its redo log"
                                               : "with no loss");
    // At start-up the books that were restored say so themselves.
    if (recovery.outcome == RECOVERY_PARTIAL && writer->openings > 0)
        writer->fault =
            text_format("The database and its backup were damaged; some history may be lost");
    if (recovery.outcome == RECOVERY_PARTIAL)
        log_message("more than one file of %s was damaged; restored what could be read",
                    writer->folder);
    writer->suspect = false;
    return true;
}

static bool has_moved(const struct sql *sql)
{
    int moved = false;
    sqlite3_file_control(sql->handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

static bool open_database(struct writer *writer, int64_t calendar, struct disk *disk)
{
    if (writer->sql.handle && has_moved(&writer->sql))
        sql_close(&writer->sql);
    if (writer->sql.handle)
        return true;
    if (!writer->folder) {
        sql_open_in_memory(&writer->sql);
        schema_migrate(&writer->sql, SCHEMA_VERSION);
        return true;
    }
    // What lies beyond the known size is from an append that failed, and its commit was undone.
    struct redo_log redo =
        redo_log_read(writer->folder, writer->openings ? writer->redo_size : REDO_LOG_WHOLE);
    if (!redo.unreadable)
        writer->redo_size = redo.size;
    enum database_result result =
        writer->suspect ? DATABASE_DAMAGED : open_file(writer, &redo, disk);
    if (result == DATABASE_DAMAGED || result == DATABASE_MISSING)
        result = recover(writer, &redo, calendar, disk) ? open_file(writer, &redo, disk)
                                                        : DATABASE_FAILED;
    redo_log_finish(&redo);
    writer->openings += result == DATABASE_OK;
    return result == DATABASE_OK;
}

// As `check`, for a database that had opened well.
static enum database_result check_in_use(struct writer *writer, struct disk *disk)
{
    const enum database_result result = check(writer, disk);
    writer->suspect |= result == DATABASE_DAMAGED;
    return result;
}

bool writer_read(struct writer *writer, sql_job *job, void *context, int64_t calendar,
                 struct disk *disk)
{
    enum database_result result = DATABASE_DAMAGED;
    for (int tries = 0; tries < 2 && result != DATABASE_OK && result != DATABASE_FAILED; tries++) {
        if (!open_database(writer, calendar, disk))
            return false;
        job(&writer->sql, context);
        result = check_in_use(writer, disk);
    }
    return result == DATABASE_OK;
}

struct transaction {
    struct writer *writer;
    sql_job *job;
    void (*logged)(void *context);
    void *context;
    struct disk redo_failure;
};

static bool append_to_redo_log(struct transaction *transaction, sqlite3_session *session)
{
    struct writer *writer = transaction->writer;
    void *changeset = NULL;
    int size = 0;
    sql_check(&writer->sql, sqlite3session_changeset(session, &size, &changeset));
    const size_t size_before = writer->redo_size;
    const bool appended =
        !writer->sql.error &&
        (!writer->folder || redo_log_append(writer->folder, &writer->redo_size, writer->commit + 1,
                                            changeset, size, &transaction->redo_failure));
    writer->redo_was_cut |=
        writer->redo_size < size_before + (appended ? REDO_LOG_HEADER_BYTES + size : 0);
    sqlite3_free(changeset);
    return appended;
}

static void run_transaction(struct sql *sql, void *context)
{
    struct transaction *transaction = context;
    struct writer *writer = transaction->writer;
    sqlite3_session *session = NULL;
    sql_check(sql, sqlite3session_create(sql->handle, "main", &session));
    if (!session)
        return;
    sql_check(sql, sqlite3session_attach(session, NULL));
    SQL_RUN(sql, "BEGIN IMMEDIATE");
    transaction->job(sql, transaction->context);
    SQL_RUN(sql, "UPDATE store SET commit_number = ?", sql_int(writer->commit + 1));
    const bool logged = !sql->error && append_to_redo_log(transaction, session);
    sqlite3session_delete(session);
    if (!logged) {
        SQL_RUN(sql, "ROLLBACK");
        return;
    }
    writer->commit++;
    transaction->logged(transaction->context);
    SQL_RUN(sql, "COMMIT");
}

bool writer_commit(struct writer *writer, sql_job *job, void (*logged)(void *context),
                   void *context, int64_t calendar, struct disk *disk)
{
    struct transaction transaction = {writer, job, logged, context, .redo_failure = {0}};
    if (!writer_read(writer, run_transaction, &transaction, calendar, disk))
        return false;
    if (!disk_in_trouble(transaction.redo_failure.condition))
        return true;
    *disk = transaction.redo_failure;
    return false;
}

bool writer_checkpoint(struct writer *writer)
{
    if (!writer->folder || !writer->sql.handle || writer->wal_pages == 0)
        return writer->sql.handle;
    const int lock = snapshot_exclude_readers(writer->folder);
    if (lock < 0)
        return false;
    sql_check(&writer->sql, sqlite3_wal_checkpoint_v2(writer->sql.handle, "main",
                                                      SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL));
    close(lock);
    writer->wal_pages = 0;
    return check_in_use(writer, &(struct disk){0}) == DATABASE_OK;
}

// It goes through SQLite's own descriptor, since closing another would drop SQLite's lock.
bool writer_read_page(struct writer *writer, int64_t offset, uint8_t *page)
{
    sqlite3_file *file;
    sqlite3_int64 size = 0;
    if (!writer->sql.handle)
        return false;
    sqlite3_file_control(writer->sql.handle, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    sql_check(&writer->sql, file->pMethods->xFileSize(file, &size));
    if (offset < size)
        sql_check(&writer->sql, file->pMethods->xRead(file, page, PAGE_BYTES, offset));
    return check_in_use(writer, &(struct disk){0}) == DATABASE_OK && offset < size;
}

void writer_close(struct writer *writer)
{
    writer_checkpoint(writer);
    sql_close(&writer->sql);
}
