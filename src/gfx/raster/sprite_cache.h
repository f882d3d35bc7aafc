// Finds the stamp for each thing that is drawn, and keeps the making of new ones out of the frame.
//
// A frame may spend a small allowance on stamps of its own. The rest are ordered from the workshop:
// those that are clipped away, in time for when they show, and those of loose things, which look as
// they did in the last frame until theirs arrives. Only what must fit exactly, and was not
// foreseen, holds up a frame. While the workshop is closed every stamp is made as it is needed, so
// that pictures repeat exactly.
//
// A slide takes as long to decode as dozens of frames, and its stamp is as large as half the cache.
// So slides have a workshop and a cache of their own, which keeps one only while it is drawn.
#pragma once

#include "gfx/raster/fallback.h"
#include "gfx/raster/worker.h"

// Nothing larger is prepared, or drawn.
enum { RASTER_MAX_SIDE = 16384, RASTER_MAX_PIXELS = 32 << 20 };

// Making a pixel of a stamp takes about twenty times as long as painting one, so this allowance
// is a third of a repaint.
enum { DISPLAY_PIXELS_PER_BUDGET_PIXEL = 64 };

// Orders are made in turn, so on a slow board one can wait long. After this the frame makes it.
enum { FRAMES_LATE_MAX = 6 };

// A stamp that a view wants drawn. All is in pixels of the upright picture.
struct raster_request {
    struct raster_params params;
    int x, y;       // where to draw it
    struct box box; // it covers no more than this
    // A loose thing stands free, so a pose that is a frame old will do. It is known again by its
    // anchor, if that moves no further than its size, which is `fallback_radius`. Zero means exact.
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
    bool is_first_frame; // the panel is new, so there is no last frame to go by
};

void sprite_cache_init(struct sprite_cache *cache);
void sprite_cache_finish(struct sprite_cache *cache);

// Starts a frame for a panel of that many pixels. Stamps given out before may be dropped.
void sprite_cache_begin(struct sprite_cache *cache, int width, int height, enum rotation rotation);

// Says whether a sprite can be wished for. While the workshop is open, one that is slow to decode
// is left to the loader thread, and cannot be until then.
bool sprite_cache_has_sprite(const struct sprite_cache *cache, struct sprite *sprite);

// Returns what to draw for a wish, of which only what is within `clip` will show.
struct placed_raster sprite_cache_get(struct sprite_cache *cache,
                                      const struct raster_request *request, struct box clip);
