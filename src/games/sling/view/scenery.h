// The cargo dock where Sling is played: sky, mesas, cranes and the deck.
#pragma once

#include "games/sling/rules/level.h"

// Returns a view that shows `width` units from `left`, and all of the field's height if there is
// room, with the deck near the bottom.
struct view sling_field_view(const struct view *screen, float left, float width);

// Returns a view of the whole field.
struct view sling_whole_field_view(const struct view *screen);

// Fills the view down to the deck. `pan` is how far the view has moved from its home.
void sling_draw_background(const struct view *world, const struct stage *stage, enum sling_sky sky,
                           float pan);

// The same with nothing in it, for a small picture.
void sling_draw_plain_sky(const struct view *world, const struct theme *theme, enum sling_sky sky);

// Fills the rest.
void sling_draw_deck(const struct view *world);
