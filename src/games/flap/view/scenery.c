#include "games/flap/view/scenery.h"

#include "base/ease.h"
#include "base/text.h"
#include "games/flap/rules/rules.h"
#include "gfx/draw.h"

static const float MIDDLE_Y = 170, LOW_Y = 295, HORIZON_Y = 385, BOTTOM_Y = 430;
static const float CLOUDS_REPEAT = 1500;
static const float LAUNCH_EVERY_SECONDS = 19;
static const float LAUNCH_THRUST = 7, PUFFS_APART = 6;

// Returns the colour of a part of the scenery, such as "mountains", at the scene's time of day.
static colour daylight_colour(const struct flap_scene *scene, const char *part)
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
                      daylight_colour(scene, PARTS[i]), daylight_colour(scene, PARTS[i + 1]));
}

static void draw_heavens(const struct view *camera, const struct flap_scene *scene)
{
    const struct rect all = camera->bounds;
    const colour starlight = daylight_colour(scene, "stars");
    // Drawn by day too, fully transparent, so that the raster is cached before dusk.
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
    const colour light = daylight_colour(scene, "sun");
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
    const colour smoke = daylight_colour(scene, "clouds");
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
    const colour near = daylight_colour(scene, "clouds"), air = daylight_colour(scene, "high");
    const float travel = scene->scroll + scene->seconds * 60;
    for (int i = 0; i < COUNT_OF(CLOUDS); i++) {
        const float passed = fmodf(travel * CLOUDS[i].pace, CLOUDS_REPEAT);
        const float x = fmodf(CLOUDS[i].at.x - passed + CLOUDS_REPEAT, CLOUDS_REPEAT) - 100;
        draw_sprite_posed(camera, CLOUDS[i].sprite, vec(camera->bounds.x + x, CLOUDS[i].at.y),
                          (struct pose){.tint = colour_mix(air, near, 0.2f + CLOUDS[i].pace * 10)});
    }
}

static void draw_sky(const struct view *camera, const struct flap_scene *scene)
{
    draw_air(camera, scene);
    draw_heavens(camera, scene);
    draw_launch(camera, scene);
    draw_clouds(camera, scene);
}

static const float HEIGHT = 480;
enum { FEW_PLAYERS = 4 };

static const float SEEN_BEHIND = 80, CARDS_DEPTH = 72;
static const float SURFACE_Y = FLAP_GROUND + FLAP_BIRD_RADIUS - 1;
static const float SHAFT_WIDTH = 40, CAP_HEIGHT = 28, GIRDER_HEIGHT = 28;

struct view flap_camera(const struct view *screen, int players)
{
    const float behind = SEEN_BEHIND + (players - 1) * FLAP_BIRDS_APART;
    // A long row of score cards would hide the top of a high gap, so it goes above the ceiling.
    const float above = players > FEW_PLAYERS ? CARDS_DEPTH : 0;
    const struct rect must_see = {-behind, -above, behind + FLAP_SIGHT, HEIGHT + above};
    return view_camera(screen, must_see, vec(0.3f, 0.72f), SCREEN_ART_DENSITY);
}

void flap_scenery_draw_back(const struct view *camera, const struct flap_scene *scene)
{
    draw_sky(camera, scene);
    const vec2 port = vec(-180 - scene->scroll * 0.16f, 244);
    draw_strip(camera, "flap/mountains", vec(-240 - scene->scroll * 0.05f, 262),
               daylight_colour(scene, "mountains"));
    draw_strip(camera, "flap/port", port, daylight_colour(scene, "port"));
    draw_strip(camera, "flap/port-lights", port, COLOUR_WHITE);
    draw_strip(camera, "flap/bushes", vec(-scene->scroll * 0.45f, 393),
               daylight_colour(scene, "bushes"));
}

void flap_scenery_draw_ground(const struct view *camera, const struct flap_scene *scene)
{
    const struct rect all = camera->bounds;
    const colour light = daylight_colour(scene, "ground");
    const float below = all.y + all.height - HEIGHT;
    if (below > 0)
        draw_pattern(camera, "flap/underground", (struct rect){all.x, HEIGHT, all.width, below},
                     vec(-scene->scroll, HEIGHT), light);
    draw_strip(camera, "flap/ground", vec(-scene->scroll, SURFACE_Y), light);
}

void flap_scenery_draw_ceiling(const struct view *camera, const struct flap_scene *scene)
{
    draw_strip(camera, "flap/girder", vec(-scene->scroll, -GIRDER_HEIGHT), COLOUR_WHITE);
}

void flap_scenery_draw_tower(const struct view *world, const struct theme *theme,
                             const struct flap_tower *tower, int number, bool passed)
{
    const char *shaft = (number + 1) % FLAP_CHIME_EVERY ? "flap/tower" : "flap/tower-fifth";
    const colour light = theme_colour(theme, passed ? "flap/lamp-passed" : "flap/lamp-ahead");
    for (int side = -1; side <= 1; side += 2) {
        const float edge = tower->centre + side * (tower->half_gap + FLAP_BIRD_RADIUS);
        const float neck = edge + side * CAP_HEIGHT / 2, end = side < 0 ? -1 : SURFACE_Y + 1;
        const struct rect area = {tower->x - SHAFT_WIDTH / 2, fminf(neck, end), SHAFT_WIDTH,
                                  fabsf(end - neck)};
        draw_pattern(world, shaft, area, vec(area.x, side < 0 ? neck - 12 : neck + 6),
                     COLOUR_WHITE);
        if (side > 0)
            draw_sprite(world, "flap/foot", vec(tower->x, SURFACE_Y - 6));
        draw_sprite_posed(world, "flap/cap", vec(tower->x, neck),
                          (struct pose){.scale = vec(1, side)});
        draw_sprite_posed(world, "flap/lamps", vec(tower->x, edge + side * 20.4f),
                          (struct pose){.tint = light});
    }
}
