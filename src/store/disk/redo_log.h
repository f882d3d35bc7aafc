// The second record of each commit: a file to which the rows that it changed are appended, as a
// SQLite changeset, before the database commits. A backup and the redo log's records after it give
// the database again.
//
// A record is a magic number, a CRC-32 of the rest, the commit's number, a size and the changeset.
// One with no changeset is a mark: it says that a new database began at that number.
#pragma once

#include "store/disk/folder.h"
#include "store/sql/sql.h"

#define REDO_LOG_WHOLE SIZE_MAX
enum { REDO_LOG_HEADER_BYTES = 24 };

struct redo_record;

// The file as read into memory: its good records, without any damaged ones between them.
struct redo_log {
    char *bytes;
    struct redo_record *records;
    int count;
    size_t size; // up to the end of the last good record
    bool torn;   // other bytes follow that: a write was cut short, or the last records are damaged
    bool unreadable; // it exists, and may hold anything
};

// Reads no more than `limit` bytes. A missing file is empty.
struct redo_log redo_log_read(const char *folder, size_t limit);
void redo_log_finish(struct redo_log *redo);

// Applies the records that follow the database's last commit, as far as none is missing.
void redo_log_replay(const struct redo_log *redo, struct sql *sql);

// Returns how many commits after that one the redo log knows of.
int64_t redo_log_commits_after(const struct redo_log *redo, int64_t commit);

// Whether nothing was committed after that one, by the redo log's own evidence.
bool redo_log_ends_at(const struct redo_log *redo, int64_t commit);

// Whether it leads from one commit to a later one, or the same, with no gap.
bool redo_log_covers(const struct redo_log *redo, int64_t from, int64_t to);

// Returns how many bytes come before that commit's record, or zero if it has none.
size_t redo_log_size_at(const struct redo_log *redo, int64_t commit);

// Writes a record after the first `size` bytes, syncs it, and adds to `size`. If the file has been
// cut short of them, `size` starts again from what is left.
bool redo_log_append(const char *folder, size_t *size, int64_t commit, const void *changeset,
                     size_t changeset_size, struct disk *disk);

// Drops the records before that commit's, if it has one.
bool redo_log_drop_before(const char *folder, size_t *size, int64_t commit, struct disk *disk);
