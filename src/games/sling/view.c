#include "games/sling/view.h"

#include "base/ease.h"
#include "games/kit/hud.h"
#include "games/kit/look.h"
#include "games/sling/figures.h"
#include "games/sling/overlay.h"
#include "games/sling/scenery.h"

static const float MONITOR_TOP = 112, MONITOR_MARGIN = 14;
static const float LOAD_SECONDS = 0.22f;
static const float FRIGHT_DISTANCE = 520;
static const float ARC_REACH[DIFFICULTY_COUNT] = {1500, 820, 400};

struct scene {
    const struct sling_rules *rules;
    const struct sling_effects *effects;
    const struct stage *stage;
    struct sling_easel easel;
};

static float phase_seconds(const struct scene *scene)
{
    return (scene->rules->phase_ticks + scene->stage->blend) * TICK_SECONDS;
}

// A block that tumbles is shown at fewer angles, which are the more likely to be prepared already.
static float angle_now(const struct sling_thing *thing, float blend)
{
    const float angle = lerp(thing->before.angle, thing->motion.angle, blend);
    const float turned = fabsf(thing->motion.angle - thing->before.angle);
    const float step = turned > 2 * DEGREE ? 6 * DEGREE : 2 * DEGREE;
    return turned > 0.5f * DEGREE ? look_stepped(angle, step) : angle;
}

static struct sling_placing placing_now(const struct sling_thing *thing, float blend)
{
    return (struct sling_placing){
        .piece = thing->piece,
        .at = vec_lerp(thing->before.at, thing->motion.at, blend),
        .size = thing->size,
        .angle = angle_now(thing, blend),
    };
}

static enum sling_face face_of(const struct sling_rules *rules, const struct sling_thing *robot)
{
    const struct sling_thing *bird = &rules->yard.things[THING_BIRD];
    const bool menaced = bird->body && (!rules->yard.bird_has_hit || rules->yard.fuse_ticks > 0) &&
                         vec_distance(bird->motion.at, robot->motion.at) < FRIGHT_DISTANCE;
    if (rules->phase >= PHASE_LOST)
        return FACE_GRIN;
    if (menaced || vec_length(robot->motion.velocity) > 60)
        return FACE_SCARED;
    return sling_thing_cracks(robot) > 0 ? FACE_HURT : FACE_CALM;
}

static void draw_fort(const struct scene *scene)
{
    for (int i = 0; i < scene->rules->level->placing_count; i++) {
        const struct sling_thing *thing = &scene->rules->yard.things[i];
        if (!thing->body)
            continue;
        struct sling_placing placing = placing_now(thing, scene->stage->blend);
        const enum sling_face face = face_of(scene->rules, thing);
        if (thing->piece->stuff == STUFF_ROBOT && face == FACE_GRIN)
            placing.at.y -= 9 * fabsf(ease_wave(scene->easel.seconds + i * 0.1f, 0.7f));
        sling_draw_piece(&scene->easel, &placing, sling_thing_cracks(thing), face);
    }
}

static void draw_flying_bird(const struct scene *scene)
{
    const struct sling_yard *yard = &scene->rules->yard;
    const struct sling_thing *bird = &yard->things[THING_BIRD];
    if (!bird->body)
        return;
    const struct sling_placing now = placing_now(bird, scene->stage->blend);
    if (yard->bird_has_hit) {
        const int burnt = yard->fuse_ticks > 0 ? SLING_FUSE_TICKS - yard->fuse_ticks : 0;
        const float swell = roundf(burnt / 40.0f + (burnt ? ease_wave(burnt, 24) : 0)) * 0.06f;
        sling_draw_bird(&scene->easel, yard->bird, LOOK_HIT, now.at, now.angle,
                        pose_scale(1 + swell));
        return;
    }
    const float stretch = yard->bird_has_dashed || phase_seconds(scene) < 0.15f ? 0.16f : 0;
    sling_draw_bird(&scene->easel, yard->bird, LOOK_FLYING, now.at,
                    vec_angle(bird->motion.velocity), vec(1 + stretch, 1 - stretch));

    const float top = scene->easel.world->bounds.y;
    if (now.at.y < top - bird->size.y / 2)
        draw_sprite(scene->easel.world, "sling/marker", vec(now.at.x, top + 34));
}

// The next bird hops up into the pouch, and the others move along.
static void draw_sling_and_queue(const struct scene *scene)
{
    const struct sling_rules *rules = scene->rules;
    const struct sling_easel *easel = &scene->easel;
    const struct sling_aiming *aiming = &rules->aimings[rules->turn];
    const bool aims = rules->phase == PHASE_AIM;
    const float loaded = aims ? ease_progress(phase_seconds(scene), 0, LOAD_SECONDS) : 0;
    for (int i = rules->birds_left - 1; i >= aims; i--)
        sling_draw_waiting_bird(easel, sling_rules_bird(rules, i),
                                lerp(sling_queue_x(rules, i), sling_queue_x(rules, i - 1), loaded),
                                rules->birds_used + i);

    if (!aims || (loaded < 1 && aiming->grip != GRIP_DRAG)) {
        sling_draw_empty(easel, rules->last_aim,
                         rules->phase == PHASE_FLIGHT ? phase_seconds(scene) : INFINITY);
        vec2 at = vec_lerp(vec(sling_queue_x(rules, 0), -40), SLING_POUCH, loaded);
        at.y -= 320 * loaded * (1 - loaded);
        if (aims)
            sling_draw_bird(easel, sling_rules_bird(rules, 0), LOOK_FLYING, at, 0, pose_scale(1));
        return;
    }
    struct sling_aim pull = aiming->aim;
    if (aiming->grip == GRIP_NONE)
        pull.power = 0;
    else if (aiming->grip != GRIP_DRAG)
        pull.power = (int)(pull.power * ease_out((phase_seconds(scene) - LOAD_SECONDS) / 0.15f));
    if (aiming->grip != GRIP_NONE && aiming->aim.power >= SLING_POWER_MIN)
        sling_draw_arc(easel, aiming->aim, ARC_REACH[rules->setup.difficulty]);
    sling_draw_loaded(easel, sling_rules_bird(rules, 0), pull);
}

static void draw_blasts(const struct scene *scene)
{
    const struct view *world = scene->easel.world;
    const float blend = scene->stage->blend;
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++) {
        const struct sling_fragment *fragment = &scene->rules->yard.fragments[i];
        if (fragment->steps_left == 0)
            continue;
        const float life = (float)fragment->steps_left / (SLING_FRAGMENT_TICKS * SLING_SUBSTEPS);
        draw_sprite_posed(world, "sling/fragment", vec_lerp(fragment->before, fragment->at, blend),
                          (struct pose){.angle = vec_angle(fragment->velocity),
                                        .fade = 1 - fminf(1, 2.5f * life)});
    }
    for (int i = 0; i < SLING_BURSTS_MAX; i++) {
        const struct sling_burst *burst = &scene->effects->bursts[i];
        if (burst->size > 0)
            sling_draw_burst(&scene->easel, burst->at, burst->size,
                             (scene->effects->ticks - burst->tick) * TICK_SECONDS);
    }
}

static void draw_world(struct scene scene, const struct view *world, float pan, bool with_particles)
{
    const struct sling_effects *effects = scene.effects;
    sling_draw_distance(world, scene.stage, scene.rules->level->sky, pan);
    sling_draw_deck(world);

    // Only what stands on the deck shakes, so no edge of the scenery comes into view.
    const struct view shaken =
        view_shift(world, vec(0.6f * effects->shake * sinf(effects->ticks * 2.4f), 0));
    struct rect air = world->bounds;
    air.height = -air.y;
    const struct view above_deck = view_clip(world, air);
    scene.easel.world = &shaken;
    for (int i = 0; i < effects->trail_count; i++)
        sling_draw_trail_dot(&scene.easel, effects->trail[i], i);
    draw_fort(&scene);
    draw_sling_and_queue(&scene);
    if (with_particles)
        particles_draw(&effects->smoke, &above_deck, scene.stage->blend);
    draw_flying_bird(&scene);
    if (with_particles)
        particles_draw(&effects->debris, &above_deck, scene.stage->blend);
    scene.easel.world = &above_deck;
    draw_blasts(&scene);
}

// Returns how far down the screen it reaches.
static float draw_monitor(const struct scene *scene)
{
    const struct view *screen = &scene->stage->view;
    const float width = screen->bounds.width - 2 * MONITOR_MARGIN;
    const struct rect glass = {MONITOR_MARGIN, MONITOR_TOP, width, width * 0.54f};
    struct rect frame = rect_grow(glass, 9);
    frame.height += 6;
    hud_slab(scene->stage, frame, "sling/monitor");
    draw_round_rect(screen, rect_grow(glass, 2), 3, theme_colour(scene->stage->theme, "kit/ink"));
    const struct view inset = view_inset(screen, glass);
    const struct view world = sling_camera_whole(&inset);
    draw_world(*scene, &world, 0, false);
    return frame.y + frame.height;
}

void sling_view_draw(const struct sling_rules *rules, const struct sling_effects *effects,
                     const struct stage *stage)
{
    struct stage timed = *stage;
    timed.seconds = (effects->ticks + stage->blend) * TICK_SECONDS;
    const struct scene scene = {rules, effects, &timed, {NULL, stage->theme, timed.seconds}};

    float pan;
    const struct view world = sling_focus_view(&effects->focus, rules->level, stage, &pan);
    draw_world(scene, &world, pan, true);
    const float monitor_foot = sling_focus_is_close(stage) && stage->hud ? draw_monitor(&scene) : 0;
    popups_draw(&effects->popups, &timed, &world);
    sling_overlay_draw(rules, effects, &timed, &world, monitor_foot);
}
