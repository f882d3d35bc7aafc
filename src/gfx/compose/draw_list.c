#include "gfx/compose/draw_list.h"

#include <stdlib.h>

#include "gfx/raster/bitmap.h"

void draw_list_init(struct draw_list *list, struct sprites *sprites)
{
    *list = (struct draw_list){.sprites = sprites};
    sprite_cache_init(&list->cache);
}

void draw_list_finish(struct draw_list *list)
{
    sprite_cache_finish(&list->cache);
    free(list->frame.layers);
    free(list->frame.ramps);
}

static struct box on_display(const struct draw_list *list, struct box box)
{
    return box_turn(box, list->frame.width, list->frame.height, list->rotation);
}

static void add(struct draw_list *list, struct layer layer)
{
    struct frame *frame = &list->frame;
    if (box_is_empty(layer.box) || !layer.tint)
        return;
    if (frame->count == list->layers_room) {
        list->layers_room = MAX(2 * list->layers_room, USUAL_MOST_LAYERS);
        frame->layers = reallocate(frame->layers, list->layers_room, sizeof layer);
    }
    layer.box = on_display(list, layer.box);
    layer.hash = HASH_KEY(layer.content + layer.kind, key_pair(layer.tint, layer.additive),
                          key_pair(layer.x, layer.y), key_pair(layer.box.left, layer.box.top),
                          key_pair(layer.box.right, layer.box.bottom));
    frame->hash = hash_add(frame->hash, layer.hash);
    frame->layers[frame->count++] = layer;
}

void draw_list_begin(struct draw_list *list, int width, int height, enum rotation rotation)
{
    sprite_cache_begin(&list->cache, width, height, rotation);
    struct frame *frame = &list->frame;
    frame->width = width;
    frame->height = height;
    frame->count = 0;
    frame->ramps_length = CELL_WIDTH;
    frame->hash = 0;
    list->rotation = ROTATION_0;
    draw_list_add_fill(list, box_at(0, 0, width, height), 0xff000000);
    list->rotation = rotation;
    list->bounds =
        rotation_swaps_axes(rotation) ? box_at(0, 0, height, width) : box_at(0, 0, width, height);
}

void draw_list_add_raster(struct draw_list *list, const struct raster *raster, int x, int y,
                          struct box clip, colour tint, bool additive)
{
    const struct box box = box_shift(raster->extent, x, y);
    const struct box turned = on_display(list, box), shown = box_intersect(box, clip);
    const struct box whole = box_intersect(box, list->bounds);
    add(list, (struct layer){
                  .kind = LAYER_IMAGE,
                  .box = shown,
                  .content = raster->key,
                  .tint = pixel_from_colour(tint),
                  .additive = additive,
                  .opaque = !additive && pixel_is_opaque(tint),
                  .clipped = memcmp(&shown, &whole, sizeof shown) != 0,
                  .image = &raster->image,
                  .x = turned.left,
                  .y = turned.top,
              });
}

void draw_list_add_request(struct draw_list *list, const struct raster_request *request,
                           struct box clip, colour tint, bool additive)
{
    const struct placed_raster placed =
        sprite_cache_get(&list->cache, request, tint >> 24 ? clip : (struct box){0});
    if (placed.raster)
        draw_list_add_raster(list, placed.raster, placed.x, placed.y, clip, tint, additive);
}

void draw_list_add_fill(struct draw_list *list, struct box box, colour fill)
{
    const pixel tint = pixel_from_colour(fill);
    add(list, (struct layer){LAYER_FILL, box, .tint = tint, .opaque = pixel_is_opaque(tint)});
}

static pixel *add_ramp(struct draw_list *list, int length)
{
    struct frame *frame = &list->frame;
    frame->ramps_length += length;
    if (frame->ramps_length + CELL_WIDTH > list->ramps_room) {
        list->ramps_room = MAX(2 * frame->ramps_length, 16384);
        frame->ramps = reallocate(frame->ramps, list->ramps_room, sizeof(pixel));
    }
    return frame->ramps + frame->ramps_length - length;
}

void draw_list_add_gradient(struct draw_list *list, struct box box, struct box clip, colour top,
                            colour bottom)
{
    const struct box shown = box_intersect(box, clip);
    if (box_is_empty(shown))
        return;
    const int length = shown.bottom - shown.top, hidden = shown.top - box.top;
    const int height = box.bottom - box.top;
    const bool reversed = list->rotation == ROTATION_90 || list->rotation == ROTATION_180;
    const pixel from = pixel_from_colour(top), to = pixel_from_colour(bottom);
    const float step = 256.0f / MAX(height - 1, 1);
    pixel *ramp = add_ramp(list, length);
    for (int i = 0; i < length; i++)
        ramp[reversed ? length - 1 - i : i] =
            pixel_between(from, to, (uint32_t)((hidden + i) * step + 0.5f));
    add(list, (struct layer){
                  .kind = rotation_swaps_axes(list->rotation) ? LAYER_RAMP_ACROSS : LAYER_RAMP_DOWN,
                  .box = shown,
                  .content = HASH_KEY(from, to, hidden, height, reversed),
                  .tint = COLOUR_WHITE,
                  .opaque = pixel_is_opaque(from & to),
                  .ramp = (int)(ramp - list->frame.ramps),
              });
}
