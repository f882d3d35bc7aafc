// 2D affine maps between the unit squares of a touchscreen, the display and the upright picture.
#pragma once

#include "types/device_event.h"

// Four quarter turns clockwise, then the same four after a mirror from left to right.
enum { ORIENTATIONS = 8 };

vec2 affine_apply(struct affine map, vec2 point);

// Returns the map that does `first` and then `second`.
struct affine affine_then(struct affine first, struct affine second);

// Returns false for a map that flattens the square, as a zeroed one does.
bool affine_is_usable(struct affine map);

// The map must be usable.
struct affine affine_inverse(struct affine map);

struct affine affine_of_orientation(int orientation);

// Returns the orientation that a map comes nearest to.
int affine_orientation(struct affine map);

// Finds the map that takes `from` nearest to `to`. It is not usable if the points are in a line.
struct affine affine_fit(const vec2 *from, const vec2 *to, int count);
