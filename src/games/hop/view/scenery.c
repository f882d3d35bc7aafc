#include "games/hop/view/scenery.h"

#include "base/ease.h"
#include "games/hop/rules/rules.h"
#include "gfx/draw.h"

static const float HEIGHT = 16 * HOP_TILE;
static const float SEEN_BEHIND = 28;
static const float HIGH_Y = -190, HORIZON_Y = -90, RAIL_Y = -62;
static const float COMET_EVERY_SECONDS = 7;
static const float TRAIN_REPEAT = 1400;

struct view hop_camera(const struct stage *stage, int players)
{
    const float behind = SEEN_BEHIND + (players - 1) * HOP_GOPHERS_APART;
    const float ahead = HOP_GOPHER_SIZE + (stage->preview ? HOP_SIGHT / 2 : HOP_SIGHT);
    const struct rect must_see = {-behind, -HEIGHT, behind + ahead, HEIGHT};
    return view_camera(&stage->view, must_see, vec(0.25f, 0.6f), HOP_ART_DENSITY);
}

static void draw_sky(const struct view *camera, const struct hop_scene *scene)
{
    const struct rect all = camera->bounds;
    const colour high = theme_colour(scene->theme, "hop/high");
    const struct rect upper = {all.x, all.y, all.width, HIGH_Y - all.y};
    draw_gradient(camera, upper, theme_colour(scene->theme, "hop/zenith"), high);
    draw_gradient(camera, (struct rect){all.x, HIGH_Y, all.width, HORIZON_Y - HIGH_Y}, high,
                  theme_colour(scene->theme, "hop/horizon"));
    draw_pattern(camera, "kit/stars", (struct rect){all.x, all.y, all.width, -140 - all.y},
                 vec(0, 0), COLOUR_WHITE);

    const float comet = fmodf(scene->seconds + 3, COMET_EVERY_SECONDS) / 1.2f;
    if (comet < 1)
        draw_sprite_posed(camera, "hop/comet",
                          vec_add(rect_point(upper, 0.7f, 0.2f), vec(-170 * comet, 50 * comet)),
                          (struct pose){.fade = 1 - ease_wave(comet, 2)});
    draw_sprite(camera, "kit/planet", vec(all.x + all.width * 0.16f, -176 - upper.height * 0.2f));
    draw_sprite(camera, "hop/earth", vec(all.x + all.width * 0.82f, -182));
}

void hop_scenery_draw(const struct view *camera, const struct hop_scene *scene)
{
    draw_sky(camera, scene);
    draw_strip(camera, "hop/ridges", vec(-60 - scene->scroll * 0.06f, -150), COLOUR_WHITE);
    draw_strip(camera, "hop/base", vec(-10 - scene->scroll * 0.16f, -146), COLOUR_WHITE);

    const float rail = scene->scroll * 0.34f;
    const float train =
        fmodf(scene->seconds * 130 - fmodf(rail, TRAIN_REPEAT) + TRAIN_REPEAT, TRAIN_REPEAT);
    draw_sprite(camera, "hop/train", vec(camera->bounds.x - 60 + train, RAIL_Y - 7));
    draw_strip(camera, "hop/rail", vec(-rail, RAIL_Y), COLOUR_WHITE);
}

void hop_scenery_draw_station(const struct view *camera)
{
    const struct rect all = camera->bounds;
    if (all.y < 2 * HIGH_Y)
        draw_sprite(camera, "hop/station",
                    vec(all.x + all.width * 0.4f, lerp(all.y, HIGH_Y, 0.58f)));
}
