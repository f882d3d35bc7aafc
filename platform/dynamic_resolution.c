#include "platform/dynamic_resolution.h"

// Enough slow frames that loading a screen's art cannot account for them.
enum { WINDOW_FRAMES = 300, TOO_MANY_SLOW_FRAMES = 45, SLOW_PERCENT_OF_PERIOD = 80 };

static const int short_sides[] = {1440, 1080, 720, 540, 480};

void dynamic_resolution_record(struct dynamic_resolution *resolution, nanos cost, nanos period)
{
    if (resolution->frames++ == WINDOW_FRAMES)
        resolution->frames = resolution->slow_frames = 0;
    // On a display faster than 60 Hz, 60 frames a second still counts as fast enough.
    resolution->slow_frames += cost * 100 > MAX(period, TICK_NANOS) * SLOW_PERCENT_OF_PERIOD;
    resolution->too_slow |= resolution->slow_frames >= TOO_MANY_SLOW_FRAMES;
}

void dynamic_resolution_update(struct dynamic_resolution *resolution, int width, int height)
{
    if (!resolution->too_slow)
        return;
    const int side = MIN(width, height), limit = resolution->short_side;
    *resolution = (struct dynamic_resolution){.short_side = limit};
    for (int i = 0; i < COUNT_OF(short_sides); i++) {
        if (short_sides[i] < side && (!limit || short_sides[i] < limit)) {
            resolution->short_side = short_sides[i];
            return;
        }
    }
}
