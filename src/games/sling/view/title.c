#include "games/sling/view/view.h"

#include "base/ease.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/sling/view/scenery.h"
#include "games/sling/view/sprites.h"
#include "gfx/draw.h"

// The title and the how-to act out the same shot, which knocks a robot off its tower.
static const struct sling_aim SHOT = {30, 42};
static const float SCENE_SIDE = 1100; // of the world, across the screen's shorter side
static const float AIM_FROM = 0.5f, POWER_FROM = 1.5f, LET_GO_AT = 2.7f, HIT_AT = 3.42f;

void sling_draw_backdrop(const struct stage *stage)
{
    const bool portrait = view_is_portrait(&stage->view);
    const struct view world =
        sling_field_view(&stage->view, SLING_FIELD.x, portrait ? 1000 : SLING_FIELD.width);
    sling_draw_background(&world, stage, SKY_NIGHT, 0);
    sling_draw_deck(&world);
}

static void draw_prop(const struct sling_painter *painter, const char *name, vec2 at, float angle,
                      enum sling_face face)
{
    const struct sling_piece *piece = sling_piece_named(name);
    sling_draw_piece(painter, &(struct sling_placement){piece, at, piece->size, angle}, 0, face);
}

static vec2 tossed(vec2 from, vec2 velocity, float seconds)
{
    velocity.y += SLING_GRAVITY * seconds / 2;
    return vec_add(from, vec_scale(velocity, seconds));
}

static void draw_tower(const struct sling_painter *painter, float x, float t)
{
    const enum sling_face face = t > HIT_AT ? FACE_HURT : t > LET_GO_AT ? FACE_SCARED : FACE_GRIN;
    draw_prop(painter, "wood-plank", vec(x - 80, -64), TAU / 4, face);
    draw_prop(painter, "glass-plank", vec(x + 80, -64), TAU / 4, face);
    draw_prop(painter, "stone-beam", vec(x, -144), 0, face);
    draw_prop(painter, "robot", vec(x, -40), 0, t > LET_GO_AT ? FACE_SCARED : FACE_CALM);

    const float since = fmaxf(t - HIT_AT, 0);
    const float drop = 900 * (1 - ease_bounce(t / 0.7f));
    draw_prop(painter, "robot", tossed(vec(x, -200 - drop), vec(1300, -1300), since), 9 * since,
              face);
}

// Only a wide screen has room for these.
static void draw_side_props(const struct sling_painter *painter, float t)
{
    static const struct {
        const char *name;
        vec2 at;
        bool upright;
    } PROPS[] = {
        {"stone-beam", {828, -96}, true},   {"stone-beam", {1052, -96}, true},
        {"boss", {940, -64}, false},        {"wood-girder", {940, -208}, false},
        {"glass-plank", {860, -288}, true}, {"glass-plank", {1020, -288}, true},
        {"robot", {940, -264}, false},      {"wood-beam", {940, -368}, false},
        {"wood-roof", {940, -416}, false},  {"wood-cube", {-440, -32}, false},
        {"fuel", {-504, -32}, false},       {"wood-cube", {-476, -96}, false},
    };
    for (int i = 0; i < COUNT_OF(PROPS); i++)
        draw_prop(painter, PROPS[i].name, PROPS[i].at, PROPS[i].upright ? TAU / 4 : 0,
                  t > HIT_AT ? FACE_SCARED : FACE_CALM);
}

static void draw_shot(const struct sling_painter *painter, struct sling_aim aim, float t)
{
    const vec2 hit = sling_aim_path(SHOT, HIT_AT - LET_GO_AT);
    if (painter->world->bounds.width > 1.58f * painter->world->bounds.height)
        draw_side_props(painter, t);
    draw_tower(painter, hit.x + 62, t);
    sling_draw_waiting_bird(painter, BIRD_BOMB, -244, 1);
    sling_draw_waiting_bird(painter, BIRD_DASHER, -146, 0);
    if (t < LET_GO_AT) {
        if (aim.power >= SLING_POWER_MIN)
            sling_draw_arc(painter, aim, 560);
        // The tower is near, so the pull is shown larger than it is.
        sling_draw_loaded(painter, BIRD_PLAIN, (struct sling_aim){aim.angle, 2 * aim.power});
        return;
    }
    const float flown = fminf(t, HIT_AT) - LET_GO_AT, since = t - HIT_AT;
    for (int i = 1; i * 0.06f < flown; i++)
        sling_draw_trail_dot(painter, sling_aim_path(SHOT, i * 0.06f), i);
    sling_draw_empty(painter, SHOT, t - LET_GO_AT);
    if (since < 0) {
        const float heading =
            vec_angle(vec_add(sling_aim_velocity(SHOT), vec(0, SLING_GRAVITY * flown)));
        sling_draw_bird(painter, BIRD_PLAIN, POSE_FLYING, sling_aim_path(SHOT, flown), heading,
                        pose_scale(1));
        return;
    }
    // It bounces, and lands where the robot stood.
    const float settled = ease_progress(since, 0, 0.6f);
    vec2 at = vec_lerp(hit, vec(hit.x + 62, -202), settled);
    at.y -= 240 * settled * (1 - settled);
    sling_draw_bird(painter, BIRD_PLAIN, settled < 1 ? POSE_HIT : POSE_READY, at,
                    TAU * ease_out(settled), pose_scale(1));
    sling_draw_burst(painter, vec_add(hit, vec(36, 14)), 0.6f, since);
}

// `floor` is how far down the stage the deck lies.
static void draw_scene(const struct stage *stage, struct sling_aim aim, float t, float floor)
{
    const struct rect screen = stage->view.bounds;
    const float width = SCENE_SIDE * screen.width / SCREEN_UNITS;
    const float height = width * screen.height / screen.width;
    const struct view world = view_camera(
        &stage->view, (struct rect){210 - width / 2, -height * floor, width, height}, vec(0, 0), 1);
    sling_draw_background(&world, stage, SKY_DAY, 0);
    sling_draw_deck(&world);
    draw_shot(&(struct sling_painter){&world, stage->theme, stage->seconds}, aim, t);
}

static struct sling_aim dragged_aim(float t)
{
    const float pulled = ease_in_out(ease_progress(t, AIM_FROM, 1));
    const float raised = ease_in_out(ease_progress(t, POWER_FROM, 0.7f));
    return (struct sling_aim){(int)lerp(8, SHOT.angle, raised), (int)(SHOT.power * pulled)};
}

void sling_draw_title(const struct stage *stage)
{
    const float t = fmodf(stage->seconds, HOW_TO_SECONDS);
    draw_scene(stage, dragged_aim(t), t, 0.725f);
    hud_title(stage, "sling");
}

// With a stick or a button, the angle comes first and then the power.
static struct sling_aim stepped_aim(float t)
{
    const float raised = ease_progress(t, AIM_FROM / 2, POWER_FROM - AIM_FROM / 2);
    const float pulled = ease_progress(t, POWER_FROM + 0.2f, LET_GO_AT - POWER_FROM - 0.3f);
    return (struct sling_aim){(int)(SHOT.angle * raised),
                              (int)lerp(SLING_POWER_MIN, SHOT.power, pulled)};
}

static bool is_just_after(float t, float moment)
{
    return t >= moment && t < moment + 0.25f;
}

void sling_draw_how_to(const struct stage *stage, enum control_style style)
{
    static const char *const CAPTIONS[STYLE_COUNT][3] = {
        [STYLE_ONE_BUTTON] = {"sling/how-angle", "sling/how-power", "sling/how-goal"},
        [STYLE_STICK] = {"sling/how-raise", "sling/how-stretch", "sling/how-fire"},
        [STYLE_TOUCH] = {"sling/how-pull", "sling/how-let-go", "sling/how-goal"},
    };
    const float starts[] = {0, POWER_FROM + 0.2f,
                            LET_GO_AT + (style == STYLE_STICK ? -0.2f : 0.5f)};
    const struct view *view = &stage->view;
    const float t = fmodf(stage->seconds, HOW_TO_SECONDS);
    const int step = (t >= starts[1]) + (t >= starts[2]);
    const struct sling_aim aim = style == STYLE_TOUCH ? dragged_aim(t) : stepped_aim(t);
    const float floor = view_is_portrait(view) ? 0.68f : 0.72f;
    draw_scene(stage, aim, t, floor);

    const vec2 controls = vec_add(rect_point(view->bounds, 0.5f, floor), vec(0, 76));
    if (style == STYLE_TOUCH) {
        const vec2 pouch = sling_pouch_at((struct sling_aim){aim.angle, 2 * aim.power});
        const vec2 tip =
            vec_add(rect_point(view->bounds, 0.5f, floor),
                    vec_scale(vec_sub(pouch, vec(210, -20)), SCREEN_UNITS / SCENE_SIDE));
        hint_hand(view, tip, t > AIM_FROM - 0.2f && t < LET_GO_AT);
    } else if (style == STYLE_STICK) {
        const bool stretching = step == 1 && t < LET_GO_AT - 0.1f;
        hint_stick(view, vec_add(controls, vec(-30, 0)),
                   vec(stretching, -(t > AIM_FROM / 2 && t < POWER_FROM)));
        hint_button(view, vec_add(controls, vec(66, 12)), is_just_after(t, LET_GO_AT));
    } else {
        hint_button(view, vec_add(controls, vec(10, 12)),
                    is_just_after(t, POWER_FROM) || is_just_after(t, LET_GO_AT));
    }
    hint_caption(stage, theme_word(stage->theme, CAPTIONS[style][step]), t - starts[step]);
}

void sling_draw_card(const struct sling_level *level, int stars, const struct stage *stage)
{
    const struct rect screen = stage->view.bounds;
    const float star_width = 132, deck_share = 0.24f;
    const float height = fmaxf(-level->fort.y + 30, 380) / (1 - deck_share);
    const struct rect must_see = {level->fort.x - 40, -height * (1 - deck_share),
                                  level->fort.width + 80, height};
    const struct view world = view_camera(&stage->view, must_see, vec(0.5f, 1 - deck_share), 1);
    sling_draw_plain_sky(&world, stage->theme, level->sky);
    sling_draw_deck(&world);
    const struct sling_painter painter = {&world, stage->theme, stage->seconds};
    for (int i = 0; i < level->placement_count; i++)
        sling_draw_piece(&painter, &level->placements[i], 0, FACE_CALM);
    sling_draw_stars(&stage->view, vec(screen.width / 2, screen.height - star_width * 0.5f),
                     star_width, stars);
}
