#include "gfx/gang.h"

#include <stdlib.h>

#include "base/thread.h"

struct gang {
    pthread_t helpers[GANG_MOST_HANDS - 1];
    int helper_count;

    pthread_mutex_t lock; // for all that follows
    pthread_cond_t called, done;
    gang_job *job; // NULL once it is too late to join
    void *context;
    int joined, working;
    uint32_t calls;
    bool leaving;
};

static void *help(void *context)
{
    struct gang *gang = context;
    pthread_mutex_lock(&gang->lock);
    for (uint32_t answered = 0; !gang->leaving;) {
        if (!gang->job || answered == gang->calls) {
            pthread_cond_wait(&gang->called, &gang->lock);
            continue;
        }
        answered = gang->calls;
        gang_job *job = gang->job;
        const int hand = ++gang->joined;
        gang->working++;
        pthread_mutex_unlock(&gang->lock);
        job(gang->context, hand);
        pthread_mutex_lock(&gang->lock);
        if (--gang->working == 0)
            pthread_cond_signal(&gang->done);
    }
    pthread_mutex_unlock(&gang->lock);
    return NULL;
}

struct gang *gang_create(int hands)
{
    struct gang *gang = allocate(1, sizeof *gang);
    pthread_mutex_init(&gang->lock, NULL);
    pthread_cond_init(&gang->called, NULL);
    pthread_cond_init(&gang->done, NULL);
    gang->helper_count = MIN(hands, GANG_MOST_HANDS) - 1;
    for (int i = 0; i < gang->helper_count; i++)
        gang->helpers[i] = thread_start("painter", help, gang);
    return gang;
}

void gang_destroy(struct gang *gang)
{
    if (!gang)
        return;
    pthread_mutex_lock(&gang->lock);
    gang->leaving = true;
    pthread_mutex_unlock(&gang->lock);
    pthread_cond_broadcast(&gang->called);
    for (int i = 0; i < gang->helper_count; i++)
        pthread_join(gang->helpers[i], NULL);
    pthread_cond_destroy(&gang->called);
    pthread_cond_destroy(&gang->done);
    pthread_mutex_destroy(&gang->lock);
    free(gang);
}

void gang_run(struct gang *gang, gang_job *job, void *context)
{
    pthread_mutex_lock(&gang->lock);
    gang->job = job;
    gang->context = context;
    gang->joined = 0;
    gang->calls++;
    pthread_mutex_unlock(&gang->lock);
    pthread_cond_broadcast(&gang->called);

    job(context, 0);

    pthread_mutex_lock(&gang->lock);
    gang->job = NULL;
    while (gang->working)
        pthread_cond_wait(&gang->done, &gang->lock);
    pthread_mutex_unlock(&gang->lock);
}
