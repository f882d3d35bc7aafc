#include "store/disk/upkeep.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "store/disk/backups.h"
#include "store/disk/volume.h"
#include "store/sql/page_checksums.h"

enum { STEP_BYTES = 64 * PAGE_BYTES, WAL_PAGES_MAX = 64 };

// After play a backup is made each hour for each so many bytes of it, which bounds the card's wear.
enum { HOURLY_BYTES = 2 << 20, HOUR_SECONDS = 3600, REDO_LOG_GROWTH_MAX = 1 << 20 };

#define QUIET_TIME (5 * SECOND) // after a commit, before a checkpoint
#define RETRY_TIME (60 * SECOND)
#define SCRUB_EVERY (24 * HOUR_SECONDS * SECOND)

static int64_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

static struct backup_summary summarise_newest(const struct writer *writer)
{
    struct sql sql;
    database_open_reader(&sql, backups_path(writer->folder, 1).chars);
    struct backup_summary newest = {
        .commit = database_commit_number(&sql),
        .date = SQL_NUMBER(&sql, "SELECT date FROM cabinet"),
        .last_play = SQL_NUMBER(&sql, "SELECT last_play FROM cabinet"),
        .last_collection = SQL_NUMBER(&sql, "SELECT last_collection FROM cabinet"),
    };
    struct redo_log redo = redo_log_read(writer->folder, writer->redo_size);
    newest.good = !sql.error && redo_log_covers(&redo, newest.commit, writer->commit);
    newest.redo_size = redo_log_size_at(&redo, newest.commit);
    redo_log_finish(&redo);
    sql_close(&sql);
    return newest;
}

static bool backup_is_due(const struct upkeep *upkeep, const struct writer *writer,
                          const struct books *books)
{
    const struct backup_summary *newest = &upkeep->newest;
    const int64_t hours = 1 + file_size(database_path(writer->folder).chars) / HOURLY_BYTES;
    return !newest->good || books->last_collection != newest->last_collection ||
           writer->redo_size > newest->redo_size + REDO_LOG_GROWTH_MAX ||
           (books->last_play != newest->last_play &&
            llabs(books->date - newest->date) >= hours * HOUR_SECONDS);
}

// The database file changes only at a checkpoint, and there is none until the copy is done.
static bool begin_backup(struct upkeep *upkeep, struct writer *writer, const struct books *books,
                         struct disk *disk)
{
    const struct path path = backups_path(writer->folder, 0);
    unlink(path.chars);
    if (!volume_has_free(writer->folder,
                         file_size(database_path(writer->folder).chars) + VOLUME_ROOM_BYTES))
        return disk_failure(disk, path.chars, ENOSPC);
    if (!folder_make(path_format("%s/backups", writer->folder).chars, disk))
        return false;
    upkeep->copying = writer_checkpoint(writer);
    upkeep->copied = 0;
    upkeep->draft = (struct backup_summary){true,
                                            writer->commit,
                                            books->date,
                                            books->last_play,
                                            books->last_collection,
                                            writer->redo_size};
    return true;
}

// The redo log is kept from the older backup on, so that either backup will do.
static bool finish_backup(struct upkeep *upkeep, struct writer *writer, struct disk *disk)
{
    const struct backup_summary older = upkeep->newest;
    upkeep->copying = false;
    if (!backups_promote(writer->folder, older.good, disk))
        return false;
    const bool dropped = redo_log_drop_before(
        writer->folder, &writer->redo_size, older.good ? older.commit : upkeep->draft.commit, disk);
    upkeep->newest = summarise_newest(writer);
    if (dropped && upkeep->newest.good)
        upkeep->next_try = 0;
    return dropped &&
           (upkeep->newest.good || disk_failure(disk, backups_path(writer->folder, 1).chars, EIO));
}

static bool continue_backup(struct upkeep *upkeep, struct writer *writer, struct disk *disk)
{
    uint8_t *pages = allocate(STEP_BYTES, 1);
    size_t size = 0;
    while (size < STEP_BYTES &&
           writer_read_page(writer, upkeep->copied + (int64_t)size, pages + size))
        size += PAGE_BYTES;
    const bool written =
        folder_write_at(backups_path(writer->folder, 0).chars, pages, size, upkeep->copied, disk);
    free(pages);
    upkeep->copied += (int64_t)size;
    // If the writer has closed, the file was damaged; the backup starts again once it is repaired.
    return written &&
           (size == STEP_BYTES || !writer->sql.handle || finish_backup(upkeep, writer, disk));
}

static void back_up(struct upkeep *upkeep, struct writer *writer, const struct books *books,
                    nanos now)
{
    struct disk disk;
    if (!upkeep->copying && (now < upkeep->next_try || !backup_is_due(upkeep, writer, books)))
        return;
    if ((upkeep->copying || begin_backup(upkeep, writer, books, &disk)) &&
        (!upkeep->copying || continue_backup(upkeep, writer, &disk)))
        return;
    unlink(backups_path(writer->folder, 0).chars);
    if (upkeep->next_try == 0)
        upkeep->fault = text_format("No backup was made: %s", disk.detail.chars);
    upkeep->copying = false;
    upkeep->next_try = now + RETRY_TIME;
}

// Checks the next pages of the database and of the newest backup. The writer sees to the former.
static void scrub(struct upkeep *upkeep, struct writer *writer)
{
    const int backup = open(backups_path(writer->folder, 1).chars, O_RDONLY | O_CLOEXEC);
    bool more = true;
    for (int64_t end = upkeep->scrubbed + STEP_BYTES; more && upkeep->scrubbed < end;
         upkeep->scrubbed += PAGE_BYTES) {
        uint8_t page[PAGE_BYTES];
        const ssize_t size = backup < 0 ? -1 : pread(backup, page, PAGE_BYTES, upkeep->scrubbed);
        if (size != 0 && (size != PAGE_BYTES || !page_checksum_is_right(page, upkeep->scrubbed)))
            upkeep->newest.good = false;
        more = writer_read_page(writer, upkeep->scrubbed, page) || size > 0;
    }
    if (backup >= 0)
        close(backup);
    if (!more)
        upkeep->scrubbed = -1;
}

bool upkeep_step(struct upkeep *upkeep, struct writer *writer, const struct books *books, nanos now)
{
    if (!writer->sql.handle)
        return false;
    if (upkeep->opening != writer->openings ||
        (now >= upkeep->next_scrub && upkeep->scrubbed < 0)) {
        upkeep->copying = false;
        // A power cut in a checkpoint can tear pages of the file, which the next one mends.
        if (!writer_checkpoint(writer))
            return false;
        upkeep->opening = writer->openings;
        upkeep->newest = summarise_newest(writer);
        upkeep->scrubbed = 0;
        upkeep->next_scrub = now + SCRUB_EVERY;
    }
    if (upkeep->commit != writer->commit)
        upkeep->quiet_at = now + QUIET_TIME;
    upkeep->commit = writer->commit;
    upkeep->newest.good &= !writer->redo_was_cut;
    writer->redo_was_cut = false;

    if (!upkeep->copying && (writer->wal_pages > WAL_PAGES_MAX || now >= upkeep->quiet_at))
        writer_checkpoint(writer);
    if (!upkeep->copying && upkeep->scrubbed >= 0)
        scrub(upkeep, writer);
    if (writer->sql.handle)
        back_up(upkeep, writer, books, now);
    return upkeep->copying;
}
