// The replays of the scores, as files named by their hashes, in replays/ and again in
// backups/replays/. Both are on the disk before the commit that names them, and are removed only
// after the one that forgets them. Until it can be written, a replay waits in memory.
#pragma once

#include "store/disk/folder.h"
#include "store/model/entry.h"
#include "store/sql/sql.h"

struct waiting_replay;

// A zeroed one is empty.
struct replays {
    struct waiting_replay *waiting;
    int64_t checked_to; // the play whose replay `replays_scrub` checked last
};

void replays_finish(struct replays *replays);

struct path replays_path(const char *folder, int64_t hash);

void replays_add(struct replays *replays, int64_t hash, struct blob replay);
bool replays_write(struct replays *replays, const char *folder, struct disk *disk);

// Returns a replay for the caller to free, or NULL if both files are lost. `folder` may be NULL.
uint8_t *replays_fetch(const struct replays *replays, const char *folder, int64_t hash,
                       size_t *size);

// Removes those that the database does not name. `folder` may be NULL.
void replays_sweep(struct replays *replays, const char *folder, struct sql *sql);

// Checks the next few, and mends a damaged or missing file from its twin.
void replays_scrub(struct replays *replays, const char *folder, struct sql *sql);
