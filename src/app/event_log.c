#include "app/event_log.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/log.h"
#include "base/thread.h"

// The queue is a pipe: it is bounded, keeps short lines whole, and wakes its reader.
struct event_log {
    FILE *file;
    bool to_journal, failed;
    FILE *queued;
    int queue;
    pthread_t writer;
};

static void *write_lines(void *context)
{
    struct event_log *log = context;
    char line[512];
    while (fgets(line, sizeof line, log->queued)) {
        if (log->to_journal)
            fputs(line, stderr);
        if (log->file && (fputs(line, log->file) == EOF || fflush(log->file)) && !log->failed) {
            log_message("the event log: %m");
            log->failed = true;
        }
    }
    return NULL;
}

struct event_log *event_log_create(const char *path, bool offline, struct error *error)
{
    FILE *file = path ? fopen(path, offline ? "we" : "ae") : NULL;
    int ends[2];
    if ((path && !file) || pipe2(ends, O_CLOEXEC) != 0) {
        error_set(error, "%s: %m", path ? path : "the event log");
        if (file)
            fclose(file);
        return NULL;
    }
    if (!offline)
        fcntl(ends[1], F_SETFL, O_NONBLOCK);
    struct event_log *log = allocate(1, sizeof *log);
    log->file = file;
    log->to_journal = !offline && getenv("JOURNAL_STREAM") && !isatty(STDERR_FILENO);
    log->queued = fdopen(ends[0], "r");
    log->queue = ends[1];
    log->writer = thread_start("event log", write_lines, log);
    return log;
}

bool event_log_destroy(struct event_log *log)
{
    if (!log)
        return true;
    close(log->queue);
    pthread_join(log->writer, NULL);
    fclose(log->queued);
    const bool written = (!log->file || fclose(log->file) == 0) && !log->failed;
    free(log);
    return written;
}

void event_log_add(struct event_log *log, int64_t tick, const struct log_event *event)
{
    dprintf(log->queue, "tick=%" PRId64 " event=%s\n", tick, log_event_format(event).chars);
}
