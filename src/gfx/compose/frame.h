// One frame as the compositor takes it: layers from the back to the front, in the display's own
// pixels, already clipped and rotated. The first layer is opaque and fills the display.
#pragma once

#include "base/geometry.h"
#include "gfx/compose/tiled_image.h"

// There is room for this many from the start, so that a busy frame does not allocate.
enum { USUAL_MOST_LAYERS = 4096 };

// The display is painted in cells. A row of one is a cache line, which is also what write-combined
// memory takes at a time.
enum { CELL_WIDTH = 2 * BLOCK_WIDTH, CELL_HEIGHT = 2 * BLOCK_HEIGHT };

enum layer_kind {
    LAYER_FILL,        // `tint` all over
    LAYER_RAMP_DOWN,   // a colour for each row
    LAYER_RAMP_ACROSS, // a colour for each column
    LAYER_IMAGE,       // an image multiplied by `tint`
};

struct layer {
    enum layer_kind kind;
    struct box box;   // what it paints, which may be only part of its image
    uint64_t content; // a hash of its image or ramp
    uint64_t hash;    // of all that decides its pixels
    pixel tint;
    bool additive;
    bool opaque;  // it hides all of its box, or an image hides what its opaque pixels cover
    bool clipped; // its box leaves out some of its image that is on the display
    const struct tiled_image *image;
    int x, y; // where the image's top left corner lies
    int ramp; // where its colours start among the frame's
};

struct frame {
    int width, height;
    struct layer *layers;
    int count;
    pixel *ramps; // with CELL_WIDTH to spare at each end
    int ramps_length;
    uint64_t hash;
};
