// The draw list: takes what draw.h is asked for, in pixels of the upright picture, and builds the
// frame for the display, which may be rotated.
#pragma once

#include "gfx/compose/frame.h"
#include "gfx/raster/box.h"
#include "gfx/raster/sprite_cache.h"
#include "gfx/view.h"

struct draw_list {
    struct frame frame;
    int layers_room, ramps_room;
    enum rotation rotation;
    struct box bounds; // of the upright picture
    struct sprite_cache cache;
    struct sprites *sprites;
    int missing_sprites;
};

void draw_list_init(struct draw_list *list, struct sprites *sprites);
void draw_list_finish(struct draw_list *list);

// Starts a black frame for a display of that many pixels.
void draw_list_begin(struct draw_list *list, int width, int height, enum rotation rotation);

// Adds what lies within `clip` of a raster drawn at (x, y).
void draw_list_add_raster(struct draw_list *list, const struct raster *raster, int x, int y,
                          struct box clip, colour tint, bool additive);

// Does the same with the sprite cache's answer to a request. A clear tint only prefetches it.
void draw_list_add_request(struct draw_list *list, const struct raster_request *request,
                           struct box clip, colour tint, bool additive);

void draw_list_add_fill(struct draw_list *list, struct box box, colour fill);
void draw_list_add_gradient(struct draw_list *list, struct box box, struct box clip, colour top,
                            colour bottom);
