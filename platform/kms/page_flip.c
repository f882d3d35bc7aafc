#include "platform/kms/page_flip.h"

#include <xf86drm.h>

#include "platform/system/clock.h"

#define EVENT_TIMEOUT (250 * MILLISECOND)

enum { MAX_FAILED_FLIPS = 60, MAX_LOST_EVENTS = 4 };

int page_flip_begin_paint(struct page_flip_state *flip, int *age)
{
    assert(!flip->in_flight);
    const int back = !flip->front;
    flip->paints++;
    *age = flip->painted_at[back] ? (int)(flip->paints - flip->painted_at[back]) : 0;
    flip->painted_at[back] = flip->paints;
    return back;
}

bool page_flip_submit(struct page_flip_state *flip, const struct kms_output *output,
                      struct box damage)
{
    // Each buffer has its own event, so that a late one is not mistaken for the next flip's.
    const int back = !flip->front;
    flip->events[back].arrived = false;
    flip->refused = !output_flip(output, back, damage, &flip->events[back]);
    if (flip->refused) {
        flip->failed_flips++;
        return false;
    }
    flip->failed_flips = 0;
    flip->front = back;
    flip->flipped = flip->in_flight = true;
    flip->submitted = clock_now();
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

void page_flip_read_events(const struct kms_output *output)
{
    drmHandleEvent(output->card.descriptor,
                   &(drmEventContext){.version = 2, .page_flip_handler = on_flip});
}

struct flip_event page_flip_complete(struct page_flip_state *flip)
{
    const bool overdue = clock_now() - flip->submitted >= EVENT_TIMEOUT;
    const struct flip_event event = flip->events[flip->front];
    if (!flip->in_flight || !(event.arrived || overdue))
        return (struct flip_event){0};
    flip->in_flight = false;
    flip->lost_events = event.arrived ? 0 : flip->lost_events + 1;
    return event;
}

bool page_flip_has_failed(const struct page_flip_state *flip)
{
    return flip->failed_flips >= MAX_FAILED_FLIPS || flip->lost_events >= MAX_LOST_EVENTS;
}
