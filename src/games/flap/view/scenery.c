#include "games/flap/view/scenery.h"

#include "games/flap/rules/rules.h"
#include "gfx/draw.h"

static const float HEIGHT = 480;
static const float SEEN_BEHIND = 80;
static const float SURFACE_Y = FLAP_GROUND + FLAP_BIRD_RADIUS - 1;
static const float SHAFT_WIDTH = 40, CAP_HEIGHT = 28, GIRDER_HEIGHT = 28;

struct view flap_camera(const struct view *screen, int players)
{
    const float behind = SEEN_BEHIND + (players - 1) * FLAP_BIRDS_APART;
    const struct rect must_see = {-behind, 0, behind + FLAP_SIGHT, HEIGHT};
    return view_camera(screen, must_see, vec(0.3f, 0.72f), SCREEN_ART_DENSITY);
}

void flap_scenery_draw_back(const struct view *camera, const struct flap_scene *scene)
{
    flap_sky_draw(camera, scene);
    const vec2 port = vec(-180 - scene->scroll * 0.16f, 244);
    draw_strip(camera, "flap/mountains", vec(-240 - scene->scroll * 0.05f, 262),
               flap_sky_colour(scene, "mountains"));
    draw_strip(camera, "flap/port", port, flap_sky_colour(scene, "port"));
    draw_strip(camera, "flap/port-lights", port, COLOUR_WHITE);
    draw_strip(camera, "flap/bushes", vec(-scene->scroll * 0.45f, 393),
               flap_sky_colour(scene, "bushes"));
}

void flap_scenery_draw_ground(const struct view *camera, const struct flap_scene *scene)
{
    const struct rect all = camera->bounds;
    const colour light = flap_sky_colour(scene, "ground");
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
