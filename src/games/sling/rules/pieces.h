// The kinds of block, robot and bird, with their shapes and materials. Lengths are the game's
// units, which are also the pixels of a map and of the art. A piece's name is both its class in a
// map and its sprite.
#pragma once

#include "games/kit/physics.h"

enum sling_material {
    MATERIAL_WOOD,
    MATERIAL_GLASS,
    MATERIAL_STONE,
    MATERIAL_FUEL,
    MATERIAL_ROBOT,
    MATERIAL_BIRD,
    MATERIAL_LEDGE,
    MATERIAL_COUNT,
};

enum sling_shape { SHAPE_BOX, SHAPE_CIRCLE, SHAPE_ROOF };

enum sling_bird { BIRD_PLAIN, BIRD_DASHER, BIRD_BOMB, BIRD_COUNT };

struct sling_piece {
    const char *name;
    const char *form; // names the sprites for its cracks
    enum sling_material material;
    enum sling_shape shape;
    vec2 size;  // zero if the map decides
    float rank; // multiplies its material's toughness and points
};

// Returns the piece of that name that a map may hold, or NULL.
const struct sling_piece *sling_piece_named(const char *name);

const struct sling_piece *sling_bird_piece(enum sling_bird bird);

float sling_piece_toughness(const struct sling_piece *piece);
int sling_piece_points(const struct sling_piece *piece);

// Describes a piece's body, at rest at the origin.
struct body_spec sling_piece_body(const struct sling_piece *piece, vec2 size);
