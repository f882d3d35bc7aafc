#include "games/flap/view/sky.h"

#include "base/ease.h"
#include "base/text.h"
#include "gfx/draw.h"

static const float MIDDLE_Y = 170, LOW_Y = 295, HORIZON_Y = 385, BOTTOM_Y = 430;
static const float CLOUDS_REPEAT = 1500;
static const float LAUNCH_EVERY_SECONDS = 19;
static const float LAUNCH_THRUST = 7, PUFFS_APART = 6;

colour flap_sky_colour(const struct flap_scene *scene, const char *part)
{
    static const char *const TIMES[] = {"dawn", "noon", "dusk", "night"};
    const int from = MIN((int)scene->day, FLAP_DUSK);
    return colour_mix(
        theme_colour(scene->theme, text_format("flap/%s-%s", TIMES[from], part).chars),
        theme_colour(scene->theme, text_format("flap/%s-%s", TIMES[from + 1], part).chars),
        ease_in_out(ease_progress(scene->day, from + 0.25f, 0.6f)));
}

static void draw_air(const struct view *camera, const struct flap_scene *scene)
{
    const struct rect all = camera->bounds;
    const float edges[] = {all.y, MIDDLE_Y, LOW_Y, HORIZON_Y, BOTTOM_Y};
    static const char *const PARTS[] = {"zenith", "high", "low", "horizon", "horizon"};
    for (int i = 0; i + 1 < COUNT_OF(edges); i++)
        draw_gradient(camera, (struct rect){all.x, edges[i], all.width, edges[i + 1] - edges[i]},
                      flap_sky_colour(scene, PARTS[i]), flap_sky_colour(scene, PARTS[i + 1]));
}

static void draw_heavens(const struct view *camera, const struct flap_scene *scene)
{
    const struct rect all = camera->bounds;
    const colour starlight = flap_sky_colour(scene, "stars");
    // By day too, unseen, so that they are ready at dusk.
    draw_pattern(camera, "kit/stars", (struct rect){all.x, all.y, all.width, 240 - all.y},
                 vec(0, 0), starlight ? starlight : colour_fade(COLOUR_WHITE, 0));
    if (starlight >> 24) {
        draw_sprite_posed(camera, "flap/moon", vec(all.x + all.width * 0.17f, 104),
                          (struct pose){.tint = starlight});
        draw_sprite_posed(camera, "kit/planet", vec(all.x + all.width * 0.84f, 76 + all.y),
                          (struct pose){.tint = starlight});
    }

    // The sun is up at noon, as low at dusk as at dawn, and gone by night.
    const float from_noon = scene->day - FLAP_NOON;
    const vec2 sun =
        vec(all.x + all.width * (0.66f - 0.08f * from_noon), 120 + 200 * from_noon * from_noon);
    const float radius = roundf(lerp(36, 60, fminf(fabsf(from_noon), 1)));
    const colour light = flap_sky_colour(scene, "sun");
    if (sun.y - 2 * radius < BOTTOM_Y) {
        draw_disc(camera, sun, radius * 1.4f, colour_fade(light, 0.3f));
        draw_disc(camera, sun, radius, light);
    }
}

// Now and then a shuttle leaves from behind the mountains.
static void draw_launch(const struct view *camera, const struct flap_scene *scene)
{
    const float seconds = fmodf(scene->seconds + 2, LAUNCH_EVERY_SECONDS);
    const float x = rect_point(camera->bounds, 0.88f, 0).x - seconds * 7;
    const colour smoke = flap_sky_colour(scene, "clouds");
    const float altitude = LAUNCH_THRUST * seconds * seconds;
    for (int puff = 0; puff * PUFFS_APART < fminf(altitude, HORIZON_Y - camera->bounds.y + 40);
         puff++) {
        const float age = seconds - sqrtf(puff * PUFFS_APART / LAUNCH_THRUST);
        const float size = ease_out(0.15f + age) * (1 - ease_in_out(age / 2));
        const vec2 at = vec(x + ease_wave(puff, 3.7f) * age, HORIZON_Y + 18 - puff * PUFFS_APART);
        if (size > 0.1f)
            draw_disc(camera, at, roundf(size * 14) / 2, smoke);
    }
    draw_sprite(camera, "flap/shuttle", vec(x, HORIZON_Y - altitude));
}

static void draw_clouds(const struct view *camera, const struct flap_scene *scene)
{
    static const struct {
        const char *sprite;
        vec2 at;
        float pace;
    } CLOUDS[] = {
        {"flap/cloud-3", {620, 140}, 0.03f},  {"flap/cloud-3", {1240, 190}, 0.03f},
        {"flap/cloud-3", {90, 176}, 0.03f},   {"flap/cloud-2", {520, 214}, 0.05f},
        {"flap/cloud-2", {1080, 150}, 0.05f}, {"flap/cloud-2", {1380, 246}, 0.05f},
        {"flap/cloud-1", {210, 240}, 0.08f},  {"flap/cloud-1", {830, 256}, 0.08f},
        {"flap/cloud-2", {330, -70}, 0.05f},  {"flap/cloud-3", {900, -60}, 0.03f},
    };
    const colour near = flap_sky_colour(scene, "clouds"), air = flap_sky_colour(scene, "high");
    const float travel = scene->scroll + scene->seconds * 60;
    for (int i = 0; i < COUNT_OF(CLOUDS); i++) {
        const float passed = fmodf(travel * CLOUDS[i].pace, CLOUDS_REPEAT);
        const float x = fmodf(CLOUDS[i].at.x - passed + CLOUDS_REPEAT, CLOUDS_REPEAT) - 100;
        draw_sprite_posed(camera, CLOUDS[i].sprite, vec(camera->bounds.x + x, CLOUDS[i].at.y),
                          (struct pose){.tint = colour_mix(air, near, 0.2f + CLOUDS[i].pace * 10)});
    }
}

void flap_sky_draw(const struct view *camera, const struct flap_scene *scene)
{
    draw_air(camera, scene);
    draw_heavens(camera, scene);
    draw_launch(camera, scene);
    draw_clouds(camera, scene);
}
