// Times renderers on one scene at one size, and prints a line of CSV for each. All of them paint
// into the same two buffers in turn, as on a display.
#pragma once

#include "base/time.h"
#include "tests/bench/capture.h"
#include "tests/bench/peer.h"

// Enough for a 99.9th percentile.
enum { TRIAL_SAMPLES = 1200 };

struct trial {
    const char *scene;
    struct surface buffers[2];
    struct surface canvas, expected;
};

void trial_init(struct trial *trial, const char *scene, int width, int height);
void trial_finish(struct trial *trial);

// Sorts the times, and prints their line.
void trial_report(const struct trial *trial, const char *renderer, nanos *times, int count);

// How flapcade paints: skipping, as shipped, or every pixel, on one core or on all.
enum way { WAY_SKIPPING, WAY_FULL, WAY_SHARED, WAY_COUNT };

const char *trial_name(enum way way);

// Each of these returns false after saying so if the picture is not that of a full repaint.
bool trial_ours(const struct trial *trial, const struct capture *capture, enum way way);
bool trial_peers(const struct trial *trial, const struct capture *capture);

void trial_memcpy(const struct trial *trial);

// Compares a picture with a full repaint of the frame. Returns false after saying that it differs.
bool trial_check(const struct trial *trial, const struct frame *frame, const struct surface *got,
                 const char *renderer, int tolerance);

// Copies the canvas to the buffer whose turn it is.
void trial_copy_out(const struct trial *trial, int frame);

// Has the peer prepare every slab in the plans, or with no `self`, release them.
void trial_set_slabs(const struct peer *peer, void *self, const struct plan *plans, int count);
