#include "games/kit/hint.h"

#include "base/ease.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"

void hint_hand(const struct view *view, vec2 tip, bool pressed)
{
    static const vec2 TIP_TO_CENTRE = {17, 29};
    static const vec2 HOVER = {5, 11};
    const vec2 centre = vec_add(tip, TIP_TO_CENTRE);
    if (pressed) {
        draw_sprite(view, "kit/touch-ring", tip);
        draw_sprite(view, "kit/hand", centre);
    } else {
        draw_sprite_posed(view, "kit/hand", vec_add(centre, HOVER),
                          (struct pose){.scale = pose_scale(1.08f), .angle = 8 * DEGREE});
    }
}

void hint_button(const struct view *view, vec2 centre, bool pressed)
{
    draw_sprite(view, pressed ? "kit/button-down" : "kit/button-up", centre);
}

void hint_stick(const struct view *view, vec2 centre, vec2 direction)
{
    const vec2 pivot = vec_add(centre, vec(0, 22));
    const vec2 ball = vec_add(pivot, vec(direction.x * 26, -42 + direction.y * 15));
    draw_sprite(view, "kit/stick-base", vec_add(pivot, vec(0, 4)));
    draw_sprite_posed(view, "kit/stick-shaft", vec_lerp(pivot, ball, 0.45f),
                      (struct pose){.scale = vec(1, vec_distance(pivot, ball) / 42),
                                    .angle = vec_angle(vec_sub(ball, pivot)) + TAU / 4});
    draw_sprite(view, "kit/stick-ball", ball);
}

void hint_press(const struct view *view, enum control_style style, vec2 centre, bool pressed)
{
    if (style == STYLE_TOUCH)
        hint_hand(view, vec_add(centre, vec(-16, -30)), pressed);
    else
        hint_button(view, centre, pressed);
}

void hint_press_on_disc(const struct stage *stage, enum control_style style, vec2 centre,
                        bool pressed)
{
    draw_disc(&stage->view, centre, HINT_SIZE * 0.62f, theme_colour(stage->theme, "kit/ink"));
    draw_disc(&stage->view, centre, HINT_SIZE * 0.62f - 3, theme_colour(stage->theme, "kit/board"));
    hint_press(&stage->view, style, centre, pressed);
}

void hint_caption(const struct stage *stage, const char *text, float seconds)
{
    const float margin = 26;
    const struct view *view = &stage->view;
    struct text_style style = skin_lettering(stage->theme, "kit/paper", 22);
    style.max_width = view->bounds.width - 4 * margin;

    const float rest = view_is_portrait(view) ? view->bounds.height * 0.11f : 56;
    const vec2 at = vec(rect_centre(view->bounds).x,
                        view->bounds.y + rest - 24 * (1 - ease_pop(seconds / 0.3f)));
    const float width = draw_text_width(view, text, style) + 2 * margin;
    hud_box(stage, rect_around(vec(at.x, at.y + 4), width, 64), "kit/board");
    draw_text(view, text, at, style);
}
