#include "store/disk/recovery.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "store/disk/backups.h"
#include "store/sql/book_tables.h"
#include "store/sql/schema.h"

enum { DAMAGED_KEPT = 2 };

// The database itself is source 0, and the backups follow, the newest first.
static struct path source_path(const char *folder, int source)
{
    return source == 0 ? database_path(folder) : backups_path(folder, source);
}

static struct path before_upgrade_path(const char *folder)
{
    return path_format("%s/backups/before-upgrade.db", folder);
}

// A torn end is what a power cut leaves too. It is a loss only if the database had got further.
static bool is_last_commit(const char *folder, const struct redo_log *redo, int64_t commit)
{
    const int64_t shown = redo->torn ? database_peek_commit_number(database_path(folder).chars) : 0;
    return redo_log_ends_at(redo, commit) &&
           (shown <= commit || shown - commit >= SAME_DATABASE_WITHIN);
}

// Loads a source, and brings it as far forward as the redo log can. `whole` is whether that is
// known to be all the way.
static enum database_result load(struct sql *sql, const char *folder, int source,
                                 const struct redo_log *redo, bool *whole, struct disk *disk)
{
    const struct path path = source_path(folder, source);
    enum database_result result = database_load(sql, path.chars, disk);
    *whole = source == 0;
    if (result != DATABASE_OK || schema_version(sql) == 1)
        return result;
    // A power cut leaves the database at most one commit behind. More means a damaged WAL, and then
    // its pages may be of mixed ages.
    const int64_t behind = redo_log_commits_after(redo, database_commit_number(sql));
    redo_log_replay(redo, sql);
    *whole = source == 0 ? behind <= 1 : is_last_commit(folder, redo, database_commit_number(sql));
    result = database_diagnose(sql, path.chars, disk);
    if (result != DATABASE_OK)
        sql_close(sql);
    return result;
}

static bool had_a_database(const char *folder, const struct redo_log *redo)
{
    bool found = redo->count > 1 || path_exists(path_format("%s/damaged-1.db", folder).chars);
    for (int source = 0; source <= BACKUPS_READ; source++)
        found |= path_exists(source_path(folder, source).chars);
    return found;
}

// Leaves the first whole source in `sql`, or else the first that can be read, or else whatever is
// better than empty books.
static enum recovery_outcome load_best(struct sql *sql, const char *folder,
                                       const struct redo_log *redo, bool suspect, struct disk *disk)
{
    int readable = -1;
    bool whole, failed = redo->unreadable;
    if (failed)
        disk_failure(disk, folder, EIO);
    for (int source = 0; source <= BACKUPS_READ; source++) {
        struct disk cause;
        const enum database_result result = load(sql, folder, source, redo, &whole, &cause);
        if (result == DATABASE_OK && whole && (source > 0 || !suspect || schema_version(sql) == 1))
            return source == 0 && schema_version(sql) < SCHEMA_VERSION ? RECOVERY_MIGRATED
                                                                       : RECOVERY_WHOLE;
        sql_close(sql);
        if (result == DATABASE_OK && readable < 0)
            readable = source;
        if (result == DATABASE_FAILED) {
            *disk = cause;
            failed = true;
            if (cause.condition == DISK_NEWER_SCHEMA)
                break;
        }
    }
    // A file that cannot be read now may hold what the others lack.
    if (failed || (readable >= 0 && load(sql, folder, readable, redo, &whole, disk) != DATABASE_OK))
        return RECOVERY_FAILED;
    if (readable < 0 && !database_salvage(sql, database_path(folder).chars))
        database_load(sql, before_upgrade_path(folder).chars, &(struct disk){0});
    return sql->handle || had_a_database(folder, redo) ? RECOVERY_PARTIAL : RECOVERY_NEW;
}

static void book_loss(struct sql *sql, const char *folder, enum restored restored, int64_t calendar)
{
    struct books *before = book_tables_read(sql), *books = books_copy(before);
    books_apply(books, &(struct ledger_entry){.kind = ENTRY_RESTORE,
                                              .when = calendar_moment(calendar),
                                              .restored = restored});
    backups_read_settings(folder, books);
    book_tables_write(sql, books, before);
    free(books);
    free(before);
}

struct recovery recovery_build(const char *folder, const struct redo_log *redo, bool suspect,
                               int64_t calendar, struct disk *disk)
{
    struct recovery recovery = {0};
    struct sql *sql = &recovery.sql;
    recovery.outcome = load_best(sql, folder, redo, suspect, disk);
    if (recovery.outcome == RECOVERY_FAILED)
        return recovery;
    const enum restored restored = sql->handle ? RESTORED_FROM_BACKUP : RESTORED_EMPTY;
    if (!sql->handle)
        sql_open_in_memory(sql);
    recovery.renumbered =
        recovery.outcome == RECOVERY_PARTIAL || schema_version(sql) < SCHEMA_VERSION;
    schema_migrate(sql, SCHEMA_VERSION);
    if (recovery.outcome == RECOVERY_PARTIAL)
        book_loss(sql, folder, restored, calendar);
    if (recovery.renumbered)
        sql_script(sql, "UPDATE store SET commit_number = abs(random() / 4)");
    return recovery;
}

static bool move_if_there(const char *from, const char *to, struct disk *disk)
{
    return rename(from, to) == 0 || errno == ENOENT || disk_failure(disk, from, errno);
}

// The database goes first: without its WAL it would look whole, and might lack commits.
static bool move_aside(const char *folder, bool migrated, struct disk *disk)
{
    const struct path from = database_path(folder), stem = path_format("%s/damaged", folder);
    const struct path to =
        migrated ? before_upgrade_path(folder) : path_format("%s-1.db", stem.chars);
    const struct path wal = path_format("%s-wal", from.chars);
    if (!migrated && path_exists(from.chars)) {
        folder_rotate(stem.chars, ".db", DAMAGED_KEPT);
        folder_rotate(stem.chars, ".db-wal", DAMAGED_KEPT);
    }
    unlink(path_format("%s-shm", from.chars).chars);
    return move_if_there(from.chars, to.chars, disk) && folder_sync(folder, disk) &&
           move_if_there(wal.chars, path_format("%s-wal", to.chars).chars, disk) &&
           folder_sync(folder, disk);
}

bool recovery_install(struct recovery *recovery, const char *folder, size_t *redo_size,
                      struct disk *disk)
{
    struct sql *sql = &recovery->sql;
    const struct path path = database_path(folder), draft = path_format("%s.draft", path.chars);
    if (!database_save_as(sql, draft.chars, disk))
        return false;
    // The second record comes first, so that there is no moment when the folder holds no whole one.
    if (recovery->renumbered &&
        !(redo_log_append(folder, redo_size, database_commit_number(sql), NULL, 0, disk) &&
          backups_add(folder, sql, disk)))
        return false;
    return move_aside(folder, recovery->outcome == RECOVERY_MIGRATED, disk) &&
           move_if_there(draft.chars, path.chars, disk) && folder_sync(folder, disk);
}
