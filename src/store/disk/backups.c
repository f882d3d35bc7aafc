#include "store/disk/backups.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/sql/book_tables.h"
#include "store/sql/schema.h"

struct path backups_path(const char *folder, int number)
{
    return path_format("%s/backups/backup-%d.db", folder, number);
}

bool backups_promote(const char *folder, bool keep_newest, struct disk *disk)
{
    const struct path newest = backups_path(folder, 1);
    if (keep_newest && path_exists(newest.chars))
        folder_rotate(path_format("%s/backups/backup", folder).chars, ".db", BACKUPS_KEPT);
    if (rename(backups_path(folder, 0).chars, newest.chars) != 0)
        return disk_failure(disk, newest.chars, errno);
    for (int number = BACKUPS_KEPT + 1; number <= BACKUPS_READ; number++)
        unlink(backups_path(folder, number).chars);
    return folder_sync(path_format("%s/backups", folder).chars, disk);
}

bool backups_add(const char *folder, struct sql *sql, struct disk *disk)
{
    return database_save_as(sql, backups_path(folder, 0).chars, disk) &&
           backups_promote(folder, true, disk);
}

static struct path settings_path(const char *folder)
{
    return path_format("%s/backups/settings.db", folder);
}

static void copy_settings(struct books *to, const struct books *from)
{
    to->kv_count = from->kv_count;
    memcpy(to->kv, from->kv, from->kv_count * sizeof(struct kv_pair));
}

bool backups_read_settings(const char *folder, struct books *books)
{
    struct sql sql;
    if (database_load(&sql, settings_path(folder).chars, &(struct disk){0}) != DATABASE_OK)
        return false;
    schema_migrate(&sql, SCHEMA_VERSION);
    struct books *copy = book_tables_read(&sql);
    const bool read = !sql.error;
    if (read)
        copy_settings(books, copy);
    free(copy);
    sql_close(&sql);
    return read;
}

static bool same_settings(const struct books *a, const struct books *b)
{
    for (int i = 0; i < a->kv_count; i++) {
        const char *text = books_kv_get(b, a->kv[i].key);
        if (!text || !text_equal(text, a->kv[i].text))
            return false;
    }
    return a->kv_count == b->kv_count;
}

bool backups_write_settings(const char *folder, const struct books *books, struct disk *disk)
{
    struct books *copy = books_create(), *empty = books_create();
    const struct path path = settings_path(folder);
    bool written = (backups_read_settings(folder, copy) || !path_exists(path.chars)) &&
                   same_settings(copy, books);
    if (!written) {
        struct sql sql;
        sql_open_in_memory(&sql);
        schema_migrate(&sql, SCHEMA_VERSION);
        copy_settings(copy, books);
        book_tables_write(&sql, copy, empty);
        written = database_save_as(&sql, path.chars, disk);
        sql_close(&sql);
    }
    free(copy);
    free(empty);
    return written;
}
