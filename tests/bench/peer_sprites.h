// The peers' art, prepared as an expert would. Each sprite is already scaled, rotated and
// tinted, and cut into parts: clear margins are dropped, a part of one colour is to be filled, an
// opaque one copied, and only the rest blended.
#pragma once

#include "gfx/compose/frame.h"

enum peer_action { ACTION_FILL, ACTION_COPY, ACTION_BLEND_FILL, ACTION_BLEND, ACTION_ADD };

struct sprite_part {
    enum peer_action action;
    struct box box; // within its sprite
    pixel colour;   // to fill with
    struct surface pixels;
    void *prepared; // by whichever peer is running
};

struct peer_sprite {
    struct peer_sprite *next;
    uint64_t key;
    struct surface bitmap;
    struct sprite_part *parts;
    int count;
};

// A gradient that runs across, or a translucent fill, is a sprite this many rows high, drawn again
// and again.
enum { SPRITE_REPEAT_ROWS = 8, SPRITE_BUCKETS = 4096 };

struct peer_sprites {
    struct peer_sprite *buckets[SPRITE_BUCKETS];
    bool turned; // cut into columns instead of rows
};

void peer_sprites_finish(struct peer_sprites *sprites);

// Returns the sprite of a layer that is an image or a gradient across.
struct peer_sprite *peer_sprites_find(struct peer_sprites *sprites, const struct frame *frame,
                                      const struct layer *layer);
