// A thread that makes stamps to order, one after another, so that frames need not. Every function
// belongs to the thread that draws, and none of them waits.
#pragma once

#include "gfx/raster/rasteriser.h"

struct raster_worker;

// It takes no order until it is opened.
struct raster_worker *raster_worker_create(void);
void raster_worker_destroy(struct raster_worker *worker);

// Returns the toolkit that it works with, to be given its fonts before it opens.
struct rasteriser *raster_worker_rasteriser(struct raster_worker *worker);

void raster_worker_start(struct raster_worker *worker);
bool raster_worker_is_running(const struct raster_worker *worker);

// Returns false if it is not open, or has too much to do. An order that it has is not repeated.
bool raster_worker_submit(struct raster_worker *worker, const struct raster_params *params,
                          enum rotation rotation);

// Says whether the stamp with that key has been ordered and not yet collected.
bool raster_worker_is_pending(const struct raster_worker *worker, uint64_t key);

// Takes a finished stamp, or returns false if there is none.
bool raster_worker_collect(struct raster_worker *worker, struct raster *raster);

// Says whether any order is unfinished.
bool raster_worker_is_busy(const struct raster_worker *worker);
