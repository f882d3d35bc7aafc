// The UI style that the games and the cabinet's screens share: outlined text, boxes and the
// players' colours, all from the theme.
#pragma once

#include "gfx/draw.h"
#include "theme/theme.h"

// Outlined lettering in a colour of the theme, such as "kit/paper" or "kit/gold".
struct text_style skin_lettering(const struct theme *theme, const char *fill, float size);

colour skin_player_colour(const struct theme *theme, int player);

// A rounded, outlined box with a shaded bottom edge, for boards and buttons.
void skin_box(const struct view *view, const struct theme *theme, struct rect area, colour fill);

// A disc in the player's colour that bears their number.
void skin_player_badge(const struct view *view, const struct theme *theme, int player, vec2 centre,
                       float radius);

// Rounds a size or an angle to a multiple of `step`. A sprite is rasterised and cached once for
// each size and angle, so animations should use few of them.
static inline float quantize(float value, float step)
{
    return roundf(value / step) * step;
}
