// Knows which cells a target already holds, so that views never report what they changed. A
// cell's signature is a hash of what can be seen in it. Flat colour counts by its colour alone, so
// the inside of a scrolling hill is not painted again.
//
// Hashing is wasted on a cell that holds an edge of something that has just moved, as most do while
// a camera pans. Such a cell is taken to have changed, in this paint and the next.
#pragma once

#include "gfx/compose/kernels.h"

enum { LAYER_FILTER_BITS = 1 << 14 };

// A Bloom filter of the layers in a frame. A layer that it wrongly holds only costs hashing.
struct layer_filter {
    uint32_t words[LAYER_FILTER_BITS / 32];
};

struct damage {
    struct layer_filter layers, earlier_layers;
    struct tile_history *tiles;
    int width, height;
    int paints; // how many of the latest it knows about, up to a limit
};

void damage_finish(struct damage *damage);

// Starts a paint of a frame in that many tiles, of which `damage_find` must see every one. With an
// `age` of 0 it need see none, and all earlier paints are forgotten.
void damage_begin(struct damage *damage, const struct frame *frame, int tile_count, int age);

// Narrows the wanted cells of tile number `index` to those that differ from what they were `age`
// paints ago.
void damage_find(struct damage *damage, int index, struct display_tile *tile,
                 const struct layer_span *spans, int count, int age);
