// Times renderers on one scene at one size, and prints a line of CSV for each. All of them paint
// into the same two buffers in turn, as on a display.
#pragma once

#include "base/time.h"
#include "tests/bench/capture.h"
#include "tests/bench/peer.h"

// Enough for a 99.9th percentile.
enum { MEASURE_SAMPLES = 1200 };

struct measurement {
    const char *scene;
    struct surface buffers[2];
    struct surface canvas, expected;
};

void measure_init(struct measurement *measurement, const char *scene, int width, int height);
void measure_finish(struct measurement *measurement);

// Sorts the times, and prints their line.
void measure_report(const struct measurement *measurement, const char *renderer, nanos *times,
                    int count);

// How flapcade paints: skipping, as shipped, or every pixel, on one core or on all.
enum paint_mode { PAINT_SKIPPING, PAINT_FULL, PAINT_SHARED, PAINT_MODE_COUNT };

const char *measure_name(enum paint_mode mode);

// Each of these returns false after saying so if the picture is not that of a full repaint.
bool measure_ours(const struct measurement *measurement, const struct capture *capture,
                  enum paint_mode mode);
bool measure_peers(const struct measurement *measurement, const struct capture *capture);

void measure_memcpy(const struct measurement *measurement);

// Compares a picture with a full repaint of the frame. Returns false after saying that it differs.
bool measure_check(const struct measurement *measurement, const struct frame *frame,
                   const struct surface *got, const char *renderer, int tolerance);

// Copies the canvas to the buffer whose turn it is.
void measure_copy_out(const struct measurement *measurement, int frame);

// Has the peer prepare every sprite part in the lists, or with no `self`, release them.
void measure_set_parts(const struct peer *peer, void *self, const struct peer_calls *lists,
                       int count);
