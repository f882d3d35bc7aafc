#include "store/disk/snapshot.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { TRIES = 4, PAUSE_MICROSECONDS = 10000 };

// SQLite's own locks would let a reader hold up a coin. Between checkpoints the writer only appends
// to the WAL, so it is enough to keep those away from readers. The lock is on the backups' folder,
// since the state folder's is the cabinet's, and closing the database would drop SQLite's.
static int lock(const char *folder, int how)
{
    const int file =
        open(path_format("%s/backups", folder).chars, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file < 0 || flock(file, how) == 0)
        return file;
    close(file);
    return -1;
}

int snapshot_exclude_readers(const char *folder)
{
    return lock(folder, LOCK_EX | LOCK_NB);
}

static enum database_result read_file(const char *folder, const struct redo_log *redo, sql_job *job,
                                      void *context, bool *behind, struct disk *disk)
{
    const struct path path = database_path(folder);
    struct sql sql;
    database_open_reader(&sql, path.chars);
    *behind = redo_log_commits_after(redo, database_commit_number(&sql)) > 0 && !sql.error;
    if (!*behind && !sql.error)
        job(&sql, context);
    const enum database_result result = database_diagnose(&sql, path.chars, disk);
    sql_close(&sql);
    return result;
}

static bool read_file_or_recover(struct snapshot *snapshot, sql_job *job, void *context,
                                 int64_t calendar, struct disk *disk)
{
    struct redo_log redo = redo_log_read(snapshot->folder, REDO_LOG_WHOLE);
    bool behind;
    enum database_result result = read_file(snapshot->folder, &redo, job, context, &behind, disk);
    // A running cabinet is between the two writes of a commit, and will soon have made both.
    for (int tries = 1; behind && tries < TRIES; tries++) {
        usleep(PAUSE_MICROSECONDS);
        result = read_file(snapshot->folder, &redo, job, context, &behind, disk);
    }
    const bool read = result == DATABASE_OK && !behind;
    if (!read)
        snapshot->recovery = recovery_build(snapshot->folder, &redo, false, calendar, disk);
    redo_log_finish(&redo);
    return read;
}

bool snapshot_read(struct snapshot *snapshot, sql_job *job, void *context, int64_t calendar,
                   struct disk *disk)
{
    struct sql *recovered = &snapshot->recovery.sql;
    if (!recovered->handle) {
        const int shared = lock(snapshot->folder, LOCK_SH);
        const bool read = read_file_or_recover(snapshot, job, context, calendar, disk);
        if (shared >= 0)
            close(shared);
        if (read || !recovered->handle)
            return read;
    }
    job(recovered, context);
    return database_diagnose(recovered, database_path(snapshot->folder).chars, disk) == DATABASE_OK;
}

void snapshot_finish(struct snapshot *snapshot)
{
    sql_close(&snapshot->recovery.sql);
}
