#include "games/kit/skin.h"

#include "base/text.h"

static const float OUTLINE = 3;

struct text_style skin_lettering(const struct theme *theme, const char *fill, float size)
{
    return (struct text_style){
        .size = size,
        .fill = theme_colour(theme, fill),
        .outline = theme_colour(theme, "kit/ink"),
    };
}

colour skin_player_colour(const struct theme *theme, int player)
{
    return theme_colour(theme, text_format("kit/player-%d", player + 1).chars);
}

void skin_box(const struct view *view, const struct theme *theme, struct rect area, colour fill)
{
    const colour ink = theme_colour(theme, "kit/ink");
    const float radius = fminf(16, fminf(area.width, area.height) * 0.3f);
    const float lip = fminf(7, area.height * 0.12f);
    draw_round_rect(view, area, radius, ink);
    struct rect face = rect_grow(area, -OUTLINE);
    draw_round_rect(view, face, radius - OUTLINE, colour_mix(fill, ink, 0.28f));
    face.height -= lip;
    draw_round_rect(view, face, radius - OUTLINE, fill);
}

void skin_player_badge(const struct view *view, const struct theme *theme, int player, vec2 centre,
                       float radius)
{
    const colour ink = theme_colour(theme, "kit/ink");
    draw_disc(view, centre, radius, ink);
    draw_disc(view, centre, radius * 0.8f, skin_player_colour(theme, player));
    draw_text(view, text_format("%d", player + 1).chars, centre,
              (struct text_style){.size = radius * 0.95f, .fill = ink});
}
