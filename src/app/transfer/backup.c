#include "app/transfer/backup.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/tree.h"
#include "store/disk/replays.h"
#include "store/disk/snapshot.h"
#include "store/sql/book_tables.h"

static bool make_folder(const char *parent, const char *name, struct transfer_error *error)
{
    const struct path path = path_format("%s/%s", parent, name);
    return mkdir(path.chars, 0755) == 0 || transfer_system_failure(error, path.chars);
}

static bool copy_replay(const struct copier *copier, int64_t hash, const char *from, const char *to)
{
    size_t size;
    owner_switch(copier->reader);
    uint8_t *bytes = replays_fetch(&(struct replays){0}, from, hash, &size);
    owner_switch(copier->writer);
    if (!bytes) {
        problems_add(copier->faults, "%s: is missing or damaged; its score has no replay",
                     replays_path(from, hash).chars);
        return true;
    }
    const struct path path = replays_path(to, hash);
    const bool copied =
        tree_write(path.chars, bytes, size) || transfer_system_failure(copier->error, path.chars);
    free(bytes);
    return copied;
}

bool backup_copy_files(const struct copier *copier, struct sql *sql, const char *from,
                       const char *to)
{
    static const char *const NAMES[] = {"secret", "imported/brand", "imported/themes"};
    bool copied =
        make_folder(to, "replays", copier->error) && make_folder(to, "imported", copier->error);
    for (sqlite3_stmt *row = SQL_QUERY(sql, "SELECT DISTINCT hash FROM replays");
         sql_next(sql, row);)
        copied = copied && copy_replay(copier, sqlite3_column_int64(row, 0), from, to);
    for (int i = 0; copied && i < COUNT_OF(NAMES); i++)
        copied = copy_tree(copier, path_format("%s/%s", from, NAMES[i]).chars,
                           path_format("%s/%s", to, NAMES[i]).chars);
    // FAT has no modes to set.
    chmod(path_format("%s/secret", to).chars, 0600);
    return copied;
}

static void copy_to_memory(struct sql *sql, void *context)
{
    struct sql *copy = context;
    sql_close(copy);
    sql_open_in_memory(copy);
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", sql->handle, "main");
    sql_check(sql, backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM);
    sqlite3_backup_finish(backup);
}

static bool read_database(const char *state, struct sql *copy, struct transfer_error *error)
{
    struct snapshot snapshot = {.folder = state};
    struct disk disk;
    const bool read = snapshot_read(&snapshot, copy_to_memory, copy, 0, &disk);
    snapshot_finish(&snapshot);
    return read || transfer_failure(error, TRANSFER_FAILED, "%s", disk.detail.chars);
}

bool backup_write(const struct present *present, const char *to, struct transfer_error *error)
{
    const char *state = present->options->state;
    struct copier copier = {.faults = &(struct problems){0}, .error = error};
    struct sql sql = {0};
    struct disk disk;
    copier.writer = owner_become(state);
    const bool read = read_database(state, &sql, error);
    copier.reader = owner_switch(copier.writer);
    const bool written = read && (mkdir(to, 0700) == 0 || transfer_system_failure(error, to)) &&
                         (database_save_as(&sql, database_path(to).chars, &disk) ||
                          backup_disk_failure(error, &disk)) &&
                         backup_copy_files(&copier, &sql, state, to) &&
                         present_write_settings(path_format("%s/" BACKUP_SETTINGS, to).chars,
                                                &present->settings, NULL, error);
    sql_close(&sql);
    return written;
}

bool backup_disk_failure(struct transfer_error *error, const struct disk *disk)
{
    const enum transfer_result result = disk->condition == DISK_FULL        ? TRANSFER_FULL
                                        : disk->condition == DISK_READ_ONLY ? TRANSFER_READ_ONLY
                                                                            : TRANSFER_FAILED;
    return transfer_failure(error, result, "%s", disk->detail.chars);
}

// An export that was cut short between two renames has left only the backup before it.
struct path backup_in_export(const char *folder)
{
    const struct path newest = path_format("%s/" BACKUP_FOLDER, folder);
    return tree_is_folder(newest.chars) ? newest : path_format("%s/" BACKUP_BEFORE, folder);
}

struct books *backup_read_books(const char *backup)
{
    struct sql sql;
    database_open_reader(&sql, database_path(backup).chars);
    struct books *books = book_tables_read(&sql);
    sql_close(&sql);
    return books;
}
