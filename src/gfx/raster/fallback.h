// Remembers where each loose thing was in the last frame and how it looked, so that it can look
// the same for another frame while its new stamp is made. Things have no identity in a draw list,
// so they are told apart by kind, place and size.
#pragma once

#include "base/geometry.h"

// A stamp, and where it is drawn from the thing's anchor. A key of zero is none.
struct raster_ref {
    uint64_t key;
    int x, y;
};

struct drawn_item {
    uint64_t group; // only its own family can stand in for it
    bool is_sprite;
    vec2 anchor;
    float radius; // its size, and how far it may have moved
    struct raster_ref shown, pending;
    int frames_late; // frames since that was ordered
};

struct fallback {
    struct drawn_item *last, *next; // of the last frame, and of the one being drawn
    int last_count, next_count, capacity;
};

void fallback_finish(struct fallback *fallback);

// Starts a frame. The items added since the last call become the last frame, unless `discard`.
void fallback_begin_frame(struct fallback *fallback, bool discard);

void fallback_add(struct fallback *fallback, struct drawn_item item);

// Returns the same thing in the last frame, or NULL if it is new.
const struct drawn_item *fallback_find(const struct fallback *fallback,
                                       const struct drawn_item *item);

// Says whether a new sprite seems to take the place of another, and would leave a gap if late.
bool fallback_replaces_sprite(const struct fallback *fallback, const struct drawn_item *item);
