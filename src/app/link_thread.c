#include "app/link_thread.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "app/link_session.h"
#include "base/queue.h"
#include "base/thread.h"
#include "base/time.h"
#include "cabinet/page_look.h"
#include "store/ledger/ledger.h"

enum { REQUESTS_QUEUED = 16, REPORT_EVERY_TICKS = TICKS_PER_SECOND / 2 };
enum { FIRST_ANSWER_MS = 2000 };

struct link_thread {
    pthread_t thread;
    struct link_session session;
    int wake;
    atomic_bool stopping;
    struct queue requests;

    // Each holds the newest, or NULL. Whoever takes one out frees it.
    struct link_report *_Atomic report;
    struct link_update *_Atomic update;
    json_t *_Atomic look;

    // The frame thread's own.
    struct cabinet *cabinet;
    const struct ledger *ledger;
    int64_t ticks, saved;
    uint64_t look_stamp;
};

bool link_is_installed(void)
{
    char program[PATH_MAX];
    return realpath("/proc/self/exe", program) &&
           path_exists(path_format("%s/flapcade-link", dirname(program)).chars);
}

static void destroy_update(struct link_update *update)
{
    if (update)
        link_view_finish(&update->view);
    free(update);
}

static void take_inputs(struct link_thread *thread)
{
    eventfd_read(thread->wake, &(eventfd_t){0});
    for (struct link_request request; queue_pop(&thread->requests, &request);)
        link_session_request(&thread->session, &request);
    struct link_report *report = atomic_exchange(&thread->report, NULL);
    if (report)
        link_session_report(&thread->session, report);
    free(report);
    json_t *look = atomic_exchange(&thread->look, NULL);
    if (look)
        link_session_set_look(&thread->session, look);
}

static void *run(void *context)
{
    struct link_thread *thread = context;
    while (!thread->stopping) {
        take_inputs(thread);
        struct link_update *update = link_session_step(&thread->session);
        if (update)
            destroy_update(atomic_exchange(&thread->update, update));
        if (!thread->stopping)
            link_session_wait(&thread->session, thread->wake);
    }
    take_inputs(thread);
    link_session_finish(&thread->session);
    return NULL;
}

struct link_thread *link_thread_create(const char *state, struct cabinet *cabinet,
                                       const struct ledger *ledger)
{
    if (!state)
        return NULL;
    struct link_thread *thread = allocate(1, sizeof *thread);
    thread->cabinet = cabinet;
    thread->ledger = ledger;
    thread->wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    const bool installed = link_is_installed();
    link_exchange_set_view(cabinet, &(struct link_view){.installed = installed}, "");
    link_session_init(&thread->session, state, installed);
    queue_init(&thread->requests, sizeof(struct link_request), REQUESTS_QUEUED);
    thread->thread = thread_start("link", run, thread);
    return thread;
}

void link_thread_destroy(struct link_thread *thread)
{
    if (!thread)
        return;
    thread->stopping = true;
    eventfd_write(thread->wake, 1);
    pthread_join(thread->thread, NULL);
    destroy_update(thread->update);
    queue_finish(&thread->requests);
    close(thread->wake);
    free(thread);
}

static void send_report(struct link_thread *thread)
{
    struct link_report *report = allocate(1, sizeof *report);
    if (link_exchange_report(thread->cabinet, report)) {
        thread->saved = report->saved;
        report = atomic_exchange(&thread->report, report);
        eventfd_write(thread->wake, 1);
    }
    free(report);
}

static void send_look(struct link_thread *thread)
{
    const uint64_t stamp = page_look_stamp(thread->cabinet);
    if (stamp != thread->look_stamp)
        json_decref(atomic_exchange(&thread->look, page_look_create(thread->cabinet)));
    thread->look_stamp = stamp;
}

void link_thread_exchange(struct link_thread *thread, bool assets_loaded)
{
    if (!thread)
        return;
    struct link_update *update = atomic_exchange(&thread->update, NULL);
    if (update)
        link_exchange_set_view(thread->cabinet, &update->view, update->event_record);
    const struct link_request request = link_exchange_take_request(thread->cabinet);
    if (request.kind != REQUEST_NOTHING && queue_push(&thread->requests, &request))
        eventfd_write(thread->wake, 1);

    const struct link_view *view = link_exchange_view(thread->cabinet);
    const bool due =
        thread->ticks++ % REPORT_EVERY_TICKS == 0 || (update && view->state == LINK_STARTING);
    free(update);
    if (view->config.role != LINK_ROLE_OFF &&
        (due || thread->saved != ledger_saved(thread->ledger)))
        send_report(thread);
    if (view->config.role == LINK_ROLE_HUB && due && assets_loaded)
        send_look(thread);
}

void link_thread_wait(struct link_thread *thread)
{
    if (!thread || !link_is_on(thread->session.state.chars, &(struct error){0}))
        return;
    const struct link_view *view = link_exchange_view(thread->cabinet);
    for (int ms = 0; ms < FIRST_ANSWER_MS && view->state <= LINK_STARTING; ms++) {
        usleep(MILLISECOND / MICROSECOND);
        link_thread_exchange(thread, true);
    }
}
