// Random pictures and frames, with the flat stretches, clear holes and noise of real art.
#pragma once

#include "base/rng.h"
#include "gfx/compose/draw_list.h"

enum { RANDOM_FRAME_RASTERS = 12, RANDOM_FRAME_ITEMS = 24 };

// This seed makes a whole screen with aligned rows, which streaming stores need.
enum { RANDOM_FRAME_SCREEN_SEED = 299 };

struct random_frame_item {
    int kind; // a raster's number, or below zero for a fill or a gradient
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

void random_frame_init(struct random_frame *scene, uint64_t seed);
void random_frame_finish(struct random_frame *scene);

// Moves, recolours, replaces or swaps a few items, or none.
void random_frame_change(struct random_frame *scene);

const struct frame *random_frame_frame(struct random_frame *scene);

// Returns a target of the frame's size with a random pitch, full of noise.
struct surface random_frame_target(struct random_frame *scene);

// Counts the pixels whose colour differs.
int count_differences(const struct surface *a, const struct surface *b);
