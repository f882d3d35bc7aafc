#include "app/transfer/stick_thread.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "app/imported.h"
#include "app/transfer/draft.h"
#include "app/transfer/import.h"
#include "app/transfer/stick_jobs.h"
#include "base/log.h"
#include "base/thread.h"
#include "platform/system/clock.h"

enum { LOOK_EVERY_SECONDS = 1, RESUME_EVERY_LOOKS = 20 };

struct stick_thread {
    pthread_t thread;
    sem_t work;
    atomic_bool stopping, imports_changed, can_undo, has_imported_files;

    // These are the worker's while `running` is set, and otherwise the frame thread's.
    atomic_bool running;
    struct stick_request request;
    struct stick_report report;
    struct stick_jobs jobs;

    struct text import_id; // the worker's own
    struct stick stick;    // the frame thread's own
};

static void describe_imports(struct stick_thread *thread, const char *state)
{
    thread->can_undo = import_can_undo(state);
    thread->has_imported_files = import_has_files(state);
}

static void follow_imports(struct stick_thread *thread, const char *state)
{
    const struct text id = imported_id(state);
    if (text_equal(id.chars, thread->import_id.chars))
        return;
    thread->import_id = id;
    describe_imports(thread, state);
    thread->imports_changed = true;
}

static void *run(void *context)
{
    struct stick_thread *thread = context;
    const char *state = thread->jobs.options->state;
    describe_imports(thread, state);
    for (uint64_t look = 0;; look++) {
        // Not only at the start, when flapcade-wifi's socket may not be there yet.
        if (look % RESUME_EVERY_LOOKS == 0)
            draft_resume_import(state);
        const struct timespec until = {(time_t)(clock_now() / SECOND) + LOOK_EVERY_SECONDS, 0};
        sem_clockwait(&thread->work, CLOCK_MONOTONIC, &until);
        const bool has_job = thread->running;
        if (has_job)
            stick_jobs_run(&thread->jobs, &thread->request, &thread->report);
        if (has_job && thread->report.error.detail.message[0])
            log_message("stick: %s", thread->report.error.detail.message);
        follow_imports(thread, state);
        if (has_job)
            thread->running = false;
        else if (thread->stopping)
            return NULL;
    }
}

struct stick_thread *stick_thread_create(const struct options *options, const char *import_id)
{
    struct stick_thread *thread = allocate(1, sizeof *thread);
    thread->jobs.options = options;
    thread->import_id = text_format("%s", import_id);
    sem_init(&thread->work, 0, 0);
    if (options)
        thread->thread = thread_start("stick", run, thread);
    return thread;
}

void stick_thread_destroy(struct stick_thread *thread)
{
    if (!thread)
        return;
    thread->stopping = true;
    sem_post(&thread->work);
    if (thread->jobs.options)
        pthread_join(thread->thread, NULL);
    stick_jobs_finish(&thread->jobs);
    free(thread);
}

struct stick *stick_thread_stick(struct stick_thread *thread)
{
    return &thread->stick;
}

static void start(struct stick_thread *thread, struct stick_request request)
{
    thread->request = request;
    thread->running = true;
    sem_post(&thread->work);
}

static void exchange_jobs(struct stick_thread *thread, bool is_saved)
{
    struct stick *stick = &thread->stick;
    if (stick->working) {
        stick->report = thread->report;
        stick->restored = thread->jobs.restored;
        stick->working = false;
        stick->is_news = true;
    }
    if (stick->request.job != STICK_NONE && is_saved) {
        start(thread, stick->request);
        stick->request.job = STICK_NONE;
        stick->working = true;
    } else if (!stick_is_busy(stick) && !stick->attended &&
               (thread->jobs.import || thread->jobs.restore)) {
        start(thread, (struct stick_request){.job = STICK_NONE});
    }
}

bool stick_thread_exchange(struct stick_thread *thread, bool is_saved)
{
    if (!thread->running)
        exchange_jobs(thread, is_saved);
    thread->stick.attended = false;
    thread->stick.can_undo = thread->can_undo;
    thread->stick.has_imported_files = thread->has_imported_files;
    return atomic_exchange(&thread->imports_changed, false);
}
