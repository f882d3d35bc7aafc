// What the steps of building a track share: first its props and solids, then the course through
// them.
#pragma once

#include "games/race/track/track.h"

struct track_builder {
    struct track *track;
    const struct tilemap *map;
    const struct theme *theme;
    const char **sprites;                 // for each of the map's tiles, once it has been looked up
    const struct tilemap_object **owners; // for each solid: its object, or NULL for a tile layer's
    bool above_ground; // a lower tile layer has ground that differs from the fill
    struct error *error;
};

// Adds a prop for each cell and each object that is a picture, and the solids of the scenery.
bool track_add_props(struct track_builder *builder);

// Returns a tile's collision shape where a prop puts it, for the caller to free. With no shape, it
// is the prop's own rectangle.
struct polygon track_place_shape(const struct prop *prop, const struct tilemap_tile *tile,
                                 const struct tilemap_object *shape);

// Adds the solids of a piece of scenery. `owner` is NULL in a tile layer.
bool track_add_colliders(struct track_builder *builder, const struct prop *prop,
                         const struct tilemap_tile *tile, const struct tilemap_object *owner);

// Adds the racing line, the start places and the power-ups, and checks them against the props.
bool track_add_course(struct track_builder *builder);

// Says whether objects of that class belong to the course.
bool track_is_course_class(const char *class);
