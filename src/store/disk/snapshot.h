// Reads the database without changing any file, even while a cabinet writes to it. If the file
// cannot be used as it is, it reads one that is recovered in memory.
#pragma once

#include "store/disk/recovery.h"

// Set the folder, and zero the rest.
struct snapshot {
    const char *folder;
    struct recovery recovery; // kept for later reads
};

// It may be called again after damage was found, and must then start afresh.
typedef void sql_job(struct sql *sql, void *context);

// The job sees whole commits only. It should not take long: the WAL grows meanwhile.
bool snapshot_read(struct snapshot *snapshot, sql_job *job, void *context, int64_t calendar,
                   struct disk *disk);
void snapshot_finish(struct snapshot *snapshot);

// Locks out readers, for a checkpoint. Returns a descriptor to close, or -1 if one is reading.
int snapshot_exclude_readers(const char *folder);
