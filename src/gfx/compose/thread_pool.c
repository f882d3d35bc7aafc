#include "gfx/compose/thread_pool.h"

#include <stdlib.h>

#include "base/thread.h"

struct thread_pool {
    pthread_t workers[THREAD_POOL_MAX_THREADS - 1];
    int worker_count;

    pthread_mutex_t lock; // for all that follows
    pthread_cond_t job_posted, done;
    thread_pool_job *job; // NULL once it is too late to join
    void *context;
    int joined, working;
    uint32_t generation;
    bool stopping;
};

static void *worker_main(void *context)
{
    struct thread_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (uint32_t seen = 0; !pool->stopping;) {
        if (!pool->job || seen == pool->generation) {
            pthread_cond_wait(&pool->job_posted, &pool->lock);
            continue;
        }
        seen = pool->generation;
        thread_pool_job *job = pool->job;
        const int thread = ++pool->joined;
        pool->working++;
        pthread_mutex_unlock(&pool->lock);
        job(pool->context, thread);
        pthread_mutex_lock(&pool->lock);
        if (--pool->working == 0)
            pthread_cond_signal(&pool->done);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct thread_pool *thread_pool_create(int threads)
{
    struct thread_pool *pool = allocate(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_posted, NULL);
    pthread_cond_init(&pool->done, NULL);
    pool->worker_count = MIN(threads, THREAD_POOL_MAX_THREADS) - 1;
    for (int i = 0; i < pool->worker_count; i++)
        pool->workers[i] = thread_start("painter", worker_main, pool);
    return pool;
}

void thread_pool_destroy(struct thread_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->job_posted);
    for (int i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->job_posted);
    pthread_cond_destroy(&pool->done);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void thread_pool_run(struct thread_pool *pool, thread_pool_job *job, void *context)
{
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->context = context;
    pool->joined = 0;
    pool->generation++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->job_posted);

    job(context, 0);

    pthread_mutex_lock(&pool->lock);
    pool->job = NULL;
    while (pool->working)
        pthread_cond_wait(&pool->done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
