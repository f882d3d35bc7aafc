#include "platform/frame_pacer.h"

#include <stdlib.h>

#define FIRST_MARGIN (2 * MILLISECOND)
#define LEAST_MARGIN (500 * MICROSECOND)
// A miss widens the margin by this, and each hit narrows it by one part in MARGIN_MEMORY_FRAMES.
// So a driver that needs 2 ms misses one flip in a thousand between plays, and a bad spell is
// soon forgotten.
#define MARGIN_WIDENING (500 * MICROSECOND)
// A gap between frames that a slow board can have. A longer one is a stall.
#define LONGEST_GAP (110 * MILLISECOND)
// Without flips, as on a still screen, the display's clock drifts from ours.
#define VBLANK_TRUSTED_FOR SECOND

enum { MARGIN_MEMORY_FRAMES = 4000, FEW_FRAMES = 6, LOCKED_WITHIN_PERCENT = 1 };

void pacer_init(struct pacer *pacer, nanos period, nanos now)
{
    *pacer = (struct pacer){.period = period, .vblank = now, .target = now, .margin = FIRST_MARGIN};
}

// Returns the second highest of the recent costs, so that one slow frame does not add lag for
// seconds. A few that took over a whole period, as after a mode set, are ignored too.
static nanos expected_cost(const struct pacer *pacer)
{
    nanos highest = 0, second = 0;
    int overlong = 0;
    for (int i = 0; i < PACER_COSTS_KEPT; i++) {
        if (pacer->costs[i] + pacer->margin > pacer->period) {
            overlong++;
        } else {
            second = MAX(second, MIN(highest, pacer->costs[i]));
            highest = MAX(highest, pacer->costs[i]);
        }
    }
    return overlong > FEW_FRAMES ? pacer->period : second;
}

struct frame_plan pacer_plan(const struct pacer *pacer, nanos now, bool late)
{
    const nanos period = pacer->period;
    const nanos taken = MAX(pacer->target, pacer->vblank) + period / 2;
    const nanos vblank = pacer->vblank + ((MAX(now, taken) - pacer->vblank) / period + 1) * period;
    const nanos lead = late ? expected_cost(pacer) + pacer->margin : period;
    return (struct frame_plan){MAX(now, vblank - MIN(lead, period)), vblank};
}

struct frame_steps pacer_begin(struct pacer *pacer, struct frame_plan plan)
{
    const nanos period = pacer->period;
    const nanos gap = plan.vblank - pacer->target;
    pacer->target = plan.vblank;
    if (gap > LONGEST_GAP) {
        pacer->ahead = 0;
        return (struct frame_steps){1, 1};
    }
    if (llabs(period - TICK_NANOS) * 100 <= TICK_NANOS * LOCKED_WITHIN_PERCENT)
        return (struct frame_steps){(int)((gap + period / 2) / period), 1};

    int ticks = 0;
    for (pacer->ahead -= gap; pacer->ahead < 0; pacer->ahead += TICK_NANOS)
        ticks++;
    return (struct frame_steps){ticks, 1 - (float)pacer->ahead * TICKS_PER_SECOND / SECOND};
}

void pacer_submitted(struct pacer *pacer, struct frame_plan plan, nanos now)
{
    pacer->costs[pacer->next_cost] = now - plan.start;
    pacer->next_cost = (pacer->next_cost + 1) % PACER_COSTS_KEPT;
}

bool pacer_presented(struct pacer *pacer, struct frame_plan plan, nanos submitted, nanos vblank)
{
    const bool missed = vblank > plan.vblank + pacer->period / 2;
    const bool foreseen = vblank - pacer->vblank < VBLANK_TRUSTED_FOR;
    // Only a frame that was submitted in time shows that the driver needs a wider margin.
    const bool kept_margin = plan.vblank - submitted >= pacer->margin;
    if (!missed) {
        const nanos least = MAX(LEAST_MARGIN, pacer->avoid_misses ? pacer->safe_margin : 0);
        pacer->margin = MAX(pacer->margin - pacer->margin / MARGIN_MEMORY_FRAMES, least);
        pacer->safe_margin = MIN(pacer->safe_margin, pacer->margin + MARGIN_WIDENING);
    } else if (foreseen && kept_margin) {
        pacer->margin = MIN(pacer->margin + MARGIN_WIDENING, pacer->period);
        pacer->safe_margin = pacer->margin - MARGIN_WIDENING / 2;
    }
    pacer->vblank = vblank;
    return missed;
}
