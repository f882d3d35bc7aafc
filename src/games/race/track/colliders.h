// Places the collision shapes that Tiled keeps with a tile, and cuts them into the convex hulls
// that the physics needs.
#pragma once

#include "games/race/track/track.h"

// Returns a tile's collision shape where a prop puts it, for the caller to free. With no shape, it
// is the prop's own rectangle.
struct polygon collision_shape_place(enum trig trig, const struct prop *prop,
                                     const struct tilemap_tile *tile,
                                     const struct tilemap_object *shape);

// Adds the colliders of a piece of scenery to the track. Returns false and the cause for a shape
// that cannot be played.
bool colliders_add(struct track *track, const struct tilemap *map, const struct prop *prop,
                   const struct tilemap_tile *tile, struct error *error);
