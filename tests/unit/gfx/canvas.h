// A renderer with a picture to paint, and sprites made on the spot.
#pragma once

#include "gfx/compose/renderer.h"
#include "gfx/draw.h"
#include "gfx/raster/bitmap.h"

#define CANVAS_FONT "/usr/share/fonts/opentype/dosis/Dosis-ExtraBold.otf"

#define BLACK ((pixel)0xff000000)
#define RED ((pixel)0xffff0000)
#define GREEN ((pixel)0xff00ff00)
#define BLUE ((pixel)0xff0000ff)

struct canvas {
    struct sprites *sprites;
    struct renderer *renderer;
    struct surface picture;
};

// It has the sprites "red", 90 pixels square, and "quarters", 80 by 40, which is red, green, blue
// and white in reading order.
void canvas_init(struct canvas *canvas);
void canvas_finish(struct canvas *canvas);

// Starts a frame. In the view, a unit is `scale` pixels, and a pixel of a sprite.
struct view canvas_begin(struct canvas *canvas, int width, int height, enum rotation rotation,
                         float scale);

void canvas_paint(struct canvas *canvas);
pixel canvas_at(const struct canvas *canvas, int x, int y);
int canvas_count(const struct canvas *canvas, pixel value);

// Counts the pixels whose colour differs between two pictures of one size.
int canvas_differences(const struct canvas *a, const struct canvas *b);

// Returns the box around all that is not black.
struct box canvas_drawn_box(const struct canvas *canvas);

// Returns how many pixels' worth of blue there is.
float canvas_blue_area(const struct canvas *canvas);
