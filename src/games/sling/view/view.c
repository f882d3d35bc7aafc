#include "games/sling/view/view.h"

#include "base/ease.h"
#include "games/kit/hud.h"
#include "games/kit/skin.h"
#include "games/sling/view/hud.h"
#include "games/sling/view/scenery.h"
#include "games/sling/view/sprites.h"

static const float OVERVIEW_TOP = 112, OVERVIEW_MARGIN = 14;
static const float LOAD_SECONDS = 0.22f;
static const float FRIGHT_DISTANCE = 520;
static const float ARC_REACH[DIFFICULTY_COUNT] = {1500, 820, 400};

struct sling_scene {
    const struct sling_rules *rules;
    const struct sling_effects *effects;
    const struct stage *stage;
    struct sling_painter painter;
};

static float phase_seconds(const struct sling_scene *scene)
{
    return (scene->rules->phase_ticks + scene->stage->blend) * TICK_SECONDS;
}

// A fast-spinning block is drawn at fewer angles, which are more likely to be cached already.
static float angle_now(const struct sling_entity *entity, float blend)
{
    const float angle = lerp(entity->before.angle, entity->motion.angle, blend);
    const float turned = fabsf(entity->motion.angle - entity->before.angle);
    const float step = turned > 2 * DEGREE ? 6 * DEGREE : 2 * DEGREE;
    return turned > 0.5f * DEGREE ? quantize(angle, step) : angle;
}

static struct sling_placement placement_now(const struct sling_entity *entity, float blend)
{
    return (struct sling_placement){
        .piece = entity->piece,
        .at = vec_lerp(entity->before.at, entity->motion.at, blend),
        .size = entity->size,
        .angle = angle_now(entity, blend),
    };
}

static enum sling_face face_of(const struct sling_rules *rules, const struct sling_entity *robot)
{
    const struct sling_entity *bird = &rules->sim.entities[ENTITY_BIRD];
    const bool menaced = bird->body && (!rules->sim.bird_has_hit || rules->sim.fuse_ticks > 0) &&
                         vec_distance(bird->motion.at, robot->motion.at) < FRIGHT_DISTANCE;
    if (rules->phase >= PHASE_LOST)
        return FACE_GRIN;
    if (menaced || vec_length(robot->motion.velocity) > 60)
        return FACE_SCARED;
    return sling_entity_cracks(robot) > 0 ? FACE_HURT : FACE_CALM;
}

static void draw_fort(const struct sling_scene *scene)
{
    for (int i = 0; i < scene->rules->level->placement_count; i++) {
        const struct sling_entity *entity = &scene->rules->sim.entities[i];
        if (!entity->body)
            continue;
        struct sling_placement placement = placement_now(entity, scene->stage->blend);
        const enum sling_face face = face_of(scene->rules, entity);
        if (entity->piece->material == MATERIAL_ROBOT && face == FACE_GRIN)
            placement.at.y -= 9 * fabsf(ease_wave(scene->painter.seconds + i * 0.1f, 0.7f));
        sling_draw_piece(&scene->painter, &placement, sling_entity_cracks(entity), face);
    }
}

static void draw_flying_bird(const struct sling_scene *scene)
{
    const struct sling_sim *sim = &scene->rules->sim;
    const struct sling_entity *bird = &sim->entities[ENTITY_BIRD];
    if (!bird->body)
        return;
    const struct sling_placement now = placement_now(bird, scene->stage->blend);
    if (sim->bird_has_hit) {
        const int burnt = sim->fuse_ticks > 0 ? SLING_FUSE_TICKS - sim->fuse_ticks : 0;
        const float swell = roundf(burnt / 40.0f + (burnt ? ease_wave(burnt, 24) : 0)) * 0.06f;
        sling_draw_bird(&scene->painter, sim->bird, POSE_HIT, now.at, now.angle,
                        pose_scale(1 + swell));
        return;
    }
    const float stretch = sim->bird_has_dashed || phase_seconds(scene) < 0.15f ? 0.16f : 0;
    sling_draw_bird(&scene->painter, sim->bird, POSE_FLYING, now.at,
                    vec_angle(bird->motion.velocity), vec(1 + stretch, 1 - stretch));

    const float top = scene->painter.world->bounds.y;
    if (now.at.y < top - bird->size.y / 2)
        draw_sprite(scene->painter.world, "sling/marker", vec(now.at.x, top + 34));
}

// The next bird hops up into the pouch, and the others move along.
static void draw_sling_and_queue(const struct sling_scene *scene)
{
    const struct sling_rules *rules = scene->rules;
    const struct sling_painter *painter = &scene->painter;
    const struct sling_aiming *aiming = &rules->aimings[rules->turn];
    const bool aims = rules->phase == PHASE_AIM;
    const float loaded = aims ? ease_progress(phase_seconds(scene), 0, LOAD_SECONDS) : 0;
    for (int i = rules->birds_left - 1; i >= aims; i--)
        sling_draw_waiting_bird(painter, sling_rules_bird(rules, i),
                                lerp(sling_queue_x(rules, i), sling_queue_x(rules, i - 1), loaded),
                                rules->birds_used + i);

    if (!aims || (loaded < 1 && aiming->mode != AIM_DRAG)) {
        sling_draw_empty(painter, rules->last_aim,
                         rules->phase == PHASE_FLIGHT ? phase_seconds(scene) : INFINITY);
        vec2 at = vec_lerp(vec(sling_queue_x(rules, 0), -40), SLING_POUCH, loaded);
        at.y -= 320 * loaded * (1 - loaded);
        if (aims)
            sling_draw_bird(painter, sling_rules_bird(rules, 0), POSE_FLYING, at, 0, pose_scale(1));
        return;
    }
    struct sling_aim pull = aiming->aim;
    if (aiming->mode == AIM_NONE)
        pull.power = 0;
    else if (aiming->mode != AIM_DRAG)
        pull.power = (int)(pull.power * ease_out((phase_seconds(scene) - LOAD_SECONDS) / 0.15f));
    if (aiming->mode != AIM_NONE && aiming->aim.power >= SLING_POWER_MIN)
        sling_draw_arc(painter, aiming->aim, ARC_REACH[rules->setup.difficulty]);
    sling_draw_loaded(painter, sling_rules_bird(rules, 0), pull);
}

static void draw_blasts(const struct sling_scene *scene)
{
    const struct view *world = scene->painter.world;
    const float blend = scene->stage->blend;
    for (int i = 0; i < SLING_FRAGMENTS_MAX; i++) {
        const struct sling_fragment *fragment = &scene->rules->sim.fragments[i];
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
            sling_draw_burst(&scene->painter, burst->at, burst->size,
                             (scene->effects->ticks - burst->tick) * TICK_SECONDS);
    }
}

static void draw_world(struct sling_scene scene, const struct view *world, float pan,
                       bool with_particles)
{
    const struct sling_effects *effects = scene.effects;
    sling_draw_background(world, scene.stage, scene.rules->level->sky, pan);
    sling_draw_deck(world);

    // Only what stands on the deck shakes, so no edge of the scenery comes into view.
    const struct view shaken =
        view_shift(world, vec(0.6f * effects->shake * sinf(effects->ticks * 2.4f), 0));
    struct rect air = world->bounds;
    air.height = -air.y;
    const struct view above_deck = view_clip(world, air);
    scene.painter.world = &shaken;
    for (int i = 0; i < effects->trail_count; i++)
        sling_draw_trail_dot(&scene.painter, effects->trail[i], i);
    draw_fort(&scene);
    draw_sling_and_queue(&scene);
    if (with_particles)
        particles_draw(&effects->smoke, &above_deck, scene.stage->blend);
    draw_flying_bird(&scene);
    if (with_particles)
        particles_draw(&effects->debris, &above_deck, scene.stage->blend);
    scene.painter.world = &above_deck;
    draw_blasts(&scene);
}

// Returns how far down the screen it reaches.
static float draw_overview(const struct sling_scene *scene)
{
    const struct view *screen = &scene->stage->view;
    const float width = screen->bounds.width - 2 * OVERVIEW_MARGIN;
    const struct rect glass = {OVERVIEW_MARGIN, OVERVIEW_TOP, width, width * 0.54f};
    struct rect frame = rect_grow(glass, 9);
    frame.height += 6;
    hud_box(scene->stage, frame, "sling/monitor");
    draw_round_rect(screen, rect_grow(glass, 2), 3, theme_colour(scene->stage->theme, "kit/ink"));
    const struct view inset = view_inset(screen, glass);
    const struct view world = sling_field_view(&inset, SLING_FIELD.x, SLING_FIELD.width);
    draw_world(*scene, &world, 0, false);
    return frame.y + frame.height;
}

void sling_draw_game(const struct sling_rules *rules, const struct sling_effects *effects,
                     const struct stage *stage)
{
    struct stage timed = *stage;
    timed.seconds = (effects->ticks + stage->blend) * TICK_SECONDS;
    const struct sling_scene scene = {rules, effects, &timed, {NULL, stage->theme, timed.seconds}};

    float pan;
    const struct view world = sling_camera_view(&effects->camera, rules->level, stage, &pan);
    draw_world(scene, &world, pan, true);
    const float overview_bottom =
        sling_camera_is_close(stage) && stage->hud ? draw_overview(&scene) : 0;
    popups_draw(&effects->popups, &timed, &world);
    sling_hud_draw(rules, effects, &timed, &world, overview_bottom);
}
