#include "games/kit/hud.h"
#include "games/kit/skin.h"
#include "games/race/view/view.h"

enum { MINIMAP_STROKES = 80 };

// The track's shape, fitted into an area of a view.
struct minimap {
    vec2 points[MINIMAP_STROKES];
    vec2 from, to; // the middle of the shape, and of the area
    float scale;
};

static vec2 minimap_point(const struct minimap *minimap, vec2 at)
{
    return vec_add(minimap->to, vec_scale(vec_sub(at, minimap->from), minimap->scale));
}

static void minimap_init(struct minimap *minimap, const struct racing_line *line, struct rect area)
{
    for (int i = 0; i < MINIMAP_STROKES; i++)
        minimap->points[i] = line_waypoint(line, line->length * i / MINIMAP_STROKES)->at;
    const struct rect shape =
        rect_grow(polygon_bounds((struct polygon){minimap->points, MINIMAP_STROKES}), 1);
    minimap->from = rect_centre(shape);
    minimap->to = rect_centre(area);
    minimap->scale = fminf(area.width / shape.width, area.height / shape.height);
    for (int i = 0; i < MINIMAP_STROKES; i++)
        minimap->points[i] = minimap_point(minimap, minimap->points[i]);
}

static void draw_minimap(const struct minimap *minimap, const struct stage *stage, float width)
{
    const colour ink = theme_colour(stage->theme, "kit/ink");
    const colour fills[] = {ink, theme_colour(stage->theme, "kit/paper")};
    for (int pass = 0; pass < COUNT_OF(fills); pass++)
        for (int i = 0; i < MINIMAP_STROKES; i++)
            draw_line(&stage->view, minimap->points[i], minimap->points[(i + 1) % MINIMAP_STROKES],
                      pass ? width / 2 : width, fills[pass]);
    const vec2 along = vec_unit(vec_sub(minimap->points[1], minimap->points[0]));
    const vec2 across = vec_scale(vec(-along.y, along.x), width * 0.6f);
    const vec2 from = vec_sub(minimap->points[0], across), to = vec_add(minimap->points[0], across);
    draw_line(&stage->view, from, to, width * 0.7f, ink);
    draw_line(&stage->view, from, to, width * 0.3f, theme_colour(stage->theme, "kit/red"));
}

void race_draw_minimap(const struct race *race, const struct stage *stage, struct rect area,
                       int player)
{
    struct minimap minimap;
    minimap_init(&minimap, &race->track->line, rect_shift(rect_grow(area, -16), vec(0, -3)));
    hud_box(stage, area, "kit/board");
    draw_minimap(&minimap, stage, 9);
    for (int i = RACERS - 1; i >= 0; i--) {
        const int racer = i < race->setup.players ? (i + player) % race->setup.players : i;
        const vec2 at = minimap_point(&minimap, race->racers[racer].rover.motion.at);
        if (racer < race->setup.players) {
            skin_player_badge(&stage->view, stage->theme, race_driver(stage, racer), at, 8);
        } else {
            draw_disc(&stage->view, at, 5, theme_colour(stage->theme, "kit/ink"));
            draw_disc(&stage->view, at, 3.3f, race_colour(stage->theme, race_driver(stage, racer)));
        }
    }
}

void race_draw_card(const struct track *track, const struct record *lap, const struct stage *stage)
{
    const struct view *view = &stage->view;
    const struct rect card = view->bounds;
    const struct view ground = race_art_view(view, vec(0, 0), 1.5f);
    draw_pattern(&ground, track->ground.sprite, ground.bounds, vec(0, 0), 0);
    if (track->emblem) {
        const vec2 size = draw_sprite_size(view, track->emblem);
        const float scale = 230 / fmaxf(size.x, size.y);
        const vec2 corner = rect_point(card, 1, 1);
        draw_sprite_posed(
            view, track->emblem,
            vec(corner.x - size.x * scale / 2 - 8, corner.y - size.y * scale / 2 - 106),
            (struct pose){.scale = pose_scale(scale)});
    }
    struct minimap minimap;
    const float beside = view_is_portrait(view) ? 60 : 190;
    minimap_init(
        &minimap, &track->line,
        (struct rect){card.x + 50, card.y + 46, card.width - 100 - beside, card.height - 190});
    draw_minimap(&minimap, stage, 36);

    const struct rect strip = {card.x, card.y + card.height - 100, card.width, 100};
    draw_rect(view, strip, theme_colour(stage->theme, "kit/ink"));
    const char *pattern = theme_word(stage->theme, lap ? "race/lap-record" : "race/no-record");
    const struct text_style style = {
        .size = 52,
        .fill = theme_colour(stage->theme, lap ? "kit/gold" : "kit/dim"),
        .max_width = card.width - 60,
    };
    draw_text(view, text_fill(pattern, race_time_text(lap ? lap->value : 0).chars, NULL).chars,
              rect_centre(strip), style);
}
