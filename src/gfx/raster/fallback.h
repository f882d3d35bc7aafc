// Records which raster each sprite, disc and text showed in the last frame, so that the sprite
// cache can show it again while the worker makes the one for a new size, angle or wording. Draw
// calls carry no identity, so an item is matched to the last frame's by its kind, position and
// size.
#pragma once

#include "base/geometry.h"

// A raster's key, and its offset from the item's anchor. A key of zero is none.
struct raster_ref {
    uint64_t key;
    int x, y;
};

struct drawn_item {
    uint64_t group; // its sprite, or kind of shape or text; only items of one group match
    bool is_sprite;
    vec2 anchor;
    float radius;    // its size, and how far it may have moved
    uint64_t wanted; // the key of the raster that was asked for
    struct raster_ref shown, pending;
    int frames_late; // since `pending` was queued
};

struct fallback {
    struct drawn_item *last, *next; // of the last frame, and of the one being drawn
    int last_count, next_count, capacity;
};

void fallback_finish(struct fallback *fallback);

// Starts a frame. The items added since the last call become the last frame, unless `discard`.
void fallback_begin_frame(struct fallback *fallback, bool discard);

void fallback_add(struct fallback *fallback, struct drawn_item item);

// Returns the same item in the last frame, or NULL if it is new.
const struct drawn_item *fallback_find(const struct fallback *fallback,
                                       const struct drawn_item *item);

// Says whether a like-sized sprite was here last frame, as in an animation, which must not blink.
bool fallback_replaces_sprite(const struct fallback *fallback, const struct drawn_item *item);
