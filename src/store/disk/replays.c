#include "store/disk/replays.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

enum { HASH_DIGITS = 16, SCRUB_STEP = 16 };

static const char *const copies[] = {"replays", "backups/replays"};

struct waiting_replay {
    struct waiting_replay *next;
    int64_t hash;
    size_t size;
    uint8_t bytes[];
};

static void drop(struct waiting_replay **link)
{
    struct waiting_replay *replay = *link;
    *link = replay->next;
    free(replay);
}

void replays_finish(struct replays *replays)
{
    while (replays->waiting)
        drop(&replays->waiting);
}

static struct path copy_path(const char *folder, int copy, int64_t hash)
{
    return path_format("%s/%s/%016" PRIx64 ".replay", folder, copies[copy], (uint64_t)hash);
}

struct path replays_path(const char *folder, int64_t hash)
{
    return copy_path(folder, 0, hash);
}

void replays_add(struct replays *replays, int64_t hash, struct blob replay)
{
    struct waiting_replay *copy = allocate(1, sizeof *copy + replay.size);
    *copy = (struct waiting_replay){replays->waiting, hash, replay.size};
    memcpy(copy->bytes, replay.bytes, replay.size);
    replays->waiting = copy;
}

bool replays_write(struct replays *replays, const char *folder, struct disk *disk)
{
    for (; replays->waiting; drop(&replays->waiting)) {
        const struct waiting_replay *replay = replays->waiting;
        for (int copy = 0; copy < COUNT_OF(copies); copy++)
            if (!folder_write(copy_path(folder, copy, replay->hash).chars, replay->bytes,
                              replay->size, 0644, disk))
                return false;
    }
    return true;
}

static uint8_t *read_copy(const char *folder, int copy, int64_t hash, size_t *size)
{
    struct error error;
    uint8_t *bytes =
        (uint8_t *)file_read(copy_path(folder, copy, hash).chars, REPLAY_BYTES_MAX, size, &error);
    if (bytes && entry_hash_replay((struct blob){bytes, *size}) == hash)
        return bytes;
    free(bytes);
    return NULL;
}

uint8_t *replays_fetch(const struct replays *replays, const char *folder, int64_t hash,
                       size_t *size)
{
    for (const struct waiting_replay *replay = replays->waiting; replay; replay = replay->next) {
        if (replay->hash == hash) {
            *size = replay->size;
            return memcpy(allocate(replay->size, 1), replay->bytes, replay->size);
        }
    }
    uint8_t *bytes = NULL;
    for (int copy = 0; folder && !bytes && copy < COUNT_OF(copies); copy++)
        bytes = read_copy(folder, copy, hash, size);
    return bytes;
}

// After an error every replay counts as named.
static bool is_named(struct sql *sql, int64_t hash)
{
    return SQL_NUMBER(sql, "SELECT 1 FROM replays WHERE hash = ?", sql_int(hash)) || sql->error;
}

static void sweep_files(const char *path, struct sql *sql)
{
    DIR *files = opendir(path);
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));) {
        char *suffix;
        const int64_t hash = (int64_t)strtoull(file->d_name, &suffix, 16);
        if (suffix - file->d_name != HASH_DIGITS)
            continue;
        if (text_equal(suffix, ".replay.new") ||
            (text_equal(suffix, ".replay") && !is_named(sql, hash)))
            unlinkat(dirfd(files), file->d_name, 0);
    }
    closedir(files);
}

void replays_sweep(struct replays *replays, const char *folder, struct sql *sql)
{
    for (struct waiting_replay **link = &replays->waiting; *link;) {
        if (is_named(sql, (*link)->hash))
            link = &(*link)->next;
        else
            drop(link);
    }
    for (int copy = 0; folder && copy < COUNT_OF(copies); copy++)
        sweep_files(path_format("%s/%s", folder, copies[copy]).chars, sql);
}

void replays_scrub(struct replays *replays, const char *folder, struct sql *sql)
{
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT play, hash FROM replays WHERE play > ? ORDER BY play LIMIT ?",
                  sql_int(replays->checked_to), sql_int(SCRUB_STEP));
    while (sql_next(sql, row)) {
        const int64_t hash = sqlite3_column_int64(row, 1);
        size_t sizes[2];
        uint8_t *const bytes[2] = {read_copy(folder, 0, hash, &sizes[0]),
                                   read_copy(folder, 1, hash, &sizes[1])};
        const int good = !bytes[0];
        if (bytes[good] && !bytes[!good])
            path_write_atomically(copy_path(folder, !good, hash).chars, bytes[good], sizes[good],
                                  0644);
        free(bytes[0]);
        free(bytes[1]);
        replays->checked_to = sqlite3_column_int64(row, 0);
    }
}
