#include "gfx/raster/fallback.h"

#include <stdlib.h>

#include "gfx/compose/frame.h"

// From one frame to the next an item may grow at any rate, but shrinks by no more than this.
static const float SHRINK_FACTOR_MAX = 2;

// A sprite's replacement is within this factor of its size.
static const float SIMILAR_SIZE_FACTOR = 1.4f;

void fallback_finish(struct fallback *fallback)
{
    free(fallback->last);
    free(fallback->next);
}

void fallback_begin_frame(struct fallback *fallback, bool discard)
{
    *fallback = (struct fallback){.last = fallback->next,
                                  .next = fallback->last,
                                  .last_count = discard ? 0 : fallback->next_count,
                                  .capacity = fallback->capacity};
}

void fallback_add(struct fallback *fallback, struct drawn_item item)
{
    if (fallback->next_count == fallback->capacity) {
        fallback->capacity = MAX(2 * fallback->capacity, USUAL_MOST_LAYERS);
        fallback->last = reallocate(fallback->last, fallback->capacity, sizeof item);
        fallback->next = reallocate(fallback->next, fallback->capacity, sizeof item);
    }
    fallback->next[fallback->next_count++] = item;
}

static float distance(const struct drawn_item *a, const struct drawn_item *b)
{
    const float across = fabsf(a->anchor.x - b->anchor.x), down = fabsf(a->anchor.y - b->anchor.y);
    return MAX(across, down);
}

const struct drawn_item *fallback_find(const struct fallback *fallback,
                                       const struct drawn_item *item)
{
    const struct drawn_item *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < fallback->last_count; i++) {
        const struct drawn_item *seen = &fallback->last[i];
        if (seen->group != item->group || seen->radius > SHRINK_FACTOR_MAX * item->radius)
            continue;
        const float moved = distance(seen, item);
        const float change = moved + fabsf(seen->radius - item->radius);
        if (moved <= item->radius && change < least) {
            nearest = seen;
            least = change;
        }
    }
    return nearest;
}

bool fallback_replaces_sprite(const struct fallback *fallback, const struct drawn_item *item)
{
    const float near = item->radius / 4;
    for (int i = 0; item->is_sprite && i < fallback->last_count; i++) {
        const struct drawn_item *seen = &fallback->last[i];
        if (fabsf(seen->anchor.x - item->anchor.x) < near &&
            fabsf(seen->anchor.y - item->anchor.y) < near && seen->is_sprite &&
            seen->radius < SIMILAR_SIZE_FACTOR * item->radius &&
            item->radius < SIMILAR_SIZE_FACTOR * seen->radius)
            return true;
    }
    return false;
}
