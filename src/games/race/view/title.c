#include "base/ease.h"
#include "games/kit/hud.h"
#include "games/race/view/view.h"

static const float ROAD_WIDTH = 250, VERGE_PERIOD = 1500;
static const float TITLE_SPEED = 900, BACKDROP_SPEED = 30;

static void draw_layer(const struct view *view, const char *name, float foot, float scroll)
{
    draw_strip(view, name, vec(-scroll, foot - draw_sprite_size(view, name).y), 0);
}

static void draw_sky(const struct view *view, const struct theme *theme, float seconds)
{
    static const float DUSK = -520, HORIZON = -250;
    const struct rect all = view->bounds;
    const colour glow = theme_colour(theme, "race/sky-glow");
    const float top = fminf(all.y, DUSK - 200);
    draw_gradient(view, (struct rect){all.x, top, all.width, DUSK - top},
                  theme_colour(theme, "race/sky-top"), glow);
    draw_gradient(view, (struct rect){all.x, DUSK, all.width, HORIZON - DUSK}, glow,
                  theme_colour(theme, "race/sky-low"));
    draw_rect(view, (struct rect){all.x, HORIZON, all.width, -HORIZON},
              theme_colour(theme, "race/sky-low"));
    draw_pattern(view, "race/stars", (struct rect){all.x, top, all.width, DUSK - top}, vec(0, top),
                 colour_fade(COLOUR_WHITE, 0.7f));
    const colour sun = theme_colour(theme, "kit/cream");
    draw_disc(view, vec(all.width * 0.26f, -360), 190, colour_fade(sun, 0.3f));
    draw_disc(view, vec(all.width * 0.26f, -360), 140, sun);
    for (int i = 0; i < 4; i++) {
        const float span = all.width + 400;
        const float x = all.x + span - 200 - fmodf(span * i * 0.27f + seconds * (14 + 3 * i), span);
        draw_sprite_posed(view, "race/cloud", vec(x, -520 - 70 * (i * 3 % 4)),
                          (struct pose){.scale = pose_scale(i % 2 ? 0.6f : 0.85f),
                                        .tint = theme_colour(theme, "race/cloud")});
    }
}

static void draw_verge(const struct view *view, float scroll)
{
    static const struct {
        const char *sprite;
        vec2 at;
    } ROW[] = {
        {"race/flowers", {150, 190}},     {"race/tyres", {420, 204}},
        {"race/white-tyres", {496, 204}}, {"race/tyres", {572, 204}},
        {"race/bush", {820, 210}},        {"race/bush", {1060, 190}},
        {"race/flowers", {1300, 230}},    {"race/pond", {640, 560}},
        {"race/tree", {120, 560}},        {"race/blossom", {1130, 520}},
        {"race/tree", {1290, 600}},       {"race/bush", {330, 760}},
        {"race/flowers", {1000, 840}},    {"race/blossom", {560, 980}},
        {"race/tree", {1300, 1000}},
    };
    const struct rect all = view->bounds;
    const struct rect verge = {all.x, ROAD_WIDTH, all.width,
                               fmaxf(all.y + all.height - ROAD_WIDTH, 0)};
    draw_pattern(view, "race/meadow-ground", verge, vec(-scroll, ROAD_WIDTH), 0);
    const int copies = (int)(all.width / VERGE_PERIOD) + 3;
    const float first = all.x - VERGE_PERIOD - fmodf(scroll, VERGE_PERIOD);
    for (int i = 0; i < COUNT_OF(ROW); i++)
        for (int copy = 0; copy < copies; copy++)
            draw_sprite(view, ROW[i].sprite,
                        vec_add(ROW[i].at, vec(first + copy * VERGE_PERIOD, ROAD_WIDTH)));
}

void race_draw_roadside(const struct stage *stage, float road, float scroll)
{
    const struct theme *theme = stage->theme;
    const struct view art =
        race_art_view(&stage->view, rect_point(stage->view.bounds, 0.5f, road), 1);
    const struct rect all = art.bounds;
    draw_sky(&art, theme, stage->seconds);
    draw_layer(&art, "race/far-hills", -130, scroll * 0.03f);
    draw_layer(&art, "race/skyline", -100, scroll * 0.12f + 1000);
    draw_layer(&art, "race/crowd", -30, scroll * 0.55f);
    draw_rect(&art, (struct rect){all.x, 0, all.width, ROAD_WIDTH},
              theme_colour(theme, "race/road"));
    for (int i = (int)floorf((all.x + scroll) / 320) - 1; i * 320 - scroll < all.x + all.width; i++)
        draw_round_rect(&art, (struct rect){i * 320 - scroll, ROAD_WIDTH / 2 - 6, 130, 12}, 6,
                        theme_colour(theme, "kit/dim"));
    draw_verge(&art, scroll);
    draw_layer(&art, "race/kerb", 4, scroll);
    draw_layer(&art, "race/kerb", ROAD_WIDTH + 36, scroll);
}

void race_draw_backdrop(const struct stage *stage)
{
    race_draw_roadside(stage, 0.86f, stage->seconds * BACKDROP_SPEED);
}

static void draw_side_rover(const struct view *view, const struct theme *theme, int racer, vec2 at,
                            float seconds)
{
    const vec2 body = vec(at.x, at.y - 84 + 3 * ease_wave(seconds + racer * 0.13f, 0.4f));
    draw_line(view, vec(at.x - 130, at.y), vec(at.x + 130, at.y), 30,
              colour_fade(theme_colour(theme, "kit/ink"), 0.3f));
    for (int i = 0; i < 5; i++) {
        const float age = fmodf(seconds * 3 + i / 5.0f, 1);
        draw_disc(view, vec(at.x - 140 - 220 * age, at.y - 14 - 30 * age * (i % 3)),
                  roundf(26 * (1 - age)), colour_fade(COLOUR_WHITE, 0.8f));
    }
    draw_sprite(view, "race/flame", vec(body.x - 190 + 9 * ease_wave(seconds, 0.13f), body.y + 12));
    draw_sprite_posed(view, race_driver_sprite(racer),
                      vec(body.x - 16, body.y - 48 + 4 * ease_wave(seconds + racer, 0.55f)),
                      (struct pose){.scale = pose_scale(0.85f)});
    draw_sprite(view, "race/side-rover", body);
    draw_sprite_posed(view, "race/side-shell", body,
                      (struct pose){.tint = race_colour(theme, racer)});
    for (int side = 0; side < 2; side++)
        draw_sprite_posed(view, "race/side-wheel", vec(at.x + (side ? 92 : -82), at.y - 40),
                          (struct pose){.angle = fmodf(roundf(seconds * 60), 10) * TAU / 100});
}

void race_draw_title(const struct stage *stage)
{
    static const struct {
        int racer;
        float across, down;
    } FIELD[] = {
        {4, 0.33f, 62}, {3, -0.12f, 66}, {2, -0.56f, 70}, {1, -0.34f, 196}, {0, 0.13f, 204}};
    const struct rect screen = stage->view.bounds;
    const bool portrait = view_is_portrait(&stage->view);
    const float road = portrait ? 0.625f : 0.505f, seconds = stage->seconds;
    race_draw_roadside(stage, road, seconds * TITLE_SPEED);

    const struct view art = race_art_view(&stage->view, rect_point(screen, 0.5f, road), 1);
    for (int i = 0; i < COUNT_OF(FIELD); i++) {
        const float x = FIELD[i].across * fmaxf(art.bounds.width * 0.7f, 1000) + 90 +
                        70 * ease_wave(seconds + i * 1.7f, 5 + i);
        const float arriving = art.bounds.width * (1 - ease_out(seconds / 1.2f));
        draw_side_rover(&art, stage->theme, FIELD[i].racer, vec(x - arriving, FIELD[i].down),
                        seconds);
    }

    vec2 at = rect_point(screen, 0.5f, portrait ? 0.2f : 0.165f);
    at.x -= screen.width * (1 - ease_pop(seconds / 0.6f));
    draw_sprite_posed(&stage->view, "race/logo", vec(at.x, at.y + 3 * ease_wave(seconds, 2.4f)),
                      (struct pose){.scale = pose_scale(0.9f)});
    hud_tag(stage, theme_word(stage->theme, "race/tagline"), vec(at.x, at.y + 82), "kit/cream", 15,
            screen.width - 60);
}
