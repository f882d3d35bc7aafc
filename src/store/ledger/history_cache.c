#include "store/ledger/history_cache.h"

#include <stdlib.h>

void history_cache_finish(struct history_cache *cache)
{
    for (int i = 0; i < HISTORY_PAGES_CACHED; i++)
        free(cache->slots[i].page);
}

static bool same_query(const struct history_query *a, const struct history_query *b)
{
    return a->kind == b->kind && a->from == b->from && a->day == b->day && a->number == b->number &&
           a->days == b->days && a->player == b->player && table_key_equal(&a->key, &b->key) &&
           text_equal(a->code, b->code) && text_equal(a->currency, b->currency);
}

static struct history_slot *find(struct history_cache *cache, const struct history_query *query)
{
    for (int i = 0; i < HISTORY_PAGES_CACHED; i++)
        if (cache->slots[i].used && same_query(&cache->slots[i].query, query))
            return &cache->slots[i];
    return NULL;
}

static struct history_slot *reuse_oldest(struct history_cache *cache,
                                         const struct history_query *query)
{
    struct history_slot *oldest = cache->slots;
    for (int i = 1; i < HISTORY_PAGES_CACHED; i++)
        if (cache->slots[i].used < oldest->used)
            oldest = &cache->slots[i];
    free(oldest->page);
    *oldest = (struct history_slot){.query = *query};
    return oldest;
}

const struct history_page *history_cache_get(struct history_cache *cache,
                                             const struct history_query *query, bool *ask)
{
    struct history_slot *slot = find(cache, query);
    if (!slot)
        slot = reuse_oldest(cache, query);
    slot->used = ++cache->uses;
    *ask = !slot->current && !slot->awaited;
    if (*ask)
        slot->current = slot->awaited = true;
    return slot->page;
}

void history_cache_put(struct history_cache *cache, struct history_page *pages)
{
    while (pages) {
        struct history_page *page = pages;
        pages = page->next;
        struct history_slot *slot = find(cache, &page->query);
        free(slot ? slot->page : page);
        if (slot) {
            slot->page = page;
            slot->awaited = false;
        }
    }
}

void history_cache_invalidate(struct history_cache *cache)
{
    for (int i = 0; i < HISTORY_PAGES_CACHED; i++)
        cache->slots[i].current = false;
}
