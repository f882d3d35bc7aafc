// A view maps a game's own units to pixels: it has an origin, a scale and a clip. Everything is
// drawn through one, and a split screen, a live preview and a wipe are all just views. They are
// small values, made anew each frame. Their pixels are "upright": as the player sees them, before
// the frame is turned for a rotated display.
#pragma once

#include "base/geometry.h"

// A screen's shorter side in units, whatever its pixels.
#define SCREEN_UNITS 480.0f

// Art is drawn for a 1080p screen: this many of a sprite's pixels make a screen unit.
#define SCREEN_ART_DENSITY (1080 / SCREEN_UNITS)

struct draw_list;

struct view {
    struct draw_list *list; // NULL in a view that only converts points
    struct rect bounds;     // what it shows, in its own units
    vec2 origin;            // where its (0, 0) lies, in upright pixels
    float scale;            // pixels to a unit
    float art_density;      // a sprite's pixels to a unit
    struct box clip;        // in upright pixels
};

// Returns the view of a whole display, with (0, 0) at the top left and SCREEN_UNITS to its shorter
// side.
struct view view_of_screen(struct draw_list *list, int width, int height);

// Returns a screen of its own inside `area`, as `view_of_screen` would.
struct view view_inset(const struct view *view, struct rect area);

// Returns a view of a world, zoomed in as far as still shows all of `must_see`. `slack` is the
// fraction of the spare room that goes to its left and above it: (0.5, 0.5) centres it.
struct view view_camera(const struct view *view, struct rect must_see, vec2 slack,
                        float art_density);

// Returns the same view, drawing only inside `area`.
struct view view_clip(const struct view *view, struct rect area);

// Returns a view with the same bounds, whose drawing lands `by` units away.
struct view view_shift(const struct view *view, vec2 by);

// Returns a view with the same window, looking `by` units further across its world.
struct view view_pan(const struct view *view, vec2 by);

// Converts a point from the units of one view to those of another in the same frame.
vec2 view_convert(const struct view *from, vec2 point, const struct view *to);

vec2 view_to_pixels(const struct view *view, vec2 point);

// Rounds each edge by itself, so that rectangles which touch still do.
struct box view_to_box(const struct view *view, struct rect area);

static inline bool view_is_portrait(const struct view *view)
{
    return view->bounds.height > view->bounds.width;
}
