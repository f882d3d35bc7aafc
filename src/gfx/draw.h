// The drawing calls of games and screens. With view.h and particles.h, it is all of gfx that a game
// may use. Each call adds to the frame's draw list, later ones on top; nothing here touches a
// pixel. Sprites go by name, as "flap/bird", and their size in units is their size in pixels over
// the view's art density.
//
// A sprite is rasterised and cached for each size and angle that it is drawn at. So move, tint and
// fade anything, but turn or scale only what is small. On a live display a new size, angle or
// wording from `draw_sprite`, `draw_disc` or `draw_text` may show a frame late. To have something
// large rasterised before it is needed, draw it clipped away or, if it is scenery, fully faded.
#pragma once

#include "base/pixel.h"
#include "gfx/view.h"

// A zeroed pose draws the sprite as it is.
struct pose {
    vec2 scale;       // zero means 1; negative mirrors
    float angle;      // about the centre, after scaling
    colour tint;      // multiplies the sprite, alpha included; zero means none
    float fade;       // from 0, solid, to 1, gone
    bool additive;    // adds light instead of covering
    struct rect part; // the part to draw, in fractions of its size; zero means all
};

static inline vec2 pose_scale(float factor)
{
    return vec(fmaxf(factor, 0.001f), fmaxf(factor, 0.001f));
}

// Returns the sprite's size in the view's units.
vec2 draw_sprite_size(const struct view *view, const char *name);

void draw_sprite(const struct view *view, const char *name, vec2 centre);
void draw_sprite_posed(const struct view *view, const char *name, vec2 centre, struct pose pose);

// Stretches a sprite over `area`, leaving no seam where two areas touch, as in a grid of tiles.
// The pose may mirror it and turn it by quarters, but not scale it.
void draw_sprite_over(const struct view *view, const char *name, struct rect area,
                      struct pose pose);

// Repeats a sprite across and down `area`, with one copy's top left corner at `origin`.
void draw_pattern(const struct view *view, const char *name, struct rect area, vec2 origin,
                  colour tint);

// Repeats a sprite in one row across the view, with one copy's top left corner at `origin`. It is
// placed to a fraction of a pixel across, so that a slow layer does not judder.
void draw_strip(const struct view *view, const char *name, vec2 origin, colour tint);

// Fills `area` with a sprite whose corners, `corner` units square, keep their size.
void draw_nine_slice(const struct view *view, const char *name, struct rect area, float corner,
                     colour tint);

void draw_rect(const struct view *view, struct rect area, colour fill);
void draw_round_rect(const struct view *view, struct rect area, float radius, colour fill);
void draw_gradient(const struct view *view, struct rect area, colour top, colour bottom);
void draw_disc(const struct view *view, vec2 centre, float radius, colour fill);

// Draws a line with round ends.
void draw_line(const struct view *view, vec2 from, vec2 to, float width, colour fill);

enum align { ALIGN_CENTRE, ALIGN_LEFT, ALIGN_RIGHT };

struct text_style {
    float size; // the height of a capital letter
    colour fill;
    colour outline; // a thick edge and a drop shadow; zero means none
    enum align align;
    float max_width; // longer text shrinks to fit; zero means no limit
};

// Draws one line of UTF-8, with `at` halfway up its capitals.
void draw_text(const struct view *view, const char *text, vec2 at, struct text_style style);

// Returns the width that `draw_text` would take.
float draw_text_width(const struct view *view, const char *text, struct text_style style);
