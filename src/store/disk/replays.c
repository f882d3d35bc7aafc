#include "store/disk/replays.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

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

struct path replays_path(const char *folder, int64_t hash)
{
    return path_format("%s/replays/%016" PRIx64 ".replay", folder, (uint64_t)hash);
}

void replays_add(struct replays *replays, int64_t hash, struct blob replay,
                 const struct scores *scores)
{
    if (replay.size == 0 || !scores_use_replay(scores, hash))
        return;
    for (struct waiting_replay **link = &replays->waiting; *link;) {
        if ((*link)->hash != hash && scores_use_replay(scores, (*link)->hash))
            link = &(*link)->next;
        else
            drop(link);
    }
    struct waiting_replay *copy = allocate(1, sizeof *copy + replay.size);
    *copy = (struct waiting_replay){replays->waiting, hash, replay.size};
    memcpy(copy->bytes, replay.bytes, replay.size);
    replays->waiting = copy;
}

bool replays_write(struct replays *replays, const char *folder, struct disk *disk)
{
    for (; replays->waiting; drop(&replays->waiting)) {
        const struct waiting_replay *replay = replays->waiting;
        if (!folder_write(replays_path(folder, replay->hash).chars, replay->bytes, replay->size,
                          0644, disk))
            return false;
    }
    return true;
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
    if (!folder)
        return NULL;
    struct error error;
    uint8_t *bytes =
        (uint8_t *)file_read(replays_path(folder, hash).chars, REPLAY_BYTES_MAX, size, &error);
    if (bytes && entry_hash_replay((struct blob){bytes, *size}) == hash)
        return bytes;
    free(bytes);
    return NULL;
}

void replays_sweep(const char *folder, const struct scores *scores)
{
    enum { HASH_DIGITS = 16 };
    DIR *files = opendir(path_format("%s/replays", folder).chars);
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));) {
        char *suffix;
        const int64_t hash = (int64_t)strtoull(file->d_name, &suffix, 16);
        if (suffix - file->d_name != HASH_DIGITS)
            continue;
        if (text_equal(suffix, ".replay.new") ||
            (text_equal(suffix, ".replay") && !scores_use_replay(scores, hash)))
            unlinkat(dirfd(files), file->d_name, 0);
    }
    closedir(files);
}
