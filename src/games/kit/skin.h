// The house style that games and the cabinet's screens share: lettering, boards and the players'
// colours, all from the theme.
#pragma once

#include "gfx/draw.h"
#include "theme/theme.h"

// Outlined lettering in a colour of the theme, such as "kit/paper" or "kit/gold".
struct text_style skin_lettering(const struct theme *theme, const char *fill, float size);

colour skin_player_colour(const struct theme *theme, int player);

// A rounded, outlined slab with a lip below, for boards and buttons.
void skin_box(const struct view *view, const struct theme *theme, struct rect area, colour fill);

// A disc in the player's colour that bears their number.
void skin_player_badge(const struct view *view, const struct theme *theme, int player, vec2 centre,
                       float radius);

// Rounds a size or an angle to a multiple of `step`, since a sprite is prepared once for each.
static inline float quantize(float value, float step)
{
    return roundf(value / step) * step;
}
