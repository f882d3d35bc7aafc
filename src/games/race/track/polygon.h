// Polygons, convex or not: hit tests, validity checks, and decomposition into convex pieces.
#pragma once

#include "base/geometry.h"

struct polygon {
    vec2 *corners;
    int count;
};

bool polygon_contains(struct polygon polygon, vec2 point);

// Returns the smallest rectangle that holds it.
struct rect polygon_bounds(struct polygon polygon);

float polygon_area(struct polygon polygon);

// Drops each corner that repeats the one before it or lies on a straight edge.
void polygon_simplify(struct polygon *polygon);

// Says whether no edge crosses or touches another, but at the corners that they share.
bool polygon_is_simple(struct polygon polygon);

bool polygon_is_convex(struct polygon polygon);

// Cuts a simple polygon into convex pieces of at most `most_corners`, which is 3 or more. Calls
// `take` with each piece, which is valid only during the call, and stops if that returns false.
bool polygon_split(struct polygon polygon, int most_corners,
                   bool (*take)(void *context, struct polygon piece), void *context);
