// The replays of the scores, as files named by their hashes. A file is on the disk before the
// transaction that names it, and is removed only after the one that forgets it. Until it can be
// written, a replay waits in memory.
#pragma once

#include "store/disk/folder.h"
#include "store/model/entry.h"

struct waiting_replay;

// A zeroed one is empty.
struct replays {
    struct waiting_replay *waiting;
};

void replays_finish(struct replays *replays);

struct path replays_path(const char *folder, int64_t hash);

// Copies a replay if a score uses it, and lets go of those that no score uses any more.
void replays_add(struct replays *replays, int64_t hash, struct blob replay,
                 const struct scores *scores);

bool replays_write(struct replays *replays, const char *folder, struct disk *disk);

// Returns a replay for the caller to free, or NULL if it is lost or damaged. `folder` may be NULL.
uint8_t *replays_fetch(const struct replays *replays, const char *folder, int64_t hash,
                       size_t *size);

// Removes the files that no score uses.
void replays_sweep(const char *folder, const struct scores *scores);
