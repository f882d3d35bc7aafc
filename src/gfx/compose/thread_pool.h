// Threads that stand by to share a short job with their caller. The job must deal out its own
// work, since a worker that wakes too late takes no part and is not waited for.
#pragma once

#include "base/common.h"

enum { THREAD_POOL_MAX_THREADS = 4 };

// `thread` is 0 on the caller's thread, and below THREAD_POOL_MAX_THREADS on a worker's.
typedef void thread_pool_job(void *context, int thread);

struct thread_pool;

// `threads` counts the caller.
struct thread_pool *thread_pool_create(int threads);
void thread_pool_destroy(struct thread_pool *pool);

// Returns when the job has returned on every thread that began it.
void thread_pool_run(struct thread_pool *pool, thread_pool_job *job, void *context);
