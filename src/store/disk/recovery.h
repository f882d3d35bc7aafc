// What to do when flapcade.db cannot be used as it is: it is missing, damaged, behind the redo log,
// or from an earlier release. A good database is built in memory from the best that the folder
// holds, and may then replace the file.
#pragma once

#include "store/disk/database.h"
#include "store/disk/redo_log.h"

enum recovery_outcome {
    RECOVERY_FAILED,   // for now: the disk is at fault, or the schema is newer
    RECOVERY_NEW,      // the folder never had a database
    RECOVERY_MIGRATED, // from an earlier release
    RECOVERY_WHOLE,    // nothing is lost
    RECOVERY_PARTIAL,  // more than one file was damaged; the loss is booked
};

struct recovery {
    enum recovery_outcome outcome;
    struct sql sql;  // the caller's to close
    bool renumbered; // its commits do not go on from the redo log's
};

// Changes no file. Pass `suspect` if the database has been seen to be damaged, since it may look
// whole once it is opened again.
struct recovery recovery_build(const char *folder, const struct redo_log *redo, bool suspect,
                               int64_t calendar, struct disk *disk);

// Moves the old file aside and puts the new one in its place. After a power cut at any moment,
// `recovery_build` gives the same again.
bool recovery_install(struct recovery *recovery, const char *folder, size_t *redo_size,
                      struct disk *disk);
