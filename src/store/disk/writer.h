// The one connection that writes the database. Each commit goes to the redo log and then to the
// database, so two files hold it before it counts as saved. Any failure closes the connection, and
// the next use opens it again, after recovery if need be.
#pragma once

#include "store/disk/snapshot.h"

// Set the folder, and zero the rest. With a NULL folder the database is in memory.
struct writer {
    const char *folder;
    struct sql sql;
    int64_t commit;    // the number of the last, even if only the redo log has it
    size_t redo_size;  // its good part; zero before it has been read
    bool redo_was_cut; // since the caller last cleared this
    int wal_pages;     // written since the last checkpoint
    int openings;
    bool suspect;      // the database was seen to be damaged
    struct text fault; // news of a recovery, for the caller to book and clear
};

// Opens the database if need be, and runs a job on it. Damage that the job runs into is repaired,
// and the job is run again.
bool writer_read(struct writer *writer, sql_job *job, void *context, int64_t calendar,
                 struct disk *disk);

// The same, in a transaction. `logged` is called once the job's changes can no longer be undone,
// so that it does not make them twice; the commit may fail even so.
bool writer_commit(struct writer *writer, sql_job *job, void (*logged)(void *context),
                   void *context, int64_t calendar, struct disk *disk);

// Moves the WAL's pages into the database file and empties it. Fails while a report is reading.
bool writer_checkpoint(struct writer *writer);

// Reads and checks a page of the database file. Returns false past its end, or after a failure.
bool writer_read_page(struct writer *writer, int64_t offset, uint8_t *page);

void writer_close(struct writer *writer);
