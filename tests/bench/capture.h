// Consecutive frames of real play, kept with their images so that any renderer can replay them.
#pragma once

#include "gfx/compose/frame.h"
#include "gfx/raster/lru.h"

enum { CAPTURE_FRAMES = 120 };

struct capture {
    struct frame frames[CAPTURE_FRAMES];
    int count;
    struct raster_lru *images;
    bool turned; // so that the scenery's layers lie side by side
};

void capture_init(struct capture *capture, bool turned);
void capture_finish(struct capture *capture);
void capture_add(struct capture *capture, const struct frame *frame);
