// The work that keeps two good records of everything: checkpoints, backups, and a scrub that reads
// both records through, so that damage to one is repaired while the other is still good. It is done
// in small steps between commits, so that no coin waits long however large the database is.
#pragma once

#include "base/time.h"
#include "store/disk/writer.h"
#include "store/model/books.h"

// What the newest backup holds.
struct backup_summary {
    bool good; // it and the redo log together give the database
    int64_t commit, date, last_play, last_collection;
    size_t redo_size; // when it was made
};

// A zeroed one starts by looking at what the folder has.
struct upkeep {
    int opening; // of the writer, when it last did so
    struct backup_summary newest, draft;
    bool copying;
    int64_t copied, scrubbed; // bytes; `scrubbed` is negative between scrubs
    int64_t commit;           // the last one seen
    nanos quiet_at, next_scrub, next_try;
    struct text fault; // for the caller to book and clear
};

// Does one step. Returns whether another should follow at once.
bool upkeep_step(struct upkeep *upkeep, struct writer *writer, const struct books *books,
                 nanos now);
