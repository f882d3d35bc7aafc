// The draw list: takes what draw.h is asked for, in pixels of the upright picture, and builds the
// frame for the panel.
#pragma once

#include "gfx/box.h"
#include "gfx/frame.h"
#include "gfx/supply.h"
#include "gfx/view.h"

struct draw_list {
    struct frame frame;
    int layers_room, ramps_room;
    enum rotation rotation;
    struct supply supply;
    struct sprites *sprites;
    int missing_sprites;
};

void list_init(struct draw_list *list, struct sprites *sprites);
void list_finish(struct draw_list *list);

// Starts a black frame for a panel of that many pixels.
void list_begin(struct draw_list *list, int width, int height, enum rotation rotation);

// Adds what lies within `clip` of a stamp drawn at (x, y).
void list_add_stamp(struct draw_list *list, const struct stamp *stamp, int x, int y,
                    struct box clip, colour tint, bool additive);

// Does the same with whatever stamp the supply grants. With a clear tint it is only foreseen.
void list_add_wish(struct draw_list *list, const struct wish *wish, struct box clip, colour tint,
                   bool additive);

void list_add_fill(struct draw_list *list, struct box box, colour fill);
void list_add_gradient(struct draw_list *list, struct box box, struct box clip, colour top,
                       colour bottom);
