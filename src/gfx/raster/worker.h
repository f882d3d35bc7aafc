// A thread that runs `rasterise` on a queue of jobs, so that the frame thread need not. Only the
// frame thread calls these functions, and none but `raster_worker_destroy` blocks.
#pragma once

#include "gfx/raster/rasteriser.h"

struct raster_worker;

// It refuses jobs until it is started.
struct raster_worker *raster_worker_create(void);
void raster_worker_destroy(struct raster_worker *worker);

// Returns its rasteriser, which must be given its fonts before the worker starts.
struct rasteriser *raster_worker_rasteriser(struct raster_worker *worker);

void raster_worker_start(struct raster_worker *worker); // unless it is running
bool raster_worker_is_running(const struct raster_worker *worker);

// Returns false if it is not running or its queue is full. A job is never queued twice.
bool raster_worker_submit(struct raster_worker *worker, const struct raster_params *params,
                          enum rotation rotation);

// Says whether the raster with that key has been submitted and not yet collected.
bool raster_worker_is_pending(const struct raster_worker *worker, uint64_t key);

// Takes a finished raster, or returns false if there is none.
bool raster_worker_collect(struct raster_worker *worker, struct raster *raster);

// Says whether any job is unfinished.
bool raster_worker_is_busy(const struct raster_worker *worker);
