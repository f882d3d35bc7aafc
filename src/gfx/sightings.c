#include "gfx/sightings.h"

#include <stdlib.h>

#include "gfx/frame.h"

// From one frame to the next a thing may grow at any rate, but shrinks by no more than this.
static const float MOST_SHRINKING = 2;

// A sprite's replacement is within this factor of its size.
static const float ALIKE = 1.4f;

void sightings_finish(struct sightings *sightings)
{
    free(sightings->last.items);
    free(sightings->next.items);
}

static void make_room(struct sighting_list *list, int room)
{
    if (room > list->room)
        list->items = reallocate(list->items, list->room = room, sizeof *list->items);
}

void sightings_turn(struct sightings *sightings)
{
    const struct sighting_list spent = sightings->last;
    sightings->last = sightings->next;
    sightings->next = (struct sighting_list){spent.items, 0, spent.room};
    make_room(&sightings->last, USUAL_MOST_LAYERS);
    make_room(&sightings->next, USUAL_MOST_LAYERS);
}

void sightings_forget(struct sightings *sightings)
{
    sightings->last.count = sightings->next.count = 0;
}

void sightings_add(struct sightings *sightings, struct sighting sighting)
{
    struct sighting_list *list = &sightings->next;
    if (list->count == list->room)
        make_room(list, 2 * list->room);
    list->items[list->count++] = sighting;
}

static float distance(const struct sighting *a, const struct sighting *b)
{
    const float across = fabsf(a->anchor.x - b->anchor.x), down = fabsf(a->anchor.y - b->anchor.y);
    return MAX(across, down);
}

const struct sighting *sightings_find(const struct sightings *sightings,
                                      const struct sighting *thing)
{
    const struct sighting *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < sightings->last.count; i++) {
        const struct sighting *seen = &sightings->last.items[i];
        if (seen->family != thing->family || seen->reach > MOST_SHRINKING * thing->reach)
            continue;
        const float moved = distance(seen, thing);
        const float change = moved + fabsf(seen->reach - thing->reach);
        if (moved <= thing->reach && change < least) {
            nearest = seen;
            least = change;
        }
    }
    return nearest;
}

bool sightings_replace(const struct sightings *sightings, const struct sighting *thing)
{
    for (int i = 0; thing->is_sprite && i < sightings->last.count; i++) {
        const struct sighting *seen = &sightings->last.items[i];
        if (seen->is_sprite && seen->reach < ALIKE * thing->reach &&
            thing->reach < ALIKE * seen->reach && distance(seen, thing) < thing->reach / 4)
            return true;
    }
    return false;
}
