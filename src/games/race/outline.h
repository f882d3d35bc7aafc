// A closed outline of any shape, such as a piece of road or a segment of the track.
#pragma once

#include "base/geometry.h"

struct outline {
    vec2 *corners;
    int count;
};

bool outline_contains(struct outline outline, vec2 point);

// Returns the smallest rectangle that holds it.
struct rect outline_bounds(struct outline outline);

float outline_area(struct outline outline);

// Drops each corner that repeats the one before it or lies on a straight edge.
void outline_simplify(struct outline *outline);

// Says whether no edge crosses or touches another, but at the corners that they share.
bool outline_is_simple(struct outline outline);

bool outline_is_convex(struct outline outline);

// Cuts a simple outline into convex pieces of at most `most_corners`, which is 3 or more. Each is
// lent to `take`, and the cutting stops if that returns false.
bool outline_split(struct outline outline, int most_corners,
                   bool (*take)(void *context, struct outline piece), void *context);
