#include "app/teamwork.h"

#include <sys/sysinfo.h>

#include "platform/system/clock.h"

// Twice a wipe, which is slow everywhere but soon over.
enum { PROOF_PAINTS = 40 };

static const nanos SLOW = 2 * MILLISECOND;

bool teamwork_record(struct teamwork *teamwork, nanos cost)
{
    if (teamwork->shared)
        return false;
    teamwork->slow_paints = MAX(teamwork->slow_paints + (cost > SLOW ? 1 : -1), 0);
    teamwork->shared = teamwork->slow_paints == PROOF_PAINTS;
    return teamwork->shared;
}

void teamwork_paint(struct teamwork *teamwork, struct renderer *renderer,
                    const struct surface *target, int age)
{
    const nanos start = clock_thread_time();
    renderer_paint(renderer, target, age);
    if (teamwork_record(teamwork, clock_thread_time() - start))
        renderer_use_threads(renderer, get_nprocs());
}
