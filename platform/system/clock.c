#include "platform/system/clock.h"

#include <time.h>

static nanos read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

nanos clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

nanos clock_suspended(void)
{
    // The two cannot be read at once, so whole seconds keep the answer steady.
    const nanos awake = clock_now();
    return (read_clock(CLOCK_BOOTTIME) - awake) / SECOND * SECOND;
}

nanos clock_thread_time(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

int64_t clock_calendar(void)
{
    return read_clock(CLOCK_REALTIME) / SECOND;
}

bool clock_wait(struct pollfd *watched, int count, nanos deadline)
{
    const nanos left = deadline - clock_now();
    const struct timespec timeout = {left / SECOND, left % SECOND};
    return ppoll(watched, count, left > 0 ? &timeout : &(struct timespec){0}, NULL) > 0;
}
