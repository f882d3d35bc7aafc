#include "store/disk/backups.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "store/disk/database.h"

enum { BACKUPS_KEPT = 4, DAMAGED_KEPT = 3, HOUR_SECONDS = 3600, RETRY_SECONDS = 60 };

static struct path backup_path(const char *folder, int number)
{
    return path_format("%s/backups/backup-%d.db", folder, number);
}

static struct path settings_path(const char *folder)
{
    return path_format("%s/backups/settings.db", folder);
}

static struct books *read_or_null(const char *path)
{
    struct books *books;
    struct disk disk;
    database_read(path, &books, &disk);
    return books;
}

static void copy_kept(struct books *to, const struct books *from)
{
    to->kv_count = from->kv_count;
    memcpy(to->kv, from->kv, from->kv_count * sizeof(struct kv_pair));
}

static void recall_settings(struct books *books, const char *folder)
{
    struct books *settings = read_or_null(settings_path(folder).chars);
    if (settings)
        copy_kept(books, settings);
    free(settings);
}

struct books *backups_fallback(const char *folder)
{
    struct books *books = books_create();
    recall_settings(books, folder);
    books_forget_pulse_times(books);
    return books;
}

void backups_note(struct backups *backups, const struct ledger_entry *entry)
{
    const enum entry_kind kind = entry->kind;
    if (kind == ENTRY_END)
        backups->newest_is_of_last_play = false;
    backups->after_play |= kind == ENTRY_END;
    backups->at_once |= kind == ENTRY_COLLECT;
    // The backup after a play is made before its initials are entered, so it is made again.
    backups->renew_newest |= kind == ENTRY_NAME && backups->newest_is_of_last_play;
    backups->settings |= kind == ENTRY_KV_SET;
}

static bool same_kept(const struct books *a, const struct books *b)
{
    for (int i = 0; i < a->kv_count; i++) {
        const char *text = books_kv_get(b, a->kv[i].key);
        if (!text || !text_equal(text, a->kv[i].text))
            return false;
    }
    return a->kv_count == b->kv_count;
}

// Works out from the newest backup whether one is due, so that restarts neither skip the hourly
// backup nor make it early.
static void resume(struct backups *backups, const char *folder, const struct books *books,
                   nanos now)
{
    struct books *newest = read_or_null(backup_path(folder, 1).chars);
    struct books *settings = read_or_null(settings_path(folder).chars);
    const int64_t age = newest && newest->date ? books->date - newest->date : -1;
    backups->next_hour = now + (age >= 0 && age < HOUR_SECONDS ? HOUR_SECONDS - age : 0) * SECOND;
    backups->after_play |= books->last_play != (newest ? newest->last_play : 0);
    backups->settings |= settings ? !same_kept(settings, books) : books->kv_count > 0;
    backups->resumed = true;
    free(newest);
    free(settings);
}

static bool write_settings(const char *folder, const struct books *books, struct disk *disk)
{
    struct books *settings = books_create();
    copy_kept(settings, books);
    const bool written = database_create(settings_path(folder).chars, settings, disk);
    free(settings);
    return written;
}

// The older ones move along only once the new one is safe, so a full disk costs none of them.
static bool write_next(const char *folder, const struct books *books, struct disk *disk)
{
    const struct path next = backup_path(folder, 0), newest = backup_path(folder, 1);
    if (!database_create(next.chars, books, disk))
        return false;
    folder_rotate(path_format("%s/backups/backup", folder).chars, ".db", BACKUPS_KEPT);
    return rename(next.chars, newest.chars) == 0 || disk_failure(disk, newest.chars, errno);
}

static bool write_due(struct backups *backups, const char *folder, const struct books *books,
                      nanos now, struct disk *disk)
{
    if (backups->settings && !write_settings(folder, books, disk))
        return false;
    backups->settings = false;

    if (backups->at_once || (backups->after_play && now >= backups->next_hour)) {
        if (!write_next(folder, books, disk))
            return false;
        *backups = (struct backups){
            .resumed = true,
            .newest_is_of_last_play = true,
            .next_hour = now + HOUR_SECONDS * SECOND,
        };
    }
    if (backups->renew_newest && !database_create(backup_path(folder, 1).chars, books, disk))
        return false;
    backups->renew_newest = false;
    return true;
}

void backups_work(struct backups *backups, const char *folder, const struct books *books, nanos now)
{
    struct disk disk;
    if (!backups->resumed)
        resume(backups, folder, books, now);
    if (now >= backups->next_try && !write_due(backups, folder, books, now, &disk)) {
        log_message("no backup was made: %s", disk.detail.chars);
        backups->next_try = now + RETRY_SECONDS * SECOND;
    }
}

bool backups_exist(const char *folder)
{
    struct stat status;
    return stat(path_format("%s/backups", folder).chars, &status) == 0 ||
           stat(path_format("%s/damaged-1.db", folder).chars, &status) == 0;
}

struct books *backups_restore(const char *folder, int64_t calendar)
{
    struct books *books = NULL;
    for (int number = 0; number <= BACKUPS_KEPT && !books; number++)
        books = read_or_null(backup_path(folder, number).chars);
    const struct ledger_entry entry = {
        .kind = ENTRY_RESTORE,
        .when = calendar_moment(calendar),
        .restored = books ? RESTORED_FROM_BACKUP : RESTORED_EMPTY,
    };
    if (!books)
        books = books_create();
    books_apply(books, &entry);
    recall_settings(books, folder);
    return books;
}

bool backups_set_aside(const char *folder, struct disk *disk)
{
    static const char *const suffixes[] = {".db", ".db-wal"};
    const struct path database = database_path(folder), stem = path_format("%s/damaged", folder);
    const bool found = path_exists(database.chars);
    for (int i = 0; i < COUNT_OF(suffixes); i++) {
        const struct path from = path_format("%s%s", database.chars, suffixes[i] + strlen(".db"));
        if (found)
            folder_rotate(stem.chars, suffixes[i], DAMAGED_KEPT);
        if (path_exists(from.chars) &&
            rename(from.chars, path_format("%s-1%s", stem.chars, suffixes[i]).chars) != 0)
            return disk_failure(disk, from.chars, errno);
    }
    unlink(path_format("%s-shm", database.chars).chars);
    return true;
}
