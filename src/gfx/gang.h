// Threads that stand by to share a short job with their caller. The job must deal out its own
// work, since a helper that wakes too late takes no part and is not waited for.
#pragma once

#include "base/common.h"

enum { GANG_MOST_HANDS = 4 };

// `hand` is 0 on the caller's thread, and below GANG_MOST_HANDS on a helper's.
typedef void gang_job(void *context, int hand);

struct gang;

// `hands` counts the caller.
struct gang *gang_create(int hands);
void gang_destroy(struct gang *gang);

// Returns when the job has returned on every thread that began it.
void gang_run(struct gang *gang, gang_job *job, void *context);
