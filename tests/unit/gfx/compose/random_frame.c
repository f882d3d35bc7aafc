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

static struct random_frame_item random_item(struct random_frame *random_frame)
{
    struct rng *rng = &random_frame->rng;
    const struct box whole = {0, 0, random_frame->width, random_frame->height};
    struct random_frame_item item = {.kind = rng_int(rng, -4, RANDOM_FRAME_RASTERS - 1),
                                     .clip = whole};
    item.box = random_box(rng, random_frame->width, random_frame->height);
    if (rng_chance(rng, 0.3f))
        item.clip =
            box_intersect(whole, random_box(rng, random_frame->width, random_frame->height));
    item.tint = item.kind >= 0 && rng_chance(rng, 0.5f) ? COLOUR_WHITE : random_colour(rng);
    item.other = random_colour(rng);
    item.additive = rng_chance(rng, 0.15f);
    return item;
}

void random_frame_init(struct random_frame *random_frame, uint64_t seed)
{
    *random_frame = (struct random_frame){.rng = rng_seeded(seed, 0)};
    draw_list_init(&random_frame->list, NULL);
    struct rng *rng = &random_frame->rng;
    // Some are wider than a band.
    const bool wide = seed % 8 == 0;
    random_frame->width = wide ? rng_int(rng, 1000, 2200) : rng_int(rng, 1, 200);
    random_frame->height = rng_int(rng, 1, wide ? 30 : 90);
    if (seed == RANDOM_FRAME_SCREEN_SEED) {
        random_frame->width = 1366;
        random_frame->height = 771;
    }
    for (int i = 0; i < RANDOM_FRAME_RASTERS; i++) {
        const struct surface bitmap =
            random_frame_bitmap(rng, random_frame->width + 20, random_frame->height + 20);
        random_frame->bitmaps[i] = bitmap;
        struct raster raster = {.key = HASH_KEY(i), .extent = {0, 0, bitmap.width, bitmap.height}};
        tiled_image_init(&raster.image, &bitmap);
        random_frame->rasters[i] = raster_lru_add(random_frame->list.cache.rasters, raster);
    }
    for (int i = 0; i < RANDOM_FRAME_ITEMS; i++)
        random_frame->items[i] = random_item(random_frame);
}

void random_frame_finish(struct random_frame *random_frame)
{
    for (int i = 0; i < RANDOM_FRAME_RASTERS; i++)
        bitmap_destroy(&random_frame->bitmaps[i]);
    draw_list_finish(&random_frame->list);
}

void random_frame_change(struct random_frame *random_frame)
{
    struct rng *rng = &random_frame->rng;
    for (int changes = rng_int(rng, 0, 3); changes > 0; changes--) {
        struct random_frame_item *item =
            &random_frame->items[rng_int(rng, 1, RANDOM_FRAME_ITEMS - 1)];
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
            *item = random_item(random_frame);
            break;
        default:
            item[0] = item[-1];
            item[-1] = was;
        }
    }
}

const struct frame *random_frame_frame(struct random_frame *random_frame)
{
    struct draw_list *list = &random_frame->list;
    draw_list_begin(list, random_frame->width, random_frame->height, ROTATION_0);
    for (int i = 0; i < RANDOM_FRAME_ITEMS; i++) {
        const struct random_frame_item *item = &random_frame->items[i];
        if (item->kind >= 0) {
            draw_list_add_raster(list, random_frame->rasters[item->kind], item->box.left,
                                 item->box.top, item->clip, item->tint, item->additive);
        } else if (item->kind < -2) {
            draw_list_add_fill(list, box_intersect(item->box, item->clip), item->tint);
        } else if (item->kind == -2) {
            draw_list_add_gradient(list, item->box, item->clip, item->tint, item->other);
        } else {
            // On a turned panel a gradient runs across.
            list->rotation = ROTATION_90;
            const struct box box = {item->box.top, item->box.left, item->box.bottom,
                                    item->box.right};
            draw_list_add_gradient(list, box,
                                   (struct box){0, 0, random_frame->height, random_frame->width},
                                   item->tint, item->other);
            list->rotation = ROTATION_0;
        }
    }
    return &list->frame;
}

struct surface random_frame_target(struct random_frame *random_frame)
{
    int width = random_frame->width + rng_int(&random_frame->rng, 0, 20);
    if (random_frame->height > 100)
        width = (width + CELL_WIDTH - 1) & -CELL_WIDTH;
    struct surface target = bitmap_create(width, random_frame->height);
    for (int i = 0; i < target.width * target.height; i++)
        target.pixels[i] = (pixel)rng_next(&random_frame->rng);
    target.width = random_frame->width;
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
