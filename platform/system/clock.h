// The machine's clocks, and sleeping by them.
#pragma once

#include <poll.h>

#include "base/time.h"

// Monotonic time, as the kernel stamps input events and flips with.
nanos clock_now(void);

// For how long the machine has been suspended since it booted.
nanos clock_suspended(void);

// The processor time that the calling thread has used.
nanos clock_thread_time(void);

// Seconds since 1970. It may be unset or jump, so use it for dates, never to time anything.
int64_t clock_calendar(void);

// Sleeps until `deadline`, or until one of the descriptors is ready, and says whether one is.
bool clock_wait(struct pollfd *watched, int count, nanos deadline);
