// A raster is a sprite, shape or line of text as pixels that are ready to paint: scaled, and turned
// for the display. This stores rasters under a hash of their parameters, and when it is over its
// size limit drops the least recently used. One thread owns each store.
#pragma once

#include "base/geometry.h"
#include "base/hash.h"
#include "gfx/compose/tiled_image.h"

struct raster {
    uint64_t key;
    struct box extent;        // in upright pixels, relative to the point that it is drawn at
    struct tiled_image image; // turned for the display
};

// Folds a list of whole numbers into a key.
#define HASH_KEY(...) \
    hash_key((const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

static inline uint64_t hash_key(const uint64_t *values, int count)
{
    uint64_t key = 0;
    for (int i = 0; i < count; i++)
        key = hash_add(key, values[i]);
    return key;
}

static inline uint64_t key_pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

struct raster_lru;

struct raster_lru *raster_lru_create(void);
void raster_lru_destroy(struct raster_lru *lru);

// Returns NULL if there is no such raster.
const struct raster *raster_lru_find(struct raster_lru *lru, uint64_t key);

// Takes ownership of the raster's image.
const struct raster *raster_lru_add(struct raster_lru *lru, struct raster raster);

// Ends a frame. Only this drops rasters, down to `budget` bytes, and never one that the frame used.
void raster_lru_trim(struct raster_lru *lru, size_t budget);

size_t raster_lru_size(const struct raster_lru *lru); // in bytes
