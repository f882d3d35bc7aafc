#include "gfx/raster/sprite_cache.h"

#include "gfx/image/sprites.h"
#include "gfx/raster/box.h"

// Nothing larger is rasterised, or drawn.
enum { RASTER_MAX_SIDE = 16384, RASTER_MAX_PIXELS = 32 << 20 };

// Rasterising a pixel costs about twenty times as much as painting one, so a frame's budget comes
// to a third of a repaint.
enum { DISPLAY_PIXELS_PER_BUDGET_PIXEL = 64 };

// The cache holds about as many bytes as two frame buffers.
enum { CACHE_BYTES_PER_PIXEL = 6, CACHE_BYTES_MIN = 12 << 20 };

void sprite_cache_init(struct sprite_cache *cache)
{
    *cache = (struct sprite_cache){
        .rasters = raster_lru_create(),
        .worker = raster_worker_create(),
        .slide_rasters = raster_lru_create(),
        .slide_worker = raster_worker_create(),
    };
    rasteriser_init(&cache->rasteriser);
}

void sprite_cache_finish(struct sprite_cache *cache)
{
    raster_worker_destroy(cache->worker);
    raster_worker_destroy(cache->slide_worker);
    rasteriser_finish(&cache->rasteriser);
    fallback_finish(&cache->fallback);
    raster_lru_destroy(cache->rasters);
    raster_lru_destroy(cache->slide_rasters);
}

static void collect(struct raster_worker *worker, struct raster_lru *rasters)
{
    for (struct raster raster; raster_worker_collect(worker, &raster);) {
        if (raster_lru_find(rasters, raster.key))
            tiled_image_finish(&raster.image);
        else
            raster_lru_add(rasters, raster);
    }
}

void sprite_cache_begin(struct sprite_cache *cache, int width, int height, enum rotation rotation)
{
    collect(cache->worker, cache->rasters);
    collect(cache->slide_worker, cache->slide_rasters);
    raster_lru_trim(cache->slide_rasters, 0);
    raster_lru_trim(cache->rasters,
                    MAX((size_t)width * height * CACHE_BYTES_PER_PIXEL, CACHE_BYTES_MIN));
    cache->is_first_frame =
        width != cache->width || height != cache->height || rotation != cache->rotation;
    // Rasters are stored turned, so one made for another rotation cannot be reused.
    fallback_begin_frame(&cache->fallback, cache->is_first_frame);
    cache->width = width;
    cache->height = height;
    cache->rotation = rotation;
    cache->budget = width * height / DISPLAY_PIXELS_PER_BUDGET_PIXEL;
}

static const struct raster *find(struct sprite_cache *cache, const struct raster_params *params)
{
    return raster_lru_find(cache->rasters, raster_key(params, cache->rotation));
}

static bool submit(struct sprite_cache *cache, const struct raster_request *request)
{
    return raster_worker_submit(cache->worker, &request->params, cache->rotation);
}

static const struct raster *rasterise_now(struct sprite_cache *cache,
                                          const struct raster_request *request)
{
    cache->budget = MAX(cache->budget - raster_cost(&request->params, request->box), 0);
    return raster_lru_add(cache->rasters,
                          rasterise(&request->params, cache->rotation, &cache->rasteriser));
}

// Any phase of a strip is within a pixel of the right one.
static const struct raster *find_other_phase(struct sprite_cache *cache,
                                             struct raster_params params)
{
    static const int nearest_first[STRIP_PHASES - 1] = {-1, 1, 2};
    const int phase = params.strip.phase;
    const struct raster *raster = NULL;
    for (int i = 0; !raster && i < COUNT_OF(nearest_first); i++) {
        params.strip.phase = wrap(phase + nearest_first[i], STRIP_PHASES);
        raster = find(cache, &params);
    }
    return raster;
}

static const struct raster *get_exact(struct sprite_cache *cache,
                                      const struct raster_request *request, bool visible)
{
    const struct raster *raster = find(cache, &request->params);
    if (raster)
        return raster;
    if (request->params.kind == RASTER_STRIP)
        raster = find_other_phase(cache, request->params);
    if (!visible && !raster)
        submit(cache, request);
    if (!visible)
        return NULL;
    return raster && submit(cache, request) ? raster : rasterise_now(cache, request);
}

// Gives `item` the raster that it showed last frame, or the one it was waiting for if that is done.
static const struct raster *inherit_raster(struct sprite_cache *cache, struct drawn_item *item,
                                           const struct drawn_item *last)
{
    const struct raster *arrived = raster_lru_find(cache->rasters, last->pending.key);
    item->shown = arrived ? last->pending : last->shown;
    // One job an item at a time, or on a slow board jobs would pile up.
    if (raster_worker_is_pending(cache->worker, last->pending.key)) {
        item->pending = last->pending;
        item->frames_late = MIN(last->frames_late + 1, FRAMES_LATE_MAX);
    }
    return arrived ? arrived : raster_lru_find(cache->rasters, last->shown.key);
}

// Queues the missing raster and finds what to draw meanwhile, if anything. Returns false if the
// frame should rasterise it at once instead.
static bool defer(struct sprite_cache *cache, const struct raster_request *request, bool visible,
                  struct drawn_item *item, const struct raster **substitute)
{
    const struct raster_ref wanted = item->shown;
    if (visible &&
        (cache->is_first_frame || raster_cost(&request->params, request->box) <= cache->budget))
        return false;
    const struct drawn_item *last = fallback_find(&cache->fallback, item);
    if (visible && !last && fallback_replaces_sprite(&cache->fallback, item))
        return false;
    struct drawn_item waiting = *item;
    waiting.shown = (struct raster_ref){0};
    *substitute = last ? inherit_raster(cache, &waiting, last) : NULL;
    // A hidden item that changes in every frame needs only one of its poses ready.
    const bool is_needed = visible || !*substitute || last->wanted == item->wanted;
    if (!waiting.pending.key && is_needed && submit(cache, request))
        waiting.pending = wanted;
    if (visible && (!waiting.pending.key || waiting.frames_late == FRAMES_LATE_MAX))
        return false;
    *item = waiting;
    return true;
}

static uint64_t group_of(const struct raster_params *params)
{
    // Plain text is rasterised in white, to be tinted, and outlined text in its own colours.
    const bool outlined = params->kind == RASTER_TEXT && params->text.style.outline;
    return params->sprite ? (uintptr_t)params->sprite : params->kind * 2 + outlined;
}

static struct placed_raster get_or_fall_back(struct sprite_cache *cache,
                                             const struct raster_request *request, bool visible)
{
    const int x = nearest_pixel(request->anchor.x), y = nearest_pixel(request->anchor.y);
    struct drawn_item item = {
        .group = group_of(&request->params),
        .is_sprite = request->params.sprite != NULL,
        .anchor = request->anchor,
        .radius = request->fallback_radius,
        .shown = {raster_key(&request->params, cache->rotation), request->x - x, request->y - y},
    };
    item.wanted = item.shown.key;
    const struct raster *raster = raster_lru_find(cache->rasters, item.wanted);
    if (!raster && !defer(cache, request, visible, &item, &raster))
        raster = rasterise_now(cache, request);
    fallback_add(&cache->fallback, item);
    // The old raster of a hidden item may be larger, and must not reach into view.
    return (struct placed_raster){visible ? raster : NULL, x + item.shown.x, y + item.shown.y};
}

static const struct raster *get_slide(struct sprite_cache *cache,
                                      const struct raster_params *params, bool visible)
{
    const struct raster *raster =
        raster_lru_find(cache->slide_rasters, raster_key(params, cache->rotation));
    if (!raster && raster_worker_is_running(cache->worker)) {
        raster_worker_start(cache->slide_worker);
        if (!raster_worker_is_busy(cache->slide_worker))
            raster_worker_submit(cache->slide_worker, params, cache->rotation);
    } else if (!raster && visible) {
        raster = raster_lru_add(cache->slide_rasters,
                                rasterise(params, cache->rotation, &cache->rasteriser));
    }
    return visible ? raster : NULL;
}

bool sprite_cache_has_sprite(const struct sprite_cache *cache, struct sprite *sprite)
{
    if (!sprite_is_slow(sprite))
        return true;
    if (raster_worker_is_running(cache->worker))
        return false;
    sprite_decode(sprite);
    return true;
}

struct placed_raster sprite_cache_get(struct sprite_cache *cache,
                                      const struct raster_request *request, struct box clip)
{
    const struct box box = request->box;
    const int width = box.right - box.left, height = box.bottom - box.top;
    if (box_is_empty(box) || MAX(width, height) > RASTER_MAX_SIDE ||
        width * height > RASTER_MAX_PIXELS)
        return (struct placed_raster){0};
    const bool visible = !box_is_empty(box_intersect(box, clip));
    if (!visible && width * height > cache->width * cache->height)
        return (struct placed_raster){0};
    if (request->params.sprite && sprite_is_slide(request->params.sprite))
        return (struct placed_raster){get_slide(cache, &request->params, visible), request->x,
                                      request->y};
    if (request->fallback_radius > 0)
        return get_or_fall_back(cache, request, visible);
    return (struct placed_raster){get_exact(cache, request, visible), request->x, request->y};
}
