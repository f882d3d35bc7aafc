// Draws Sling's scenery: the sky, the distant cargo dock, and the deck that everything stands on.
#pragma once

#include "games/sling/rules/level.h"

// Returns a view that shows `width` units from `left`, and all of the field's height if there is
// room, with the deck near the bottom.
struct view sling_field_view(const struct view *screen, float left, float width);

// Draws all that is above and behind the deck. `pan` is the camera's offset, for parallax.
void sling_draw_background(const struct view *world, const struct stage *stage, enum sling_sky sky,
                           float pan);

// Draws only the sky's gradient, for a small picture.
void sling_draw_plain_sky(const struct view *world, const struct theme *theme, enum sling_sky sky);

// Draws the deck and what is below it.
void sling_draw_deck(const struct view *world);
