#include "tests/bench/peer_calls.h"

#include <pixman.h>
#include <stdlib.h>

#include "gfx/compose/draw_list.h"
#include "gfx/raster/bitmap.h"

// About what a call costs, and what each of its rows does, in pixels filled.
enum { CALL_PIXELS = 1024, ROW_PIXELS = 48 };

// A part at least this share of the screen is always worth drawing around.
enum { LARGE_PART_SHARE = 32 };

static void add(struct peer_calls *list, struct peer_call call)
{
    if (box_is_empty(call.box))
        return;
    if (list->count == list->room) {
        list->room = 2 * list->room + 256;
        list->calls = reallocate(list->calls, list->room, sizeof call);
    }
    list->calls[list->count++] = call;
}

static void add_fill(struct peer_calls *list, struct box box, pixel fill)
{
    add(list, (struct peer_call){pixel_is_opaque(fill) ? ACTION_FILL : ACTION_BLEND_FILL, box,
                                 .colour = fill});
}

static void add_sprite(struct peer_calls *list, struct peer_sprite *sprite, int x, int y,
                       struct box clip)
{
    for (struct sprite_part *part = sprite->parts; part < sprite->parts + sprite->count; part++) {
        const struct box whole =
            box_at(x + part->box.left, y + part->box.top, part->pixels.width, part->pixels.height);
        const struct box box = box_intersect(whole, clip);
        add(list, (struct peer_call){part->action, box, part->colour,
                                     part->action == ACTION_FILL ? NULL : part,
                                     box.left - whole.left, box.top - whole.top});
    }
}

static void add_layer(struct peer_calls *list, const struct frame *frame, const struct layer *layer,
                      struct peer_sprites *sprites)
{
    const struct box box = layer->box;
    if (layer->kind == LAYER_FILL) {
        add_fill(list, box, layer->tint);
    } else if (layer->kind == LAYER_IMAGE) {
        add_sprite(list, peer_sprites_find(sprites, frame, layer), layer->x, layer->y, box);
    } else if (layer->kind == LAYER_RAMP_ACROSS) {
        for (int y = box.top; y < box.bottom; y += SPRITE_REPEAT_ROWS)
            add_sprite(list, peer_sprites_find(sprites, frame, layer), box.left, y, box);
    } else {
        const pixel *ramp = frame->ramps + layer->ramp;
        for (int top = box.top, y = top + 1; top < box.bottom; y++) {
            if (y == box.bottom || ramp[y - box.top] != ramp[top - box.top]) {
                add_fill(list, (struct box){box.left, top, box.right, y}, ramp[top - box.top]);
                top = y;
            }
        }
    }
}

static int64_t cost_of(const pixman_region32_t *region)
{
    int count;
    const pixman_box32_t *box = pixman_region32_rectangles(region, &count);
    int64_t cost = 0;
    for (; count--; box++)
        cost += CALL_PIXELS + (box->x2 - box->x1 + ROW_PIXELS) * (box->y2 - box->y1);
    return cost;
}

// Adds a call whole, or only what is not `hidden` in one of the two ways, whichever is cheapest.
static void add_visible(struct peer_calls *list, struct peer_call call,
                        const pixman_region32_t hidden[2])
{
    const struct box box = call.box;
    pixman_region32_t ways[3];
    int best = 2, count;
    for (int i = 2; i >= 0; i--) {
        pixman_region32_init_rect(&ways[i], box.left, box.top, box.right - box.left,
                                  box.bottom - box.top);
        if (i < 2)
            pixman_region32_subtract(&ways[i], &ways[i], &hidden[i]);
        if (cost_of(&ways[i]) < cost_of(&ways[best]))
            best = i;
    }
    for (const pixman_box32_t *rect = pixman_region32_rectangles(&ways[best], &count); count--;
         rect++)
        add(list, (struct peer_call){call.action,
                                     {rect->x1, rect->y1, rect->x2, rect->y2},
                                     call.colour,
                                     call.part,
                                     call.x + rect->x1 - box.left,
                                     call.y + rect->y1 - box.top});
    for (int i = 0; i < 3; i++)
        pixman_region32_fini(&ways[i]);
}

void peer_calls_init(struct peer_calls *list, const struct frame *frame,
                     struct peer_sprites *sprites)
{
    struct peer_calls all = {0}, reversed = {0};
    for (int i = 0; i < frame->count; i++)
        add_layer(&all, frame, &frame->layers[i], sprites);

    pixman_region32_t hidden[2]; // by every opaque part, and by the large ones
    pixman_region32_init(&hidden[0]);
    pixman_region32_init(&hidden[1]);
    for (int i = all.count - 1; i >= 0; i--) {
        const struct peer_call call = all.calls[i];
        add_visible(&reversed, call, hidden);
        const int width = call.box.right - call.box.left, height = call.box.bottom - call.box.top;
        const bool large = width * height >= frame->width * frame->height / LARGE_PART_SHARE;
        for (int way = 0; way <= large && call.action <= ACTION_COPY; way++)
            pixman_region32_union_rect(&hidden[way], &hidden[way], call.box.left, call.box.top,
                                       width, height);
    }
    *list = (struct peer_calls){0};
    for (int i = reversed.count - 1; i >= 0; i--)
        add(list, reversed.calls[i]);
    pixman_region32_fini(&hidden[0]);
    pixman_region32_fini(&hidden[1]);
    peer_calls_finish(&all);
    peer_calls_finish(&reversed);
}

void peer_calls_finish(struct peer_calls *list)
{
    free(list->calls);
}
