#include "app/parallel_paint.h"

#include <sys/sysinfo.h>

#include "platform/system/clock.h"

// Twice a wipe, which is slow everywhere but soon over.
enum { PROOF_PAINTS = 40 };

static const nanos SLOW = 2 * MILLISECOND;

bool parallel_paint_record(struct parallel_paint *parallel_paint, nanos cost)
{
    if (parallel_paint->shared)
        return false;
    parallel_paint->slow_paints = MAX(parallel_paint->slow_paints + (cost > SLOW ? 1 : -1), 0);
    parallel_paint->shared = parallel_paint->slow_paints == PROOF_PAINTS;
    return parallel_paint->shared;
}

void parallel_paint_paint(struct parallel_paint *parallel_paint, struct renderer *renderer,
                          const struct surface *target, int age)
{
    const nanos start = clock_thread_time();
    renderer_paint(renderer, target, age);
    if (parallel_paint_record(parallel_paint, clock_thread_time() - start))
        renderer_use_threads(renderer, get_nprocs());
}
