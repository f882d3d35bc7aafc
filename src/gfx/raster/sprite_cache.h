// The sprite cache. Gives the raster (lru.h) for each sprite, round shape or line of text that is
// drawn, and keeps the cost of rasterising new ones off the frame thread. On a miss:
// - What is clipped away is queued for the worker thread (worker.h), to be ready when it shows.
// - What may be late is rasterised at once while the frame's small budget lasts. After that it is
//   queued too, and keeps its raster from the last frame meanwhile (fallback.h).
// - What must fit exactly, such as a tile, is rasterised at once.
// Until the worker is started all that shows is rasterised at once, so frames are reproducible.
//
// A slide takes dozens of frames to decode, and would fill half the cache. So slides have a worker
// and a store of their own, which keeps one only while it is drawn.
#pragma once

#include "gfx/raster/fallback.h"
#include "gfx/raster/worker.h"

// On a slow board a job can wait long in the queue. After this many frames the frame does it
// itself.
enum { FRAMES_LATE_MAX = 6 };

// Something to draw, in upright pixels (see view.h).
struct raster_request {
    struct raster_params params;
    int x, y;       // where to draw it
    struct box box; // it covers no more than this
    // If the radius is above zero, the raster may be late. The one that the last frame drew within
    // that distance of `anchor` is then used instead. Callers give the item's size as the radius.
    vec2 anchor;
    float fallback_radius;
};

struct placed_raster {
    const struct raster *raster; // NULL if there is nothing to draw
    int x, y;
};

struct sprite_cache {
    struct raster_lru *rasters;
    struct rasteriser rasteriser;
    struct raster_worker *worker;
    struct raster_lru *slide_rasters;
    struct raster_worker *slide_worker;
    struct fallback fallback;
    int width, height;
    enum rotation rotation;
    int budget;          // what is left of this frame's, as `raster_cost` counts
    bool is_first_frame; // at this size and rotation, so there is nothing to fall back on
};

void sprite_cache_init(struct sprite_cache *cache);
void sprite_cache_finish(struct sprite_cache *cache);

// Starts a frame for a display of that many pixels. Rasters returned earlier may be freed.
void sprite_cache_begin(struct sprite_cache *cache, int width, int height, enum rotation rotation);

// Says whether a sprite can be requested yet. While the worker runs, one that is slow to decode
// cannot, until the loader thread (app/assets.h) has decoded it.
bool sprite_cache_has_sprite(const struct sprite_cache *cache, struct sprite *sprite);

// Returns what to draw for a request. If it lies outside `clip`, it is only prefetched.
struct placed_raster sprite_cache_get(struct sprite_cache *cache,
                                      const struct raster_request *request, struct box clip);
