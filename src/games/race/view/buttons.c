#include "games/race/view/view.h"

static const float SPRITE_RADIUS = 50, ICON_SCALE = 1.4f;
static const float TRAVEL = 4.5f;
static const float RESTING_FADE = 0.3f; // so that the road shows through

void race_draw_button(const struct view *view, const struct theme *theme, struct race_button button,
                      bool held)
{
    const bool turn = button.button & (BUTTON_LEFT | BUTTON_RIGHT), go = button.button == BUTTON_A;
    const colour fill = theme_colour(theme, turn ? "race/turn" : (go ? "kit/mint" : "kit/red"));
    const float scale = button.radius / SPRITE_RADIUS, icon = scale * ICON_SCALE;
    draw_sprite_posed(view, held ? "race/pad-down" : "race/pad", button.centre,
                      (struct pose){.scale = pose_scale(scale),
                                    .tint = held ? colour_mix(fill, COLOUR_WHITE, 0.3f) : fill,
                                    .fade = held ? RESTING_FADE / 2 : RESTING_FADE});
    draw_sprite_posed(
        view, turn ? "race/turn" : (go ? "race/throttle" : "race/brake"),
        vec(button.centre.x, button.centre.y + (held ? TRAVEL : -TRAVEL) / 2),
        (struct pose){.scale = vec(button.button == BUTTON_RIGHT ? -icon : icon, icon)});
}
