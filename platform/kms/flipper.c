#include "platform/kms/flipper.h"

#include <xf86drm.h>

#include "platform/system/clock.h"

#define EVENT_TIMEOUT (250 * MILLISECOND)

enum { MOST_REFUSALS = 60, MOST_LOSSES = 4 };

int flipper_begin_paint(struct flipper *flipper, int *age)
{
    assert(!flipper->in_flight);
    const int back = !flipper->front;
    flipper->paints++;
    *age = flipper->painted_at[back] ? (int)(flipper->paints - flipper->painted_at[back]) : 0;
    flipper->painted_at[back] = flipper->paints;
    return back;
}

bool flipper_flip(struct flipper *flipper, const struct output *output, struct box damage)
{
    // Each buffer has an event of its own, so that a late one cannot pass for the next flip's.
    const int back = !flipper->front;
    flipper->events[back].arrived = false;
    flipper->refused = !output_flip(output, back, damage, &flipper->events[back]);
    if (flipper->refused) {
        flipper->refusals++;
        return false;
    }
    flipper->refusals = 0;
    flipper->front = back;
    flipper->flipped = flipper->in_flight = true;
    flipper->submitted = clock_now();
    return true;
}

static void on_flip(int card, unsigned sequence, unsigned seconds, unsigned microseconds,
                    void *token)
{
    (void)card;
    *(struct flip_event *)token = (struct flip_event){
        .arrived = true,
        .paced = sequence != 0,
        .sequence = sequence,
        .time = seconds * SECOND + microseconds * MICROSECOND,
    };
}

void flipper_read(const struct output *output)
{
    drmHandleEvent(output->card.descriptor,
                   &(drmEventContext){.version = 2, .page_flip_handler = on_flip});
}

struct flip_event flipper_collect(struct flipper *flipper)
{
    const bool overdue = clock_now() - flipper->submitted >= EVENT_TIMEOUT;
    const struct flip_event event = flipper->events[flipper->front];
    if (!flipper->in_flight || !(event.arrived || overdue))
        return (struct flip_event){0};
    flipper->in_flight = false;
    flipper->losses = event.arrived ? 0 : flipper->losses + 1;
    return event;
}

bool flipper_has_failed(const struct flipper *flipper)
{
    return flipper->refusals >= MOST_REFUSALS || flipper->losses >= MOST_LOSSES;
}
