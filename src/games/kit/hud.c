#include "games/kit/hud.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/kit/skin.h"

static const float BANNER_SIZE = 46;
static const float DROP_SECONDS = 0.6f;
static const float LEAVE_SECONDS = 0.25f;
static const float SWELL_SECONDS = 0.2f;

void hud_text(const struct stage *stage, const char *text, vec2 at, const char *fill, float size,
              float max_width)
{
    struct text_style style = skin_lettering(stage->theme, fill, size);
    style.max_width = max_width;
    draw_text(&stage->view, text, at, style);
}

void hud_box(const struct stage *stage, struct rect area, const char *fill)
{
    skin_box(&stage->view, stage->theme, area, theme_colour(stage->theme, fill));
}

void hud_tag(const struct stage *stage, const char *text, vec2 at, const char *fill, float size,
             float max_width)
{
    const float height = 2 * size;
    const struct text_style style = {
        .size = size, .fill = theme_colour(stage->theme, fill), .max_width = max_width - height};
    const float width = draw_text_width(&stage->view, text, style) + height;
    draw_round_rect(&stage->view, rect_around(at, width, height), height / 2,
                    theme_colour(stage->theme, "kit/ink"));
    draw_text(&stage->view, text, at, style);
}

vec2 hud_banner_place(const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    return rect_point(screen, 0.5f, screen.height > 1.5f * screen.width ? 0.4f : 0.285f);
}

void hud_banner(const struct stage *stage, const char *text, const char *fill, float seconds,
                float length)
{
    if (!stage->hud || seconds < 0 || seconds >= length)
        return;
    const struct rect screen = stage->view.bounds;
    vec2 at = hud_banner_place(stage);
    at.x -= screen.width * ease_in(ease_progress(seconds, length - LEAVE_SECONDS, LEAVE_SECONDS));
    at.y = lerp(screen.y - BANNER_SIZE, at.y, ease_bounce(seconds / DROP_SECONDS));
    hud_text(stage, text, at, fill, BANNER_SIZE, screen.width - 60);
}

vec2 hud_score_place(const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    return vec(rect_centre(screen).x, screen.y + (view_is_portrait(&stage->view) ? 84 : 48));
}

// As the score to beat is passed, the words leap out in a ring of stars, and then settle.
static void draw_cheer(const struct stage *stage, vec2 at)
{
    enum { STARS = 14 };
    const float seconds = stage->since_passed > 0 ? stage->since_passed : INFINITY;
    const float flown = ease_progress(seconds, 0, 1.1f);
    for (int i = 0; i < STARS && flown < 1; i++) {
        const vec2 way = vec_polar((float)i * TAU / STARS, (i % 2 ? 170 : 120) * ease_out(flown));
        draw_sprite_posed(
            &stage->view, "kit/spark", vec(at.x + way.x, at.y + way.y * 0.55f + 30 * flown * flown),
            (struct pose){.scale = pose_scale(i % 2 ? 1.4f : 2),
                          .tint = theme_colour(stage->theme, i % 2 ? "kit/mint" : "kit/gold"),
                          .fade = ease_in(flown)});
    }
    const float grown =
        ease_pop(ease_progress(seconds, 0, 0.3f)) - ease_in_out(ease_progress(seconds, 1.4f, 0.3f));
    hud_text(stage,
             theme_word(stage->theme, stage->best_is_today ? "kit/new-best-today" : "kit/new-best"),
             vec(at.x, at.y + 10 * grown), "kit/mint", 14 + quantize(14 * grown, 2),
             160 + quantize(160 * grown, 40));
}

void hud_score_to_beat(const struct stage *stage, vec2 at, int score)
{
    if (stage->best <= 0)
        return;
    if (score > stage->best || stage->since_passed > 0) {
        draw_cheer(stage, at);
        return;
    }
    const char *pattern = theme_word(stage->theme, stage->best_is_today ? "kit/today" : "kit/best");
    hud_text(stage, text_fill_number(pattern, stage->best).chars, at, "kit/gold", 14, 160);
}

void hud_score(const struct stage *stage, vec2 at, int score, float since_change)
{
    if (!stage->hud)
        return;
    // Few sizes, since text is rasterised once for each.
    const float swell = 3 * roundf(3 * (1 - ease_progress(since_change, 0, SWELL_SECONDS)));
    hud_text(stage, text_format("%d", score).chars, at, "kit/paper", 48 + swell, 220);
    hud_score_to_beat(stage, vec(at.x, at.y + 47), score);
}

void hud_title(const struct stage *stage, const char *pack)
{
    const struct view *view = &stage->view;
    const struct text logo = text_format("%s/logo", pack);
    const float height = draw_sprite_size(view, logo.chars).y;
    const vec2 rest = rect_point(view->bounds, 0.5f, view_is_portrait(view) ? 0.22f : 0.21f);
    const float y = lerp(view->bounds.y - height / 2, rest.y, ease_bounce(stage->seconds / 0.8f));
    draw_sprite(view, logo.chars, vec(rest.x, y + 4 * ease_wave(stage->seconds, 2.6f)));

    const float size = roundf(17 * ease_pop(ease_progress(stage->seconds, 0.6f, 0.3f)));
    if (size > 4)
        hud_text(stage, theme_word(stage->theme, text_format("%s/tagline", pack).chars),
                 vec(rest.x, rest.y + height / 2 + 14), "kit/paper", size, view->bounds.width - 48);
}
