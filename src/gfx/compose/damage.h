// Knows which cells a target already holds, so that views never report what they changed. A
// cell's signature is a hash of what can be seen in it. Flat colour counts by its colour alone, so
// the inside of a scrolling hill is not painted again.
#pragma once

#include "gfx/compose/kernels.h"

struct damage {
    struct tile_history *tiles;
    int tile_count;
    int paints; // how many of the latest it knows about, up to a limit
};

void damage_finish(struct damage *damage);

// Starts a paint of that many tiles, in which `damage_find` must see every one.
void damage_begin(struct damage *damage, int tile_count);

// Forgets all earlier paints, as after one that it did not see.
void damage_forget(struct damage *damage);

// Narrows the wanted cells of tile number `index` to those that differ from what they were `age`
// paints ago.
void damage_find(struct damage *damage, int index, struct display_tile *tile,
                 const struct layer_span *spans, int count, int age);
