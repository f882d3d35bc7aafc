// Keeps stamps: sprites, shapes and lines of text made ready for the panel. Each goes by a hash of
// all that shaped it. Over its budget, the cache drops those that were used longest ago.
#pragma once

#include "base/geometry.h"
#include "base/hash.h"
#include "gfx/image.h"

struct stamp {
    uint64_t key;
    struct box extent;  // in the upright picture, about the point that it is drawn at
    struct image image; // turned for the panel
};

// Folds a list of whole numbers into a key.
#define STAMP_KEY(...) \
    stamp_key((const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

static inline uint64_t stamp_key(const uint64_t *values, int count)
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

struct cache;

struct cache *cache_create(void);
void cache_destroy(struct cache *cache);

// Returns NULL if there is no such stamp.
const struct stamp *cache_find(struct cache *cache, uint64_t key);

// Takes over the stamp's image.
const struct stamp *cache_add(struct cache *cache, struct stamp stamp);

// Ends a frame. Only this drops stamps, down to `budget` bytes, and never one that the frame used.
void cache_trim(struct cache *cache, size_t budget);

// Returns the bytes that it holds.
size_t cache_size(const struct cache *cache);
