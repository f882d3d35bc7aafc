#include "games/race/view/view.h"

#include "base/ease.h"
#include "games/kit/skin.h"
#include "games/race/ghost.h"

enum { MARK_ANGLES = 24, FLAME_ANGLES = 32, POP_SIZES = 6 };

static const float VIEW_SIDE = 1040;        // how much track fits across a pane's shorter side
static const float QUARTER_VIEW_SIDE = 880; // less in a quarter of the screen, or rovers are tiny
static const float MARK_OPACITY = 0.3f;
static const float ROVER_REACH = 200; // of all that is drawn about a rover

// Props this far out of view are drawn too, so that the renderer has them ready in time.
static const float FORESIGHT = 200;

struct race_scene {
    const struct race *race;
    const struct stage *pane;
    const struct theme *theme;
    struct view view;
    float blend, seconds;
};

// The scale makes a ground tile a whole number of pixels and the camera moves by whole pixels, so
// that each piece of the track is rasterised at one size only. Where the zoom changes by under
// 3%, that number is a multiple of the compositor's 8-pixel blocks, so seams need no blending.
static struct view camera_view(const struct view *pane, const struct race *race, vec2 at)
{
    const float fits = race->setup.players > 2 ? QUARTER_VIEW_SIDE : VIEW_SIDE;
    const float tile = race->track->ground.size.x;
    const float pixels = pane->scale * SCREEN_UNITS / fits * tile, step = pixels > 136 ? 8 : 1;
    const float scale = fmaxf(roundf(pixels / step), 1) * step / tile;
    const float side = pane->scale * SCREEN_UNITS / scale;
    struct view view = view_camera(pane, rect_around(at, side, side), vec(0.5f, 0.5f), 1);
    view.origin = vec(roundf(view.origin.x), roundf(view.origin.y));
    view.scale = scale;
    return view;
}

static void draw_prop(const struct view *view, const struct prop *prop)
{
    if (prop->in_cell) {
        const vec2 mirror = vec(copysignf(1, prop->size.x), copysignf(1, prop->size.y));
        draw_sprite_over(view, prop->sprite, prop->bounds,
                         (struct pose){.scale = mirror, .angle = prop->angle, .part = prop->part});
        return;
    }
    const vec2 whole = draw_sprite_size(view, prop->sprite);
    const vec2 natural =
        prop->part.width > 0 ? vec(whole.x * prop->part.width, whole.y * prop->part.height) : whole;
    const vec2 scale = vec(prop->size.x / natural.x, prop->size.y / natural.y);
    draw_sprite_posed(view, prop->sprite, prop->centre,
                      (struct pose){.scale = scale, .angle = prop->angle, .part = prop->part});
}

static void draw_finish_line(const struct race_scene *scene)
{
    static const float KERBS = 2 * 28;
    const struct waypoint *waypoint = &scene->race->track->line.waypoints[0];
    const float span = waypoint->left + waypoint->right - KERBS;
    const vec2 scale = vec(1, span / draw_sprite_size(&scene->view, "race/finish").y);
    draw_sprite_posed(&scene->view, "race/finish", waypoint_middle(waypoint),
                      (struct pose){.scale = scale, .angle = vec_angle(waypoint->along)});
}

static void draw_marks(const struct race_scene *scene, const struct race_effects *effects)
{
    const struct rect seen = rect_grow(scene->view.bounds, ROVER_WIDTH);
    const colour ink = theme_colour(scene->theme, "kit/ink");
    for (const struct tyre_mark *mark = effects->marks; mark < effects->marks + RACE_MARKS_MAX;
         mark++) {
        const float life = 1 - (float)(scene->race->clock - mark->tick) / RACE_MARK_TICKS;
        if (mark->tick && life > 0 && rect_contains(seen, mark->at))
            draw_sprite_posed(
                &scene->view, "race/tread", mark->at,
                (struct pose){.angle = race_stepped_angle(mark->angle, MARK_ANGLES, 2),
                              .tint = ink,
                              .fade = 1 - MARK_OPACITY * fminf(3 * life, 1)});
    }
}

static float pop(float t)
{
    return roundf(ease_pop(t) * POP_SIZES) / POP_SIZES;
}

static void draw_items(const struct race_scene *scene)
{
    static const char *const SPRITES[POWER_COUNT] = {"race/boost", "race/shield", "race/oil"};
    const struct race *race = scene->race;
    const colour shadow = colour_fade(theme_colour(scene->theme, "kit/ink"), 0.3f);
    for (const struct slick *slick = race->slicks; slick < race->slicks + RACE_SLICKS_MAX;
         slick++) {
        const float grown = pop((RACE_SLICK_TICKS - slick->ticks_left) / 12.0f);
        if (slick->ticks_left > 0)
            draw_sprite_posed(&scene->view, "race/slick", slick->at,
                              (struct pose){.scale = pose_scale(grown),
                                            .fade = 1 - ease_progress(slick->ticks_left, 0, 30)});
    }
    for (int i = 0; i < race->track->pickup_count; i++) {
        const struct pickup *pickup = &race->track->pickups[i];
        const float grown = pop(1 - race->pickup_waits[i] / 15.0f);
        const float lift = 12 + 6 * ease_wave(scene->seconds + i * 0.3f, 1.1f);
        draw_line(&scene->view, vec_add(pickup->at, vec(-16, 30)), vec_add(pickup->at, vec(20, 30)),
                  24, colour_fade(shadow, fminf(grown, 1)));
        draw_sprite_posed(&scene->view, SPRITES[pickup->power], vec_sub(pickup->at, vec(0, lift)),
                          (struct pose){.scale = pose_scale(grown)});
    }
}

static struct motion motion_of(const struct race_scene *scene, int index)
{
    const struct racer *racer = &scene->race->racers[index];
    return rover_blend(racer->before, racer->rover.motion, scene->blend);
}

static void draw_racer(const struct race_scene *scene, int index)
{
    const struct racer *racer = &scene->race->racers[index];
    const struct motion motion = motion_of(scene, index);
    if (!rect_contains(rect_grow(scene->view.bounds, ROVER_REACH), motion.at))
        return;
    const bool revving = scene->race->phase == RACE_COUNTDOWN && racer->controls.throttle;
    if (racer->rover.boost_ticks > 0 || revving) {
        const float reach = (revving ? 52 : 92) + 8 * ease_wave(scene->seconds, 0.11f);
        draw_sprite_posed(
            &scene->view, "race/flame", vec_sub(motion.at, vec_polar(motion.angle, reach)),
            (struct pose){.angle = race_stepped_angle(motion.angle, FLAME_ANGLES, 1)});
    }

    if (racer->rover.shield_ticks > 0)
        draw_sprite_posed(
            &scene->view, "race/bubble", motion.at,
            (struct pose){.fade = 1 - ease_progress(racer->rover.shield_ticks, 0, 45)});
    race_draw_rover(&scene->view, scene->theme, race_driver(scene->pane, index), motion);
}

static void draw_ghost(const struct race_scene *scene, const struct record *lap, int player)
{
    const struct race *race = scene->race;
    const struct racer *racer = &race->racers[player];
    struct motion motion;
    if (lap && racer->lap_start_tick && !racer->finish_tick &&
        ghost_motion(lap, race->track, race->clock - racer->lap_start_tick - 1 + scene->blend,
                     &motion))
        race_draw_ghost(&scene->view, scene->theme, motion);
}

// Drawn over the scenery, so that a player can always find their rover.
static void draw_marker(const struct race_scene *scene, int player)
{
    const int driver = race_driver(scene->pane, player);
    const bool waiting = scene->race->phase == RACE_COUNTDOWN;
    const float bob = waiting ? 14 * fabsf(ease_wave(scene->seconds, 1)) : 0;
    const vec2 at = vec_sub(motion_of(scene, player).at, vec(0, 74 + bob));
    draw_sprite_posed(
        &scene->view, "race/marker", at,
        (struct pose){.scale = pose_scale(0.7f), .tint = skin_player_colour(scene->theme, driver)});
    skin_player_badge(&scene->view, scene->theme, driver, vec(at.x, at.y - 26), 26);
}

// Draws the track and the rovers, as one player sees them.
static void draw_world(const struct race_state *state, const struct stage *pane, int player)
{
    const struct race *race = &state->race;
    const struct track *track = race->track;
    const struct race_camera *camera = &state->effects.cameras[player];
    const struct race_scene scene = {
        .race = race,
        .pane = pane,
        .theme = pane->theme,
        .view = camera_view(&pane->view, race, vec_lerp(camera->before, camera->at, pane->blend)),
        .blend = pane->blend,
        .seconds = (race->phase_ticks + pane->blend) * TICK_SECONDS,
    };
    const struct view *view = &scene.view;
    const struct rect seen = rect_grow(view->bounds, 4);
    draw_pattern(view, track->ground.sprite, seen, rect_point(track->ground.bounds, 0, 0), 0);

    int found[PROPS_IN_VIEW_MAX], next = 0;
    const int count = props_near(&track->props, seen, FORESIGHT, found);
    for (; next < count && track->props.items[found[next]].layer < PROP_SCENERY; next++)
        draw_prop(view, &track->props.items[found[next]]);
    draw_finish_line(&scene);
    draw_marks(&scene, &state->effects);
    draw_items(&scene);
    particles_draw(&state->effects.dust, view, pane->blend);
    draw_ghost(&scene, ghost_find(pane->records, state->level, race->setup.difficulty), player);
    for (int i = RACERS - 1; i >= 0; i--)
        draw_racer(&scene, i);
    for (; next < count; next++)
        draw_prop(view, &track->props.items[found[next]]);
    particles_draw(&state->effects.sparks, view, pane->blend);
    for (int i = 0; i < race->setup.players; i++)
        draw_marker(&scene, i);
}

enum { WIPE_TICKS = TICKS_FROM_MS(450) };

static const float DIVIDER = 6;
static const float PREVIEW_CROP = 70;

// Three players leave a quarter of the screen, which shows the whole track.
static void draw_spare_pane(const struct race *race, const struct stage *stage)
{
    struct stage pane = *stage;
    pane.view = race_pane(&stage->view, 3, 4);
    draw_rect(&pane.view, pane.view.bounds, theme_colour(stage->theme, "kit/row"));
    const struct rect map = {0, 0, 170, 140};
    pane.view = view_camera(&pane.view, rect_grow(map, 8), vec(0.5f, 0.5f), pane.view.art_density);
    race_draw_minimap(race, &pane, map, 0);
}

static void draw_panes(const struct race_state *state, const struct stage *stage)
{
    const int players = state->race.setup.players;
    for (int i = 0; i < players; i++) {
        struct stage pane = *stage;
        pane.view = race_pane(&stage->view, i, players);
        if (stage->preview)
            pane.view = view_inset(&pane.view, rect_grow(pane.view.bounds, PREVIEW_CROP));
        draw_world(state, &pane, i);
        if (stage->hud)
            race_draw_hud(state, &pane, i);
    }
    const struct rect screen = stage->view.bounds;
    const bool portrait = view_is_portrait(&stage->view);
    const colour ink = theme_colour(stage->theme, "kit/ink");
    if (players == 3)
        draw_spare_pane(&state->race, stage);
    if (players > (portrait ? 1 : 2))
        draw_rect(&stage->view, rect_around(rect_centre(screen), screen.width, DIVIDER), ink);
    if (players > (portrait ? 2 : 1))
        draw_rect(&stage->view, rect_around(rect_centre(screen), DIVIDER, screen.height), ink);
}

void race_draw(const struct race_state *state, const struct stage *stage)
{
    const struct race *race = &state->race;
    const bool podium = race->phase == RACE_PODIUM && !race->setup.short_form;
    const float wiped = podium ? ease_in_out((race->phase_ticks + stage->blend) / WIPE_TICKS) : 0;
    struct stage part = *stage;
    // The rovers stand still once the race has ended.
    part.blend = race->phase > RACE_RUNNING ? 1 : stage->blend;
    if (wiped < 1)
        draw_panes(state, &part);
    part = *stage;
    part.view = view_shift(&stage->view, vec(stage->view.bounds.width * (1 - wiped), 0));
    if (wiped > 0)
        race_draw_podium(race, &part);
}
