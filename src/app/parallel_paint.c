#include "app/parallel_paint.h"

#include <sys/sysinfo.h>

#include "platform/system/clock.h"

// The wipe between two screens is slow on any machine, but lasts only half this many frames.
enum { SLOW_PAINTS_NEEDED = 40 };

static const nanos SLOW = 2 * MILLISECOND;

bool parallel_paint_record(struct parallel_paint *state, nanos cost)
{
    if (state->on_all_cores)
        return false;
    state->slow_paints = MAX(state->slow_paints + (cost > SLOW ? 1 : -1), 0);
    state->on_all_cores = state->slow_paints == SLOW_PAINTS_NEEDED;
    return state->on_all_cores;
}

void parallel_paint(struct parallel_paint *state, struct renderer *renderer,
                    const struct surface *target, int age)
{
    const nanos start = clock_thread_time();
    renderer_paint(renderer, target, age);
    if (parallel_paint_record(state, clock_thread_time() - start))
        renderer_use_threads(renderer, get_nprocs());
}
