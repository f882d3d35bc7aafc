#include "tests/bench/peer_sprites.h"

#include <stdlib.h>
#include <string.h>

#include "gfx/compose/draw_list.h"
#include "gfx/raster/bitmap.h"

// A thinner part, or any part of a smaller sprite, would cost more in calls than it saves.
enum { PART_LINES = 8, SMALLEST_CUT_PIXELS = 64 * 64 };

void peer_sprites_finish(struct peer_sprites *sprites)
{
    for (int i = 0; i < SPRITE_BUCKETS; i++) {
        for (struct peer_sprite *sprite = sprites->buckets[i], *next; sprite; sprite = next) {
            next = sprite->next;
            bitmap_destroy(&sprite->bitmap);
            free(sprite->parts);
            free(sprite);
        }
    }
}

static struct sprite_part classify(const struct surface *bitmap, struct box area, bool additive)
{
    struct box ink = {area.right, area.bottom, area.left, area.top};
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            if (surface_row(bitmap, y)[x])
                ink = box_join(ink, box_at(x, y, 1, 1));
    if (additive || box_is_empty(ink))
        return (struct sprite_part){.action = ACTION_ADD, .box = ink};

    const pixel first = surface_row(bitmap, ink.top)[ink.left];
    bool opaque = true, flat = true;
    for (int y = ink.top; y < ink.bottom && opaque; y++) {
        for (int x = ink.left; x < ink.right; x++) {
            opaque &= pixel_is_opaque(surface_row(bitmap, y)[x]);
            flat &= surface_row(bitmap, y)[x] == first;
        }
    }
    if (opaque && flat)
        return (struct sprite_part){.action = ACTION_FILL, .box = ink, .colour = first};
    return (struct sprite_part){.action = opaque ? ACTION_COPY : ACTION_BLEND, .box = ink};
}

static int area_of(struct box box)
{
    return (box.right - box.left) * (box.bottom - box.top);
}

// Slabs to blend are joined unless that takes in much that is clear.
static bool can_join(const struct sprite_part *a, const struct sprite_part *b)
{
    const int waste = area_of(box_join(a->box, b->box)) - area_of(a->box) - area_of(b->box);
    const int allowed = a->action >= ACTION_BLEND ? SMALLEST_CUT_PIXELS : 0;
    return a->action == b->action && a->colour == b->colour && waste <= allowed;
}

static void cut(struct peer_sprite *sprite, bool turned, bool additive)
{
    const struct surface *bitmap = &sprite->bitmap;
    const int lines = turned ? bitmap->width : bitmap->height;
    const int step = bitmap->width * bitmap->height < SMALLEST_CUT_PIXELS ? lines : PART_LINES;
    sprite->parts = allocate(lines / step + 1, sizeof *sprite->parts);
    struct sprite_part *last = NULL;
    for (int line = 0; line < lines; line += step) {
        const int end = MIN(line + step, lines);
        const struct sprite_part part = classify(bitmap,
                                                 turned ? (struct box){line, 0, end, bitmap->height}
                                                        : (struct box){0, line, bitmap->width, end},
                                                 additive);
        if (box_is_empty(part.box))
            continue;
        if (last && can_join(last, &part))
            last->box = box_join(last->box, part.box);
        else
            *(last = &sprite->parts[sprite->count++]) = part;
    }
    for (struct sprite_part *part = sprite->parts; part < sprite->parts + sprite->count; part++)
        part->pixels = bitmap_part(bitmap, part->box);
}

static struct surface tinted_bitmap(const struct layer *layer)
{
    const struct surface bitmap = tiled_image_unpack(layer->image);
    uint8_t *bytes = (uint8_t *)bitmap.pixels;
    for (int i = 0; layer->tint != COLOUR_WHITE && i < bitmap.pitch * bitmap.height; i++)
        bytes[i] = (uint8_t)channel_scale(bytes[i], layer->tint >> i % 4 * 8 & 0xff);
    return bitmap;
}

static struct surface ramp_bitmap(const struct frame *frame, const struct layer *layer)
{
    const struct surface bitmap =
        bitmap_create(layer->box.right - layer->box.left, SPRITE_REPEAT_ROWS);
    for (int y = 0; y < bitmap.height; y++)
        memcpy(surface_row(&bitmap, y), frame->ramps + layer->ramp, bitmap.pitch);
    return bitmap;
}

struct peer_sprite *peer_sprites_find(struct peer_sprites *sprites, const struct frame *frame,
                                      const struct layer *layer)
{
    const int ramp_length = layer->image ? 0 : layer->box.right - layer->box.left;
    const uint64_t key = HASH_KEY(layer->content, layer->tint, layer->additive, ramp_length);
    struct peer_sprite **bucket = &sprites->buckets[key % SPRITE_BUCKETS];
    for (struct peer_sprite *sprite = *bucket; sprite; sprite = sprite->next)
        if (sprite->key == key)
            return sprite;
    struct peer_sprite *sprite = allocate(1, sizeof *sprite);
    sprite->next = *bucket;
    sprite->key = key;
    sprite->bitmap = layer->image ? tinted_bitmap(layer) : ramp_bitmap(frame, layer);
    cut(sprite, layer->image && sprites->turned, layer->additive);
    return *bucket = sprite;
}
