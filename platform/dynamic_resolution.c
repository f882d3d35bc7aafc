#include "platform/dynamic_resolution.h"

#define WINDOW (300 * TICK_NANOS)
// Long enough that a wipe, or loading a screen's art, cannot account for it.
#define TOO_LONG_SLOW (45 * TICK_NANOS)

// Of a refresh. The driver's margin takes a larger share of a short one.
enum { SLOW_PERCENT = 80, HIGH_REFRESH_SLOW_PERCENT = 60 };

static const int short_sides[] = {1440, 1080, 720, 540, 480};

void dynamic_resolution_record(struct dynamic_resolution *resolution, nanos cost, nanos period,
                               bool high_refresh)
{
    if (resolution->window >= WINDOW)
        resolution->window = resolution->slow = 0;
    // The canvas is never lowered for the sake of more than 60 frames a second.
    const nanos budget = high_refresh ? period * HIGH_REFRESH_SLOW_PERCENT / 100
                                      : MAX(period, TICK_NANOS) * SLOW_PERCENT / 100;
    const nanos refresh = high_refresh ? period : TICK_NANOS;
    resolution->window += refresh;
    resolution->slow += cost > budget ? refresh : 0;
    resolution->too_slow |= resolution->slow >= TOO_LONG_SLOW;
}

void dynamic_resolution_update(struct dynamic_resolution *resolution, int width, int height,
                               bool high_refresh)
{
    if (!resolution->too_slow)
        return;
    const int side = MIN(width, height), limit = resolution->short_side;
    *resolution = (struct dynamic_resolution){.no_high_refresh = true, .short_side = limit};
    for (int i = 0; i < COUNT_OF(short_sides) && !high_refresh; i++) {
        if (short_sides[i] < side && (!limit || short_sides[i] < limit)) {
            resolution->short_side = short_sides[i];
            return;
        }
    }
}
