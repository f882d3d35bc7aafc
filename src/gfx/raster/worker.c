#include "gfx/raster/worker.h"

#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "base/thread.h"

enum { JOBS_MAX = 256, NICER_BY = 10 };

struct raster_job {
    struct raster_params params;
    enum rotation rotation;
    char *text; // owns what `params` points to
    uint64_t key;
    struct raster raster;
};

// One lock-free ring holds the jobs: collected <= finished <= submitted.
struct raster_worker {
    struct raster_job jobs[JOBS_MAX];
    uint32_t submitted, collected;
    _Atomic uint32_t finished;
    sem_t jobs_waiting;
    atomic_bool running;
    pthread_t thread;
    struct rasteriser rasteriser;
};

struct raster_worker *raster_worker_create(void)
{
    struct raster_worker *worker = allocate(1, sizeof *worker);
    sem_init(&worker->jobs_waiting, 0, 0);
    rasteriser_init(&worker->rasteriser);
    return worker;
}

void raster_worker_destroy(struct raster_worker *worker)
{
    if (atomic_exchange(&worker->running, false)) {
        sem_post(&worker->jobs_waiting);
        pthread_join(worker->thread, NULL);
    }
    for (uint32_t i = worker->collected; i != worker->submitted; i++) {
        free(worker->jobs[i % JOBS_MAX].text);
        tiled_image_finish(&worker->jobs[i % JOBS_MAX].raster.image);
    }
    rasteriser_finish(&worker->rasteriser);
    sem_destroy(&worker->jobs_waiting);
    free(worker);
}

struct rasteriser *raster_worker_rasteriser(struct raster_worker *worker)
{
    return &worker->rasteriser;
}

static void *worker_main(void *context)
{
    struct raster_worker *worker = context;
    // A batch thread does not take the core from a frame when a job wakes it, and a nicer one gives
    // way when a frame wakes. In the idle class it could starve while it holds a lock that frames
    // need, such as malloc's or the kernel's on the address space. Both calls affect only this
    // thread.
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICER_BY);
    while (worker->running) {
        if (sem_wait(&worker->jobs_waiting) < 0 || !worker->running)
            continue;
        struct raster_job *job = &worker->jobs[worker->finished % JOBS_MAX];
        job->raster = rasterise(&job->params, job->rotation, &worker->rasteriser);
        worker->finished++;
        sched_yield();
    }
    return NULL;
}

void raster_worker_start(struct raster_worker *worker)
{
    if (!atomic_exchange(&worker->running, true))
        worker->thread = thread_start("raster worker", worker_main, worker);
}

bool raster_worker_is_running(const struct raster_worker *worker)
{
    return worker->running;
}

bool raster_worker_submit(struct raster_worker *worker, const struct raster_params *params,
                          enum rotation rotation)
{
    if (!worker->running)
        return false;
    const uint64_t key = raster_key(params, rotation);
    if (raster_worker_is_pending(worker, key))
        return true;
    if (worker->submitted - worker->collected == JOBS_MAX)
        return false;
    struct raster_job *job = &worker->jobs[worker->submitted++ % JOBS_MAX];
    *job = (struct raster_job){*params, rotation, .key = key};
    if (params->kind == RASTER_TEXT)
        job->params.text.chars = job->text = allocate_text("%s", params->text.chars);
    sem_post(&worker->jobs_waiting);
    return true;
}

bool raster_worker_is_pending(const struct raster_worker *worker, uint64_t key)
{
    for (uint32_t i = worker->collected; i != worker->submitted; i++)
        if (worker->jobs[i % JOBS_MAX].key == key)
            return true;
    return false;
}

bool raster_worker_collect(struct raster_worker *worker, struct raster *raster)
{
    if (worker->collected == worker->finished)
        return false;
    const struct raster_job *job = &worker->jobs[worker->collected++ % JOBS_MAX];
    free(job->text);
    *raster = job->raster;
    return true;
}

bool raster_worker_is_busy(const struct raster_worker *worker)
{
    return worker->finished != worker->submitted;
}
