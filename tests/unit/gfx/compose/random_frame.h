// Random pictures and frames, with the flat stretches, clear holes and noise of real art.
#pragma once

#include "base/rng.h"
#include "gfx/compose/draw_list.h"

enum { RANDOM_FRAME_RASTERS = 12, RANDOM_FRAME_ITEMS = 24 };

// This seed makes a whole screen with aligned rows, which is written in a way of its own.
enum { RANDOM_FRAME_SCREEN_SEED = 299 };

struct random_frame_item {
    int kind; // a stamp's number, or below zero for a fill or a gradient
    struct box box, clip;
    colour tint, other;
    bool additive;
};

struct random_frame {
    struct rng rng;
    int width, height;
    struct draw_list list;
    struct surface bitmaps[RANDOM_FRAME_RASTERS];
    const struct raster *rasters[RANDOM_FRAME_RASTERS];
    struct random_frame_item items[RANDOM_FRAME_ITEMS];
};

struct surface random_frame_bitmap(struct rng *rng, int most_width, int most_height);

void random_frame_init(struct random_frame *random_frame, uint64_t seed);
void random_frame_finish(struct random_frame *random_frame);

// Moves, recolours, replaces or swaps a few items, or none.
void random_frame_change(struct random_frame *random_frame);

const struct frame *random_frame_frame(struct random_frame *random_frame);

// Returns a target of the scatter's size with a random pitch, full of noise.
struct surface random_frame_target(struct random_frame *random_frame);

// Counts the pixels whose colour differs.
int count_differences(const struct surface *a, const struct surface *b);
