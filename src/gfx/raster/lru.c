#include "gfx/raster/lru.h"

#include <stdlib.h>
#include <sys/queue.h>

enum { BUCKETS = 8192 };

// Large rasters are slow to remake, so a burst of small ones must not evict them; but nor must an
// unused large one evict small ones that an animation is cycling through. So each size has a queue,
// and a large raster goes first only if its age exceeds the square of the oldest small one's.
enum { LARGE_BYTES = 192 << 10 };

struct lru_entry {
    struct raster raster;
    uint64_t frame; // when it was last used
    LIST_ENTRY(lru_entry) in_bucket;
    TAILQ_ENTRY(lru_entry) by_use;
};

struct lru_queue {
    TAILQ_HEAD(, lru_entry) oldest_first;
    size_t size;
};

struct raster_lru {
    LIST_HEAD(, lru_entry) buckets[BUCKETS];
    struct lru_queue small, large;
    uint64_t frame;
};

struct raster_lru *raster_lru_create(void)
{
    struct raster_lru *lru = allocate(1, sizeof *lru);
    TAILQ_INIT(&lru->small.oldest_first);
    TAILQ_INIT(&lru->large.oldest_first);
    return lru;
}

void raster_lru_destroy(struct raster_lru *lru)
{
    lru->frame++;
    raster_lru_trim(lru, 0);
    free(lru);
}

static struct lru_queue *queue_of(struct raster_lru *lru, const struct lru_entry *entry)
{
    return entry->raster.image.size < LARGE_BYTES ? &lru->small : &lru->large;
}

static const struct raster *enqueue(struct raster_lru *lru, struct lru_entry *entry)
{
    struct lru_queue *queue = queue_of(lru, entry);
    TAILQ_INSERT_TAIL(&queue->oldest_first, entry, by_use);
    queue->size += sizeof *entry + entry->raster.image.size;
    entry->frame = lru->frame;
    return &entry->raster;
}

static void dequeue(struct lru_queue *queue, struct lru_entry *entry)
{
    TAILQ_REMOVE(&queue->oldest_first, entry, by_use);
    queue->size -= sizeof *entry + entry->raster.image.size;
}

const struct raster *raster_lru_find(struct raster_lru *lru, uint64_t key)
{
    struct lru_entry *entry = LIST_FIRST(&lru->buckets[key % BUCKETS]);
    while (entry && entry->raster.key != key)
        entry = LIST_NEXT(entry, in_bucket);
    if (!entry)
        return NULL;
    dequeue(queue_of(lru, entry), entry);
    return enqueue(lru, entry);
}

const struct raster *raster_lru_add(struct raster_lru *lru, struct raster raster)
{
    struct lru_entry *entry = allocate(1, sizeof *entry);
    entry->raster = raster;
    LIST_INSERT_HEAD(&lru->buckets[raster.key % BUCKETS], entry, in_bucket);
    return enqueue(lru, entry);
}

// Returns how many frames ago the queue's oldest raster was used.
static uint64_t age_of(const struct raster_lru *lru, const struct lru_queue *queue)
{
    return queue->size ? lru->frame - TAILQ_FIRST(&queue->oldest_first)->frame : 0;
}

void raster_lru_trim(struct raster_lru *lru, size_t budget)
{
    while (raster_lru_size(lru) > budget) {
        const uint64_t small = age_of(lru, &lru->small), large = age_of(lru, &lru->large);
        if (!small && !large)
            break;
        struct lru_queue *queue = large > small * small ? &lru->large : &lru->small;
        struct lru_entry *entry = TAILQ_FIRST(&queue->oldest_first);
        dequeue(queue, entry);
        LIST_REMOVE(entry, in_bucket);
        tiled_image_finish(&entry->raster.image);
        free(entry);
    }
    lru->frame++;
}

size_t raster_lru_size(const struct raster_lru *lru)
{
    return lru->small.size + lru->large.size;
}
