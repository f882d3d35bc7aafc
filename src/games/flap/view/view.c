#include "games/flap/view/view.h"

#include "base/ease.h"
#include "games/flap/view/bird.h"
#include "games/flap/view/scenery.h"
#include "games/kit/ghost.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/party_view.h"
#include "gfx/draw.h"

static const float SHAKE = 7;

static struct flap_pose pose_bird(const struct flap_rules *rules,
                                  const struct flap_effects *effects, const struct stage *stage,
                                  int player)
{
    const struct party *party = &rules->party;
    const struct flap_bird *bird = &rules->birds[player];
    const struct flap_bird_effects *visuals = &effects->birds[player];
    struct flap_pose figure = {
        .player = stage->first_character + player,
        .at = vec_lerp(visuals->before, bird->motion.at, stage->blend),
        .angle = visuals->angle,
        .size = 1,
        .wing = FLAP_WING_UP,
        .dazed = !party_is_alive(party, player),
    };
    if (bird->state == FLAP_READY || bird->hover_ticks > 0) {
        const float seconds = party_seconds_since(party, stage, 0) + player * 0.2f;
        figure.at.y += 5 * ease_wave(seconds, 1.2f);
        figure.wing = flap_wing_beating(seconds);
    } else if (bird->state == FLAP_FLYING) {
        const float seconds = party_seconds_since(party, stage, visuals->tapped_at);
        figure.wing = flap_wing_after_tap(seconds);
        figure.stretch = seconds < 0.1f ? 0.1f : 0;
    } else if (bird->state == FLAP_DOWN) {
        const float seconds = party_seconds_since(party, stage, visuals->landed_at);
        figure.at.y -= 22 * (1 - ease_bounce(0.5f + seconds / 0.9f));
    }
    return figure;
}

static void draw_stars_of_daze(const struct view *world, const struct stage *stage, vec2 head,
                               float seconds)
{
    const struct pose pose = {.scale = pose_scale(0.6f),
                              .tint = theme_colour(stage->theme, "kit/gold")};
    for (int i = 0; i < 3; i++) {
        const vec2 round = vec_polar(seconds * 5 + i * TAU / 3, 18);
        draw_sprite_posed(world, "kit/spark", vec(head.x + round.x, head.y - 28 + round.y / 3),
                          pose);
    }
}

static void draw_birds(const struct flap_rules *rules, const struct flap_effects *effects,
                       const struct stage *stage, const struct view *world)
{
    const struct party *party = &rules->party;
    for (int turn = 0; turn < party->players; turn++) {
        const int i = party_player_to_draw(party, turn);
        const struct flap_pose figure = pose_bird(rules, effects, stage, i);
        party_draw_crash(party, stage, world, i, effects->birds[i].crashed_at);
        flap_bird_draw(world, figure);
        party_draw_markers(party, stage, world, i, figure.at, FLAP_BIRD_RADIUS);
        if (rules->birds[i].state == FLAP_DOWN)
            draw_stars_of_daze(world, stage, figure.at, party_seconds_since(party, stage, 0));
    }
}

static void draw_ghost(const struct stage *stage, const struct view *world, float scroll)
{
    const struct flap_state *ghost = stage->ghost.state;
    if (!ghost || !party_is_alive(&ghost->rules.party, stage->ghost.player))
        return;
    struct flap_pose figure = pose_bird(&ghost->rules, &ghost->effects, stage, stage->ghost.player);
    figure.at.x = scroll - (float)stage->ghost.player * FLAP_BIRDS_APART;
    figure.player = GHOST_CHARACTER;
    figure.fade = GHOST_FADE;
    flap_bird_draw(world, figure);
    ghost_draw_name(stage, world, figure.at, FLAP_BIRD_RADIUS);
}

void flap_draw_game(const struct flap_rules *rules, const struct flap_effects *effects,
                    const struct stage *stage)
{
    const struct party *party = &rules->party;
    const struct flap_scene scene = {
        .theme = stage->theme,
        .day = effects->day,
        .scroll = lerp(effects->scroll_before, flap_rules_scroll(rules), stage->blend) +
                  SHAKE * party_screen_shake(party, stage),
        .seconds = party_seconds_since(party, stage, 0),
    };
    const struct view camera = flap_camera(&stage->view, party->players);
    const struct view world = view_pan(&camera, vec(scene.scroll, 0));

    flap_scenery_draw_back(&camera, &scene);
    party_draw_cheers(party, stage);
    party_draw_finish_line(stage, &world, rules->finish_x);
    for (int i = rules->course.first; i < rules->course.first + FLAP_TOWERS_KEPT; i++) {
        const struct flap_tower *tower = flap_course_tower(&rules->course, i);
        if (tower->x < rules->finish_x &&
            rect_contains(rect_grow(world.bounds, FLAP_TOWER_REACH), vec(tower->x, 0)))
            flap_scenery_draw_tower(&world, stage->theme, tower, i,
                                    tower->x <= flap_rules_scroll(rules));
    }
    flap_scenery_draw_ground(&camera, &scene);
    flap_scenery_draw_ceiling(&camera, &scene);

    party_draw_hud(party, stage, PARTY_IN_THE_AIR,
                   party_seconds_since(party, stage, party->members[0].scored_at));
    particles_draw(&effects->trails, &world, stage->blend);
    particles_draw(&effects->bursts, &world, stage->blend);
    particles_draw(&effects->debris, &world, stage->blend);
    popups_draw(&effects->popups, stage, &world);
    if (party_is_moving(party))
        draw_ghost(stage, &world, scene.scroll);
    draw_birds(rules, effects, stage, &world);
}

void flap_draw_character(const struct stage *stage, int character, vec2 foot, float height,
                         float cheering)
{
    static const float HEIGHT_IN_PLAY = 46;
    const float size = height / HEIGHT_IN_PLAY;
    flap_bird_draw(
        &stage->view,
        (struct flap_pose){.player = character,
                           .at = vec(foot.x, foot.y - size * FLAP_BIRD_RADIUS),
                           .size = size,
                           .wing = cheering > 0 ? flap_wing_beating(cheering) : FLAP_WING_MIDDLE});
}

// The title, backdrop and how-to have no game state, and are computed from `stage->seconds`.

// After this long, a tap has brought the bird back to the height that it tapped at.
static const float LEVEL_TAP_SECONDS = -2.0f * FLAP_TAP_SPEED / FLAP_GRAVITY;

static struct flap_scene scene_at(const struct stage *stage, float day, float speed)
{
    return (struct flap_scene){stage->theme, day, stage->seconds * speed, stage->seconds};
}

static void draw_port(const struct stage *stage, float speed)
{
    const struct view camera = flap_camera(&stage->view, 1);
    const struct flap_scene scene = scene_at(stage, FLAP_DAWN, speed);
    flap_scenery_draw_back(&camera, &scene);
    flap_scenery_draw_ground(&camera, &scene);
}

void flap_draw_backdrop(const struct stage *stage)
{
    draw_port(stage, 0);
}

static float height_in_level_flight(float seconds)
{
    const float since_tap = fmodf(seconds + 10 * LEVEL_TAP_SECONDS, LEVEL_TAP_SECONDS);
    return (FLAP_TAP_SPEED + FLAP_GRAVITY * since_tap / 2) * since_tap;
}

// Draws a bird that taps at `base` just often enough to stay level, its hops scaled by `hop`.
static void draw_level_flight(const struct view *view, struct flap_pose figure, float hop,
                              float seconds)
{
    const vec2 base = figure.at;
    const float puff_seconds = 0.07f;
    for (int i = 0; i < 7; i++) {
        const float age = fmodf(seconds, puff_seconds) + i * puff_seconds;
        const float left = 1 - age / (7 * puff_seconds);
        const vec2 at = vec(base.x - 14 * figure.size - age * FLAP_SCROLL_SPEED,
                            base.y + 4 * figure.size + hop * height_in_level_flight(seconds - age));
        draw_disc(view, at, roundf(2 + left * 8 * sqrtf(figure.size)) / 2,
                  colour_fade(COLOUR_WHITE, left));
    }
    const float since_tap = fmodf(seconds, LEVEL_TAP_SECONDS);
    figure.at.y += hop * height_in_level_flight(seconds);
    figure.angle = hop * flap_tilt(FLAP_TAP_SPEED + FLAP_GRAVITY * since_tap);
    figure.wing = flap_wing_after_tap(since_tap);
    flap_bird_draw(view, figure);
}

void flap_draw_title(const struct stage *stage)
{
    static const struct {
        vec2 place[2]; // from the leader, on a wide screen and on a tall one
        float size;
    } FLOCK[] = {
        {{{0, 0}, {0, 0}}, 2.7f},
        {{{-190, -14}, {-150, -84}}, 1.6f},
        {{{170, -6}, {150, -74}}, 1.5f},
        {{{-320, 16}, {-140, 86}}, 1.3f},
    };
    const struct view *view = &stage->view;
    const bool tall = view_is_portrait(view);
    draw_port(stage, FLAP_SCROLL_SPEED);
    for (int i = COUNT_OF(FLOCK) - 1; i >= 0; i--) {
        const float arrived = ease_out(ease_progress(stage->seconds, 0.12f * i, 1.1f));
        vec2 at =
            vec_add(rect_point(view->bounds, 0.52f, tall ? 0.57f : 0.66f), FLOCK[i].place[tall]);
        at.x += 10 * ease_wave(stage->seconds + i, 3.4f) - (1 - arrived) * view->bounds.width;
        draw_level_flight(view, (struct flap_pose){.player = i, .at = at, .size = FLOCK[i].size},
                          0.3f, stage->seconds + 0.27f * i);
    }
    hud_title(stage, "flap");
}

void flap_draw_how_to(const struct stage *stage, enum control_style style)
{
    static const struct flap_tower TOWERS[] = {{560, 240, 62}, {880, 240, 62}, {1200, 220, 62}};
    const float seconds = stage->seconds, second_part = 2.2f;
    const struct flap_scene scene = scene_at(stage, FLAP_NOON, FLAP_SCROLL_SPEED);
    const struct view camera = flap_camera(&stage->view, 1);
    const struct view world = view_pan(&camera, vec(scene.scroll - 60, 0));
    flap_scenery_draw_back(&camera, &scene);
    for (int i = 0; i < COUNT_OF(TOWERS); i++)
        flap_scenery_draw_tower(&world, stage->theme, &TOWERS[i], i, TOWERS[i].x < scene.scroll);
    flap_scenery_draw_ground(&camera, &scene);
    flap_scenery_draw_ceiling(&camera, &scene);

    const float size =
        lerp(2, 1.25f, ease_in_out(ease_progress(seconds, second_part - 0.3f, 0.4f)));
    draw_level_flight(&camera, (struct flap_pose){.at = {60, 282}, .size = size}, 1, seconds);
    hint_press_on_disc(stage, style, view_convert(&camera, vec(190, 366), &stage->view),
                       fmodf(seconds, LEVEL_TAP_SECONDS) < 0.22f);

    const bool first = seconds < second_part;
    const char *press = style == STYLE_TOUCH ? "flap/how-touch" : "flap/how-press";
    hint_caption(stage, theme_word(stage->theme, first ? press : "flap/how-gaps"),
                 first ? seconds : seconds - second_part);
}
