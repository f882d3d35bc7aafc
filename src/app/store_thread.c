#include "app/store_thread.h"

#include <semaphore.h>
#include <stdlib.h>

#include "base/queue.h"
#include "base/thread.h"
#include "platform/system/clock.h"
#include "store/disk/store.h"
#include "store/model/calendar.h"

enum { ENTRIES_QUEUED = 1024, ANSWERS_QUEUED = 16, IDLE_SECONDS = 1, ZONE_SECONDS = 1 };

struct store_reply {
    struct receipt receipt;
    int64_t tried; // the store has tried to save the entries up to this number
};

struct store_thread {
    struct store *store;
    pthread_t thread;
    struct queue entries, answers;
    sem_t work, answered, room_for_answer;
    atomic_bool stopping;

    // The frame thread's own.
    struct ledger *ledger;
    const struct ledger_entry *held; // it did not fit in the queue
    int64_t sent, tried;
};

static void wait_for_work(struct store_thread *thread)
{
    const struct timespec until = {.tv_sec = (time_t)(clock_now() / SECOND) + IDLE_SECONDS};
    sem_clockwait(&thread->work, CLOCK_MONOTONIC, &until);
}

static bool has_work(struct store_thread *thread)
{
    int posts;
    sem_getvalue(&thread->work, &posts);
    return posts > 0;
}

static void *run(void *context)
{
    struct store_thread *thread = context;
    struct store_reply answer = {0};
    uint64_t zone = 0;
    nanos zone_due = 0;
    while (true) {
        if (clock_now() >= zone_due) {
            calendar_follow_zone(&zone);
            zone_due = clock_now() + ZONE_SECONDS * SECOND;
        }
        while (sem_trywait(&thread->work) == 0) {
        }
        sem_wait(&thread->room_for_answer);
        if (thread->stopping)
            return NULL;
        for (const struct ledger_entry *entry; queue_pop(&thread->entries, &entry);) {
            store_take(thread->store, entry);
            answer.tried = entry->number;
        }
        answer.receipt = store_save(thread->store, clock_calendar());
        queue_push(&thread->answers, &answer);
        sem_post(&thread->answered);

        while (store_maintain(thread->store, clock_now()) && !has_work(thread)) {
        }
        wait_for_work(thread);
    }
}

struct store_thread *store_thread_create(const char *folder, struct ledger *ledger)
{
    struct store_thread *thread = allocate(1, sizeof *thread);
    thread->store = store_create(folder);
    thread->ledger = ledger;
    thread->tried = -1;
    queue_init(&thread->entries, sizeof(struct ledger_entry *), ENTRIES_QUEUED);
    queue_init(&thread->answers, sizeof(struct store_reply), ANSWERS_QUEUED);
    sem_init(&thread->work, 0, 0);
    sem_init(&thread->answered, 0, 0);
    sem_init(&thread->room_for_answer, 0, ANSWERS_QUEUED);
    thread->thread = thread_start("store", run, thread);
    return thread;
}

static void receive(struct store_thread *thread)
{
    while (sem_trywait(&thread->answered) == 0) {
    }
    for (struct store_reply answer; queue_pop(&thread->answers, &answer);) {
        ledger_receive(thread->ledger, &answer.receipt);
        thread->tried = answer.tried;
        sem_post(&thread->room_for_answer);
    }
}

void store_thread_exchange(struct store_thread *thread)
{
    receive(thread);
    const int64_t sent_before = thread->sent;
    while (thread->held || (thread->held = ledger_next_entry(thread->ledger))) {
        if (!queue_push(&thread->entries, &thread->held))
            break;
        thread->sent = thread->held->number;
        thread->held = NULL;
    }
    if (thread->sent != sent_before)
        sem_post(&thread->work);
}

void store_thread_wait(struct store_thread *thread)
{
    for (store_thread_exchange(thread); thread->tried < thread->sent; store_thread_exchange(thread))
        sem_wait(&thread->answered);
}

void store_thread_destroy(struct store_thread *thread)
{
    if (!thread)
        return;
    store_thread_wait(thread);
    thread->stopping = true;
    sem_post(&thread->work);
    sem_post(&thread->room_for_answer);
    pthread_join(thread->thread, NULL);
    receive(thread);

    store_destroy(thread->store);
    queue_finish(&thread->entries);
    queue_finish(&thread->answers);
    free(thread);
}
