#include "tests/unit/gfx/compose/random_frame.h"

#include <stdlib.h>

#include "gfx/raster/bitmap.h"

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

struct surface random_frame_bitmap(struct rng *rng, int most_width, int most_height)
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

static struct random_frame_item random_item(struct random_frame *scene)
{
    struct rng *rng = &scene->rng;
    const struct box whole = {0, 0, scene->width, scene->height};
    struct random_frame_item item = {.kind = rng_int(rng, -4, RANDOM_FRAME_RASTERS - 1),
                                     .clip = whole};
    item.box = random_box(rng, scene->width, scene->height);
    if (rng_chance(rng, 0.3f))
        item.clip = box_intersect(whole, random_box(rng, scene->width, scene->height));
    item.tint = item.kind >= 0 && rng_chance(rng, 0.5f) ? COLOUR_WHITE : random_colour(rng);
    item.other = random_colour(rng);
    item.additive = rng_chance(rng, 0.15f);
    return item;
}

void random_frame_init(struct random_frame *scene, uint64_t seed)
{
    *scene = (struct random_frame){.rng = rng_seeded(seed, 0)};
    draw_list_init(&scene->list, NULL);
    struct rng *rng = &scene->rng;
    // Some are wider than a tile.
    const bool wide = seed % 8 == 0;
    scene->width = wide ? rng_int(rng, 1000, 2200) : rng_int(rng, 1, 200);
    scene->height = rng_int(rng, 1, wide ? 30 : 90);
    if (seed == RANDOM_FRAME_SCREEN_SEED) {
        scene->width = 1366;
        scene->height = 771;
    }
    for (int i = 0; i < RANDOM_FRAME_RASTERS; i++) {
        const struct surface bitmap =
            i % 4 ? random_frame_bitmap(rng, scene->width + 20, scene->height + 20)
                  : random_frame_bitmap(rng, 40, 40);
        scene->bitmaps[i] = bitmap;
        struct raster raster = {.key = HASH_KEY(i), .extent = {0, 0, bitmap.width, bitmap.height}};
        tiled_image_init(&raster.image, &bitmap);
        scene->rasters[i] = raster_lru_add(scene->list.cache.rasters, raster);
    }
    for (int i = 0; i < RANDOM_FRAME_ITEMS; i++)
        scene->items[i] = random_item(scene);
}

void random_frame_finish(struct random_frame *scene)
{
    for (int i = 0; i < RANDOM_FRAME_RASTERS; i++)
        bitmap_destroy(&scene->bitmaps[i]);
    draw_list_finish(&scene->list);
}

void random_frame_change(struct random_frame *scene)
{
    struct rng *rng = &scene->rng;
    for (int changes = rng_int(rng, 0, 3); changes > 0; changes--) {
        struct random_frame_item *item = &scene->items[rng_int(rng, 1, RANDOM_FRAME_ITEMS - 1)];
        const struct random_frame_item was = *item;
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
            *item = random_item(scene);
            break;
        default:
            item[0] = item[-1];
            item[-1] = was;
        }
    }
}

const struct frame *random_frame_frame(struct random_frame *scene)
{
    struct draw_list *list = &scene->list;
    draw_list_begin(list, scene->width, scene->height, ROTATION_0);
    for (int i = 0; i < RANDOM_FRAME_ITEMS; i++) {
        const struct random_frame_item *item = &scene->items[i];
        if (item->kind >= 0) {
            draw_list_add_raster(list, scene->rasters[item->kind], item->box.left, item->box.top,
                                 item->clip, item->tint, item->additive);
        } else if (item->kind < -2) {
            draw_list_add_fill(list, box_intersect(item->box, item->clip), item->tint);
        } else if (item->kind == -2) {
            draw_list_add_gradient(list, item->box, item->clip, item->tint, item->other);
        } else {
            // On a rotated display a gradient runs across.
            list->rotation = ROTATION_90;
            const struct box box = {item->box.top, item->box.left, item->box.bottom,
                                    item->box.right};
            draw_list_add_gradient(list, box, (struct box){0, 0, scene->height, scene->width},
                                   item->tint, item->other);
            list->rotation = ROTATION_0;
        }
    }
    return &list->frame;
}

struct surface random_frame_target(struct random_frame *scene)
{
    int width = scene->width + rng_int(&scene->rng, 0, 20);
    if (scene->height > 100)
        width = (width + CELL_WIDTH - 1) & -CELL_WIDTH;
    struct surface target = bitmap_create(width, scene->height);
    for (int i = 0; i < target.width * target.height; i++)
        target.pixels[i] = (pixel)rng_next(&scene->rng);
    target.width = scene->width;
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
