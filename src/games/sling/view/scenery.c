#include "games/sling/view/scenery.h"

#include "base/rng.h"
#include "base/text.h"
#include "gfx/draw.h"

enum { STREAM = 0x57a2, STAR_COUNT = 44 };

static const float PORTRAIT_DECK_DEPTH = 131; // in screen units: room for advice and the gauge
static const float SKY_BEND = -420, SKY_TOP = -1100;
static const float SKY_PERIOD = 2900; // wider than any view, so nothing in the sky shows twice

struct sling_backdrop {
    const struct view *world;
    const struct theme *theme;
    enum sling_sky sky;
    float pan, seconds;
};

struct view sling_field_view(const struct view *screen, float left, float width)
{
    const struct rect field = SLING_FIELD;
    const float height = field.height * width / field.width;
    const struct rect must_see = {left, field.y + field.height - height, width, height};
    const struct view world = view_camera(screen, must_see, vec(0.5f, 0.85f), 1);
    if (!view_is_portrait(screen))
        return world;
    const float bottom = PORTRAIT_DECK_DEPTH * screen->scale / world.scale;
    return view_pan(&world, vec(0, bottom - rect_point(world.bounds, 0, 1).y));
}

static colour shade(const struct sling_backdrop *backdrop, const char *part)
{
    return theme_colour(backdrop->theme,
                        text_format("sling/%s-%s", sling_sky_name(backdrop->sky), part).chars);
}

// Places something that hangs in the sky, which wraps around out of sight.
static vec2 in_sky(const struct sling_backdrop *backdrop, vec2 home, float drift)
{
    const float middle = rect_centre(backdrop->world->bounds).x;
    const float x = home.x + backdrop->pan * 0.92f + drift * backdrop->seconds;
    return vec(middle + remainderf(x - middle, SKY_PERIOD), home.y);
}

static void draw_stars(const struct sling_backdrop *backdrop)
{
    const colour light = shade(backdrop, "stars");
    const float top = fminf(backdrop->world->bounds.y, SKY_TOP);
    struct rng rng = rng_seeded(0, STREAM);
    for (int i = 0; i < STAR_COUNT; i++) {
        const float x = rng_float(&rng, 0, SKY_PERIOD), height = rng_float(&rng, 0.1f, 1);
        const vec2 at = in_sky(backdrop, vec(x, lerp(SKY_BEND, top, height)), 0);
        const colour fill = colour_fade(light, 0.3f + 0.7f * height);
        if (i % 6 == 0)
            draw_sprite_posed(backdrop->world, "sling/twinkle", at, (struct pose){.tint = fill});
        else
            draw_disc(backdrop->world, at, 2 + i % 2, fill);
    }
}

void sling_draw_plain_sky(const struct view *world, const struct theme *theme, enum sling_sky sky)
{
    const struct sling_backdrop backdrop = {.theme = theme, .sky = sky};
    const struct rect all = rect_grow(world->bounds, 4);
    const colour high = shade(&backdrop, "high"), middle = shade(&backdrop, "middle");
    if (all.y < SKY_TOP)
        draw_rect(world, (struct rect){all.x, all.y, all.width, SKY_TOP - all.y}, high);
    draw_gradient(world, (struct rect){all.x, SKY_TOP, all.width, SKY_BEND - SKY_TOP}, high,
                  middle);
    draw_gradient(world, (struct rect){all.x, SKY_BEND, all.width, -SKY_BEND}, middle,
                  shade(&backdrop, "low"));
}

static void draw_sky(const struct sling_backdrop *backdrop)
{
    static const struct {
        vec2 home;
        float drift, scale;
    } CLOUDS[] = {{{-120, -620}, 7, 1},     {{640, -500}, 4, 0.6f}, {{1420, -560}, 9, 0.8f},
                  {{2050, -720}, 6, 1},     {{250, -1090}, 8, 1},   {{1250, -1600}, 5, 0.8f},
                  {{1900, -1080}, 5, 0.6f}, {{100, -2100}, 6, 0.8f}};
    const struct view *world = backdrop->world;
    sling_draw_plain_sky(world, backdrop->theme, backdrop->sky);
    if (backdrop->sky != SKY_DAY)
        draw_stars(backdrop);
    draw_sprite_posed(world, "sling/planet", in_sky(backdrop, vec(330, -470), 0),
                      (struct pose){.tint = shade(backdrop, "planet")});
    for (int i = 0; i < COUNT_OF(CLOUDS); i++)
        draw_sprite_posed(
            world, "sling/cloud", in_sky(backdrop, CLOUDS[i].home, CLOUDS[i].drift),
            (struct pose){.scale = pose_scale(CLOUDS[i].scale), .tint = shade(backdrop, "cloud")});
}

void sling_draw_background(const struct view *world, const struct stage *stage, enum sling_sky sky,
                           float pan)
{
    static const struct {
        const char *name;
        float lag; // the share of a pan by which it comes along
    } LAYERS[] = {{"mesas", 0.8f}, {"docks", 0.55f}, {"scrap", 0.25f}};
    const struct sling_backdrop backdrop = {world, stage->theme, sky, pan, stage->seconds};
    draw_sky(&backdrop);
    for (int i = 0; i < COUNT_OF(LAYERS); i++) {
        const struct text sprite = text_format("sling/%s", LAYERS[i].name);
        const float height = draw_sprite_size(world, sprite.chars).y;
        const struct rect band = {world->bounds.x - 4, 4 - height, world->bounds.width + 8, height};
        // Pans are brief, so this does without the costlier sub-pixel placement of `draw_strip`.
        draw_pattern(world, sprite.chars, band, vec(-640 + pan * LAYERS[i].lag, band.y),
                     shade(&backdrop, LAYERS[i].name));
    }
}

void sling_draw_deck(const struct view *world)
{
    const struct rect all = rect_grow(world->bounds, 4);
    const float top = -3, cellar = top + draw_sprite_size(world, "sling/ground").y - 4;
    draw_pattern(world, "sling/cellar",
                 (struct rect){all.x, cellar, all.width, fmaxf(all.y + all.height - cellar, 0)},
                 vec(0, cellar), COLOUR_WHITE);
    draw_pattern(world, "sling/ground", (struct rect){all.x, top, all.width, cellar + 4 - top},
                 vec(0, top), COLOUR_WHITE);
}
