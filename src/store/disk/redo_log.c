#define SQLITE_ENABLE_SESSION
#include "store/disk/redo_log.h"

#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "base/file.h"
#include "store/disk/database.h"

enum { FILE_BYTES_MAX = 1 << 30 };

static const char magic[4] = "FlJ1";

// As it is in the file, little-endian.
struct redo_header {
    char magic[sizeof magic];
    uint32_t crc;
    uint64_t commit, size;
};

enum { HEADER_BYTES = sizeof(struct redo_header), CRC_FROM = offsetof(struct redo_header, commit) };

static_assert(sizeof(struct redo_header) == REDO_LOG_HEADER_BYTES, "it has no padding");

struct redo_record {
    int64_t commit;
    size_t offset, size; // of its header; of its changeset
};

static struct path redo_log_path(const char *folder)
{
    return path_format("%s/backups/redo.log", folder);
}

static uint32_t record_crc(const char *record, size_t changeset_size)
{
    return htole32((uint32_t)crc32_z(0, (const Bytef *)record + CRC_FROM,
                                     HEADER_BYTES - CRC_FROM + changeset_size));
}

struct redo_log redo_log_read(const char *folder, size_t limit)
{
    const struct path path = redo_log_path(folder);
    struct error error;
    size_t size = 0;
    struct redo_log redo = {.bytes = file_read(path.chars, FILE_BYTES_MAX, &size, &error)};
    redo.unreadable = !redo.bytes && path_exists(path.chars);
    size = redo.bytes ? MIN(size, limit) : 0;
    for (size_t at = 0; at + HEADER_BYTES <= size;) {
        struct redo_header header;
        memcpy(&header, redo.bytes + at, HEADER_BYTES);
        const uint64_t length = le64toh(header.size);
        if (memcmp(header.magic, magic, sizeof magic) != 0 || length > size - at - HEADER_BYTES ||
            header.crc != record_crc(redo.bytes + at, length)) {
            at++;
            continue;
        }
        redo.records = allocate_one_more(redo.records, redo.count, sizeof *redo.records);
        redo.records[redo.count++] =
            (struct redo_record){(int64_t)le64toh(header.commit), at, length};
        redo.size = at += HEADER_BYTES + length;
    }
    redo.torn = redo.size < size;
    return redo;
}

void redo_log_finish(struct redo_log *redo)
{
    free(redo->bytes);
    free(redo->records);
}

static int abort_on_conflict(void *context, int conflict, sqlite3_changeset_iter *change)
{
    (void)context, (void)conflict, (void)change;
    return SQLITE_CHANGESET_ABORT;
}

void redo_log_replay(const struct redo_log *redo, struct sql *sql)
{
    int64_t commit = database_commit_number(sql);
    for (int i = 0; i < redo->count && !sql->error; i++) {
        const struct redo_record *record = &redo->records[i];
        if (record->commit != commit + 1 || record->size == 0)
            continue;
        const int result = sqlite3changeset_apply(sql->handle, (int)record->size,
                                                  redo->bytes + record->offset + HEADER_BYTES, NULL,
                                                  abort_on_conflict, NULL);
        // A conflict means that the rows are not as that commit found them.
        sql_check(sql, result == SQLITE_ABORT ? SQLITE_CORRUPT : result);
        commit++;
    }
}

int64_t redo_log_commits_after(const struct redo_log *redo, int64_t commit)
{
    int64_t most = 0;
    for (int i = 0; i < redo->count; i++)
        if (redo->records[i].commit - commit < SAME_DATABASE_WITHIN)
            most = MAX(most, redo->records[i].commit - commit);
    return most;
}

// A mark at the end may be of a new database that a power cut kept from being installed.
bool redo_log_ends_at(const struct redo_log *redo, int64_t commit)
{
    for (int i = redo->count - 1; i >= 0; i--)
        if (redo->records[i].commit == commit || redo->records[i].size > 0)
            return redo->records[i].commit == commit;
    return false;
}

bool redo_log_covers(const struct redo_log *redo, int64_t from, int64_t to)
{
    for (int i = 0; i < redo->count; i++)
        from += from < to && redo->records[i].commit == from + 1 && redo->records[i].size > 0;
    return from == to;
}

size_t redo_log_size_at(const struct redo_log *redo, int64_t commit)
{
    for (int i = 0; i < redo->count; i++)
        if (redo->records[i].commit == commit)
            return redo->records[i].offset;
    return 0;
}

bool redo_log_append(const char *folder, size_t *size, int64_t commit, const void *changeset,
                     size_t changeset_size, struct disk *disk)
{
    struct redo_header header = {.commit = htole64(commit), .size = htole64(changeset_size)};
    char *record = allocate(1, HEADER_BYTES + changeset_size);
    memcpy(header.magic, magic, sizeof magic);
    memcpy(record, &header, HEADER_BYTES);
    if (changeset_size > 0)
        memcpy(record + HEADER_BYTES, changeset, changeset_size);
    header.crc = record_crc(record, changeset_size);
    memcpy(record, &header, HEADER_BYTES);

    const struct path path = redo_log_path(folder);
    const size_t length = HEADER_BYTES + changeset_size;
    struct stat status = {0};
    if (stat(path.chars, &status) == 0 || errno == ENOENT)
        *size = MIN(*size, (size_t)status.st_size);
    const bool written = *size == 0
                             ? folder_write(path.chars, record, length, 0644, disk)
                             : folder_write_at(path.chars, record, length, (int64_t)*size, disk);
    if (written)
        *size += length;
    free(record);
    return written;
}

bool redo_log_drop_before(const char *folder, size_t *size, int64_t commit, struct disk *disk)
{
    struct redo_log redo = redo_log_read(folder, *size);
    const size_t from = redo_log_size_at(&redo, commit);
    const bool written = from == 0 || folder_write(redo_log_path(folder).chars, redo.bytes + from,
                                                   redo.size - from, 0644, disk);
    if (written && from > 0)
        *size = redo.size - from;
    redo_log_finish(&redo);
    return written;
}
