// Props are a track's static pictures: ground, road, paint and scenery. They are indexed in a
// uniform grid, so finding those in view or under a rover costs the same on a track of any size.
#pragma once

#include "games/race/rules/rover.h"
#include "games/race/track/polygon.h"
#include "gfx/draw.h"

enum { PROPS_IN_VIEW_MAX = 1024 };

// In the order that they are drawn. Rovers go between paint and scenery.
enum prop_layer { PROP_GROUND, PROP_PATCH, PROP_ROAD, PROP_PAINT, PROP_SCENERY };

struct prop {
    enum prop_layer layer;
    int order; // in the map
    const char *sprite;
    struct rect part;  // of the sprite, as in a pose
    vec2 centre, size; // before it is turned; a negative size mirrors it
    float angle;
    struct rect bounds;
    bool in_cell;           // it is from a tile layer, and must meet its neighbours exactly
    struct terrain terrain; // of ground and road
    struct polygon road;    // the part that is road; with no corners, all of it
};

struct props {
    struct prop *items;
    int count;
    struct rect area;
    int columns, rows;
    int *starts;  // for each cell of the grid, and one more: where its entries begin
    int *entries; // indices of items, rising within each cell
};

// Adds one, and takes over its road's corners. A zeroed set is empty.
void props_add(struct props *props, struct prop prop);

// Sorts and indexes them, once all are added. Those outside the area go in its edge cells.
void props_index(struct props *props, struct rect area);

void props_finish(struct props *props);

// Lists those that reach into `area`, in the order to draw them, and returns how many.
int props_in(const struct props *props, struct rect area, int found[PROPS_IN_VIEW_MAX]);

// Does the same for `margin` further each way, unless there would be too many to list.
int props_near(const struct props *props, struct rect area, float margin,
               int found[PROPS_IN_VIEW_MAX]);

// Returns the topmost road or ground at a point, or NULL.
const struct prop *props_under(const struct props *props, vec2 at);
