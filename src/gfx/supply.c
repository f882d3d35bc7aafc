#include "gfx/supply.h"

#include "gfx/box.h"
#include "gfx/sprites.h"

// The cache may hold as much as a few frames do.
enum { CACHE_BYTES_PER_PIXEL = 7, LEAST_CACHE_BYTES = 12 << 20 };

void supply_init(struct supply *supply)
{
    *supply = (struct supply){
        .cache = cache_create(),
        .workshop = workshop_create(),
        .slide_cache = cache_create(),
        .slide_workshop = workshop_create(),
    };
    toolkit_init(&supply->toolkit);
}

void supply_finish(struct supply *supply)
{
    workshop_destroy(supply->workshop);
    workshop_destroy(supply->slide_workshop);
    toolkit_finish(&supply->toolkit);
    sightings_finish(&supply->sightings);
    cache_destroy(supply->cache);
    cache_destroy(supply->slide_cache);
}

static void collect(struct workshop *workshop, struct cache *cache)
{
    for (struct stamp stamp; workshop_collect(workshop, &stamp);) {
        if (cache_find(cache, stamp.key))
            image_finish(&stamp.image);
        else
            cache_add(cache, stamp);
    }
}

void supply_begin(struct supply *supply, int width, int height, enum rotation rotation)
{
    collect(supply->workshop, supply->cache);
    collect(supply->slide_workshop, supply->slide_cache);
    cache_trim(supply->slide_cache, 0);
    cache_trim(supply->cache,
               MAX((size_t)width * height * CACHE_BYTES_PER_PIXEL, LEAST_CACHE_BYTES));
    supply->afresh =
        width != supply->width || height != supply->height || rotation != supply->rotation;
    // A stamp that was turned for another panel cannot be painted on this one.
    if (supply->afresh)
        sightings_forget(&supply->sightings);
    sightings_turn(&supply->sightings);
    supply->width = width;
    supply->height = height;
    supply->rotation = rotation;
    supply->allowance = width * height / PANEL_PIXELS_PER_ALLOWED;
}

static const struct stamp *find(struct supply *supply, const struct recipe *recipe)
{
    return cache_find(supply->cache, recipe_key(recipe, supply->rotation));
}

static bool order(struct supply *supply, const struct wish *wish)
{
    return workshop_order(supply->workshop, &wish->recipe, supply->rotation);
}

static const struct stamp *make(struct supply *supply, const struct wish *wish)
{
    supply->allowance = MAX(supply->allowance - recipe_cost(&wish->recipe, wish->box), 0);
    return cache_add(supply->cache, recipe_make(&wish->recipe, supply->rotation, &supply->toolkit));
}

// Any phase of a strip is within a pixel of the right one.
static const struct stamp *find_other_phase(struct supply *supply, struct recipe recipe)
{
    static const int nearest_first[STRIP_PHASES - 1] = {-1, 1, 2};
    const int phase = recipe.strip.phase;
    const struct stamp *stamp = NULL;
    for (int i = 0; !stamp && i < COUNT_OF(nearest_first); i++) {
        recipe.strip.phase = wrap(phase + nearest_first[i], STRIP_PHASES);
        stamp = find(supply, &recipe);
    }
    return stamp;
}

static const struct stamp *get_exact(struct supply *supply, const struct wish *wish, bool shows)
{
    const struct stamp *stamp = find(supply, &wish->recipe);
    if (stamp)
        return stamp;
    if (wish->recipe.kind == RECIPE_STRIP)
        stamp = find_other_phase(supply, wish->recipe);
    if (!shows && !stamp)
        order(supply, wish);
    if (!shows)
        return NULL;
    return stamp && order(supply, wish) ? stamp : make(supply, wish);
}

// Takes over the guise of the thing's last sighting, or a newer one that has arrived since.
static const struct stamp *carry_on(struct supply *supply, struct sighting *thing,
                                    const struct sighting *last)
{
    const struct stamp *arrived = cache_find(supply->cache, last->awaited.key);
    thing->shown = arrived ? last->awaited : last->shown;
    // One order at a time, or on a slow board they would pile up faster than they are made.
    if (workshop_owes(supply->workshop, last->awaited.key)) {
        thing->awaited = last->awaited;
        thing->waited = MIN(last->waited + 1, MOST_FRAMES_LATE);
    }
    return arrived ? arrived : cache_find(supply->cache, last->shown.key);
}

// Orders the wanted stamp and finds what to draw meanwhile, if anything. Returns false if it has to
// be made at once.
static bool defer(struct supply *supply, const struct wish *wish, bool shows,
                  struct sighting *thing, const struct stamp **stand_in)
{
    const struct guise wanted = thing->shown;
    if (shows && (supply->afresh || recipe_cost(&wish->recipe, wish->box) <= supply->allowance))
        return false;
    const struct sighting *last = sightings_find(&supply->sightings, thing);
    if (shows && !last && sightings_replace(&supply->sightings, thing))
        return false;
    struct sighting waiting = *thing;
    waiting.shown = (struct guise){0};
    *stand_in = last ? carry_on(supply, &waiting, last) : NULL;
    if (!waiting.awaited.key && order(supply, wish))
        waiting.awaited = wanted;
    if (shows && (!waiting.awaited.key || waiting.waited == MOST_FRAMES_LATE))
        return false;
    *thing = waiting;
    return true;
}

static uint64_t family_of(const struct recipe *recipe)
{
    // Plain text is prepared in white, to be tinted, and outlined text in its own colours.
    const bool outlined = recipe->kind == RECIPE_TEXT && recipe->text.style.outline;
    return recipe->sprite ? (uintptr_t)recipe->sprite : recipe->kind * 2 + outlined;
}

static struct grant get_loose(struct supply *supply, const struct wish *wish, bool shows)
{
    const int x = nearest_pixel(wish->anchor.x), y = nearest_pixel(wish->anchor.y);
    struct sighting thing = {
        .family = family_of(&wish->recipe),
        .is_sprite = wish->recipe.sprite != NULL,
        .anchor = wish->anchor,
        .reach = wish->loose_within,
        .shown = {recipe_key(&wish->recipe, supply->rotation), wish->x - x, wish->y - y},
    };
    const struct stamp *stamp = cache_find(supply->cache, thing.shown.key);
    if (!stamp && !defer(supply, wish, shows, &thing, &stamp))
        stamp = make(supply, wish);
    sightings_add(&supply->sightings, thing);
    // A stand-in may be larger than the wish, and reach into view.
    return (struct grant){shows ? stamp : NULL, x + thing.shown.x, y + thing.shown.y};
}

static const struct stamp *get_slide(struct supply *supply, const struct recipe *recipe, bool shows)
{
    const struct stamp *stamp =
        cache_find(supply->slide_cache, recipe_key(recipe, supply->rotation));
    if (!stamp && workshop_is_open(supply->workshop)) {
        if (!workshop_is_open(supply->slide_workshop))
            workshop_open(supply->slide_workshop);
        if (!workshop_is_busy(supply->slide_workshop))
            workshop_order(supply->slide_workshop, recipe, supply->rotation);
    } else if (!stamp && shows) {
        stamp =
            cache_add(supply->slide_cache, recipe_make(recipe, supply->rotation, &supply->toolkit));
    }
    return shows ? stamp : NULL;
}

bool supply_has_sprite(const struct supply *supply, struct sprite *sprite)
{
    if (!sprite_is_slow(sprite))
        return true;
    if (workshop_is_open(supply->workshop))
        return false;
    sprite_decode(sprite);
    return true;
}

struct grant supply_grant(struct supply *supply, const struct wish *wish, struct box clip)
{
    const int width = wish->box.right - wish->box.left, height = wish->box.bottom - wish->box.top;
    if (box_is_empty(wish->box) || MAX(width, height) > STAMP_MAX_SIDE ||
        width * height > STAMP_MAX_PIXELS)
        return (struct grant){0};
    const bool shows = !box_is_empty(box_intersect(wish->box, clip));
    if (!shows && width * height > supply->width * supply->height)
        return (struct grant){0};
    if (wish->recipe.sprite && sprite_is_slide(wish->recipe.sprite))
        return (struct grant){get_slide(supply, &wish->recipe, shows), wish->x, wish->y};
    if (wish->loose_within > 0)
        return get_loose(supply, wish, shows);
    return (struct grant){get_exact(supply, wish, shows), wish->x, wish->y};
}
