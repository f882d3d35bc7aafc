// Double buffering on one output: paint the back buffer, submit a page flip, and complete it when
// the kernel's event comes. Only one flip is in flight at a time. A flip that the driver refuses,
// or whose event is late or lost, is counted and the next frame carries on.
#pragma once

#include "platform/kms/output.h"

struct flip_event {
    bool arrived;
    bool paced;        // it waited for a real vblank; some drivers answer at once
    uint32_t sequence; // the driver's count of vblanks
    nanos time;
};

// Zero it for each new output. The kernel points to it while a flip is in flight.
struct page_flip_state {
    int front;    // the buffer that is showing, or will be once the flip in flight is done
    bool flipped; // at least once on this output
    bool refused; // the back buffer holds a frame that is still to be shown
    bool in_flight;
    nanos submitted;
    int64_t paints, painted_at[OUTPUT_BUFFERS];
    struct flip_event events[OUTPUT_BUFFERS];
    int failed_flips, lost_events; // in a row
};

// Returns the buffer to paint, and in `age` how many paints ago it was painted, or 0 for never.
int page_flip_begin_paint(struct page_flip_state *flip, int *age);

// Asks for the buffer last painted to be shown. Returns false if the driver refuses.
bool page_flip_submit(struct page_flip_state *flip, const struct kms_output *output,
                      struct box damage);

// Reads the card's events. Call it when the descriptor is readable.
void page_flip_read_events(const struct kms_output *output);

// Ends the flip in flight if its event has come or is overdue, and returns that event.
struct flip_event page_flip_complete(struct page_flip_state *flip);

// Says whether so many flips have failed that the output should be made anew.
bool page_flip_has_failed(const struct page_flip_state *flip);
