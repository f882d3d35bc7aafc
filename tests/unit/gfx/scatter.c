#include "tests/unit/gfx/scatter.h"

#include <stdlib.h>

#include "gfx/bitmap.h"

static colour random_colour(struct rng *rng)
{
    const colour any = (colour)rng_next(rng);
    return rng_chance(rng, 0.6f) ? any | 0xff000000 : any;
}

static struct box random_box(struct rng *rng, int width, int height)
{
    const int left = rng_int(rng, -width / 2, width), top = rng_int(rng, -height / 2, height);
    const int across = rng_int(rng, 1, width), down = rng_int(rng, 1, height);
    return box_at(left, top, across, down);
}

struct surface scatter_bitmap(struct rng *rng, int most_width, int most_height)
{
    const int width = rng_int(rng, 1, most_width), height = rng_int(rng, 1, most_height);
    const struct surface bitmap = bitmap_create(width, height);
    const struct box whole = {0, 0, width, height};
    for (int patch = 0; patch < 8; patch++) {
        struct box box = patch ? random_box(rng, width, height) : whole;
        if (patch > 5)
            box = box_at(box.left, box.top, 1, 1);
        box = box_intersect(box, whole);
        const bool noisy = rng_chance(rng, 0.15f);
        const pixel flat = rng_chance(rng, 0.25f) ? 0 : pixel_from_colour(random_colour(rng));
        for (int y = box.top; y < box.bottom; y++)
            for (int x = box.left; x < box.right; x++)
                surface_row(&bitmap, y)[x] =
                    noisy ? pixel_from_colour((colour)rng_next(rng) | (flat & 0xff000000)) : flat;
    }
    return bitmap;
}

static struct scatter_item random_item(struct scatter *scatter)
{
    struct rng *rng = &scatter->rng;
    const struct box whole = {0, 0, scatter->width, scatter->height};
    struct scatter_item item = {.kind = rng_int(rng, -4, SCATTER_STAMPS - 1), .clip = whole};
    item.box = random_box(rng, scatter->width, scatter->height);
    if (rng_chance(rng, 0.3f))
        item.clip = box_intersect(whole, random_box(rng, scatter->width, scatter->height));
    item.tint = item.kind >= 0 && rng_chance(rng, 0.5f) ? COLOUR_WHITE : random_colour(rng);
    item.other = random_colour(rng);
    item.additive = rng_chance(rng, 0.15f);
    return item;
}

void scatter_init(struct scatter *scatter, uint64_t seed)
{
    *scatter = (struct scatter){.rng = rng_seeded(seed, 0)};
    list_init(&scatter->list, NULL);
    struct rng *rng = &scatter->rng;
    // Some are wider than a band.
    const bool wide = seed % 8 == 0;
    scatter->width = wide ? rng_int(rng, 1000, 2200) : rng_int(rng, 1, 200);
    scatter->height = rng_int(rng, 1, wide ? 30 : 90);
    if (seed == SCATTER_SCREEN_SEED) {
        scatter->width = 1366;
        scatter->height = 771;
    }
    for (int i = 0; i < SCATTER_STAMPS; i++) {
        const struct surface bitmap =
            scatter_bitmap(rng, scatter->width + 20, scatter->height + 20);
        scatter->bitmaps[i] = bitmap;
        struct stamp stamp = {.key = STAMP_KEY(i), .extent = {0, 0, bitmap.width, bitmap.height}};
        image_init(&stamp.image, &bitmap);
        scatter->stamps[i] = cache_add(scatter->list.supply.cache, stamp);
    }
    for (int i = 0; i < SCATTER_ITEMS; i++)
        scatter->items[i] = random_item(scatter);
}

void scatter_finish(struct scatter *scatter)
{
    for (int i = 0; i < SCATTER_STAMPS; i++)
        bitmap_destroy(&scatter->bitmaps[i]);
    list_finish(&scatter->list);
}

void scatter_change(struct scatter *scatter)
{
    struct rng *rng = &scatter->rng;
    for (int changes = rng_int(rng, 0, 3); changes > 0; changes--) {
        struct scatter_item *item = &scatter->items[rng_int(rng, 1, SCATTER_ITEMS - 1)];
        const struct scatter_item was = *item;
        switch (rng_int(rng, 0, 5)) {
        case 0:
            item->box.left += rng_int(rng, -3, 3);
            break;
        case 1:
            item->box.top += rng_int(rng, -3, 3);
            break;
        case 2:
            item->tint = random_colour(rng);
            break;
        case 3:
            item->additive = !item->additive;
            break;
        case 4:
            *item = random_item(scatter);
            break;
        default:
            item[0] = item[-1];
            item[-1] = was;
        }
    }
}

const struct frame *scatter_frame(struct scatter *scatter)
{
    struct draw_list *list = &scatter->list;
    list_begin(list, scatter->width, scatter->height, ROTATION_0);
    for (int i = 0; i < SCATTER_ITEMS; i++) {
        const struct scatter_item *item = &scatter->items[i];
        if (item->kind >= 0) {
            list_add_stamp(list, scatter->stamps[item->kind], item->box.left, item->box.top,
                           item->clip, item->tint, item->additive);
        } else if (item->kind < -2) {
            list_add_fill(list, box_intersect(item->box, item->clip), item->tint);
        } else if (item->kind == -2) {
            list_add_gradient(list, item->box, item->clip, item->tint, item->other);
        } else {
            // On a turned panel a gradient runs across.
            list->rotation = ROTATION_90;
            const struct box box = {item->box.top, item->box.left, item->box.bottom,
                                    item->box.right};
            list_add_gradient(list, box, (struct box){0, 0, scatter->height, scatter->width},
                              item->tint, item->other);
            list->rotation = ROTATION_0;
        }
    }
    return &list->frame;
}

struct surface scatter_target(struct scatter *scatter)
{
    int width = scatter->width + rng_int(&scatter->rng, 0, 20);
    if (scatter->height > 100)
        width = (width + CELL_WIDTH - 1) & -CELL_WIDTH;
    struct surface target = bitmap_create(width, scatter->height);
    for (int i = 0; i < target.width * target.height; i++)
        target.pixels[i] = (pixel)rng_next(&scatter->rng);
    target.width = scatter->width;
    return target;
}

int count_differences(const struct surface *a, const struct surface *b)
{
    int count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += (surface_row(a, y)[x] ^ surface_row(b, y)[x]) << 8 != 0;
    return count;
}
