#include "games/hop/view/view.h"

#include "base/ease.h"
#include "games/hop/view/gopher.h"
#include "games/hop/view/scenery.h"
#include "games/kit/ghost.h"
#include "games/kit/hint.h"
#include "games/kit/hud.h"
#include "games/kit/party_view.h"

enum { DEATH_POSE_TICKS = 3 }; // a sprite is rasterised once for each size and angle

static const float SHAKE = 4;
static const float SPINS_A_SECOND = 1.5f;
static const float DEATH_GROWTH = 0.7f;

static struct hop_pose pose_gopher(const struct hop_rules *rules, const struct hop_effects *effects,
                                   const struct stage *stage, int player)
{
    const struct party *party = &rules->party;
    const struct hop_gopher_effects *visuals = &effects->gophers[player];
    const float tail = lerp(effects->scroll.before, effects->scroll.now, stage->blend) -
                       player * HOP_GOPHERS_APART;
    const vec2 at =
        vec(tail + HOP_GOPHER_SIZE / 2.0f, lerp(visuals->y.before, visuals->y.now, stage->blend));
    const int character = stage->first_character + player;
    struct hop_pose figure = hop_gopher_pose(character, &rules->gophers[player].motion, at);
    if (!party->started_at) {
        const float seconds = party_seconds_since(party, stage, 0) + player * 0.2f;
        figure.stride = 0;
        figure.stretch = 0.02f * roundf(2 * ease_wave(seconds, 0.9f));
    } else if (!party_is_alive(party, player)) {
        const int poses = (party->tick - party->members[player].since) / DEATH_POSE_TICKS;
        const float seconds = poses * DEATH_POSE_TICKS * TICK_SECONDS;
        const float growth = party->players > 1 ? 0 : DEATH_GROWTH; // it would hide the course
        figure = (struct hop_pose){.player = character,
                                   .at = at,
                                   .angle = -seconds * SPINS_A_SECOND * TAU,
                                   .size = 1 + growth * ease_progress(seconds, 0, 1.1f),
                                   .stride = seconds * 30,
                                   .dazed = true};
    } else if (visuals->landed_at && party->tick - visuals->landed_at < 6) {
        figure.stretch = party->tick - visuals->landed_at < 3 ? -0.16f : -0.08f;
    }
    return figure;
}

// A course is made to suit the speed, so after a crash the ghost's may differ. It is not shown
// there.
static void draw_ghost(const struct hop_rules *rules, const struct stage *stage,
                       const struct view *world, float scroll)
{
    const struct hop_state *ghost = stage->ghost.state;
    const int player = stage->ghost.player;
    if (!ghost || !party_is_alive(&ghost->rules.party, player))
        return;
    const int x = hop_rules_x_after(rules, player, 0);
    for (int along = x; along <= x + 8 * HOP_TILE; along += HOP_TILE)
        if (hop_motion_standing(&rules->course, along).height !=
            hop_motion_standing(&ghost->rules.course, along).height)
            return;
    struct hop_pose figure = pose_gopher(&ghost->rules, &ghost->effects, stage, player);
    figure.at.x = scroll - (float)player * HOP_GOPHERS_APART + HOP_GOPHER_SIZE / 2.0f;
    figure.player = GHOST_CHARACTER;
    figure.fade = GHOST_FADE;
    hop_gopher_draw(world, figure);
    ghost_draw_name(stage, world, figure.at, HOP_GOPHER_SIZE / 2.0f);
}

void hop_draw_game(const struct hop_rules *rules, const struct hop_effects *effects,
                   const struct stage *stage)
{
    const struct party *party = &rules->party;
    const struct hop_scene scene = {
        .theme = stage->theme,
        .scroll = lerp(effects->scroll.before, effects->scroll.now, stage->blend) +
                  SHAKE * party_screen_shake(party, stage),
        .seconds = party_seconds_since(party, stage, 0),
    };
    const struct view camera = hop_camera(stage, party->players);
    const struct view world = view_pan(&camera, vec(scene.scroll, 0));
    const float retracted = ease_out(party_seconds_since(party, stage, rules->restarted_at) / 0.6f);
    unsigned collectors = 0;
    for (int i = 0; i < party->players; i++)
        collectors |= (party_is_alive(party, i) || party_count_alive(party) == 0) << i;

    hop_scenery_draw(&camera, &scene);
    party_draw_cheers(party, stage);
    if (party->short_form)
        party_draw_finish_line(stage, &world, HOP_FINISH_X + HOP_GOPHER_SIZE);
    hop_scenery_draw_station(&camera);
    hop_scenery_draw_ground(&world, &scene, &rules->course);
    hop_scenery_draw_saws(&world, &scene, &rules->course, rules->retracted_columns,
                          HOP_SAW_RETRACTION * (1 - retracted));
    hop_scenery_draw_crystals(&world, &scene, &rules->course, collectors);
    party_draw_hud(party, stage, PARTY_ON_THE_GROUND,
                   party_seconds_since(party, stage, effects->gophers[0].crystal_at));
    particles_draw(&effects->particles, &world, stage->blend);
    popups_draw(&effects->popups, stage, &world);
    if (party_is_moving(party))
        draw_ghost(rules, stage, &world, scene.scroll);
    for (int turn = 0; turn < party->players; turn++) {
        const int i = party_player_to_draw(party, turn);
        if (party->members[i].life == LIFE_OUT)
            continue;
        const struct hop_pose figure = pose_gopher(rules, effects, stage, i);
        party_draw_crash(party, stage, &world, i, effects->gophers[i].crashed_at);
        hop_gopher_draw(&world, figure);
        party_draw_markers(party, stage, &world, i, figure.at, HOP_GOPHER_SIZE / 2.0f);
    }
}

void hop_draw_character(const struct stage *stage, int character, vec2 foot, float height,
                        float cheering)
{
    static const float HEIGHT_IN_PLAY = 40;
    struct view view = stage->view;
    view.art_density = HOP_ART_DENSITY;
    const float size = height / HEIGHT_IN_PLAY;
    hop_gopher_draw(&view, (struct hop_pose){.player = character,
                                             .at = vec(foot.x, foot.y - size * HOP_GOPHER_SIZE / 2),
                                             .size = size,
                                             .stride = cheering * 14});
}

// The title, backdrop and how-to have no game state, and are computed from `stage->seconds`.

enum { PACE = 2 }; // units a tick

// After this far the level ground looks the same again.
static const float GROUND_REPEAT = 384;

// Draws the moon and a course, `along` units into it, and returns the view of that course.
static struct view draw_moon(const struct stage *stage, const struct hop_course *course,
                             float scroll, float along)
{
    const struct hop_scene scene = {stage->theme, scroll, stage->seconds};
    const struct view camera = hop_camera(stage, 1);
    const struct view world = view_pan(&camera, vec(HOP_START_X + along, 0));
    hop_scenery_draw(&camera, &scene);
    hop_scenery_draw_ground(&world, &scene, course);
    hop_scenery_draw_saws(&world, &scene, course, 0, 0);
    return world;
}

void hop_draw_backdrop(const struct stage *stage)
{
    const struct hop_course course =
        hop_course_from_text("4444444444444433322111111111111122233334");
    draw_moon(stage, &course, 0, 0);
}

void hop_draw_title(const struct stage *stage)
{
    static const float SIZES[] = {1.75f, 1.25f, 1.25f, 1.25f};
    static const float PLACES[] = {0.86f, 0.6f, 0.37f, 0.14f};
    enum { ROUND_TICKS = 130, HOLD = 6, GROUND = 4 * HOP_TILE };
    struct hop_course course = hop_course_from_text("4");
    for (int i = 0; i < HOP_COLUMNS_KEPT; i++)
        course.columns[i].wobble = i % 8 == 1 || i % 12 == 6 ? 3 : 0;
    const float scroll = stage->seconds * TICKS_PER_SECOND * PACE;
    const struct view world = draw_moon(stage, &course, scroll, fmodf(scroll, GROUND_REPEAT));
    const struct rect track = rect_around(rect_centre(world.bounds), 280, 0);

    // They run in from the left, and jump one after another.
    for (int i = COUNT_OF(SIZES) - 1; i >= 0; i--) {
        const int ticks = wrap((int)(scroll / PACE) - 60 - 12 * i, ROUND_TICKS);
        const int height = MAX(hop_jump_height(HOLD, ticks), 0);
        const struct hop_motion motion = {.rise = hop_jump_height(HOLD, ticks + 1) - height,
                                          .in_air = height > 0};
        const float late = 1 - ease_out(ease_progress(stage->seconds, 0.1f * i, 1));
        struct hop_pose figure = hop_gopher_pose(i, &motion, vec(scroll * 0.7f + i * 9, 0));
        figure.size = SIZES[i];
        figure.at = vec(rect_point(track, PLACES[i], 0).x - late * world.bounds.width,
                        -GROUND - (float)height / HOP_TENTHS - figure.size * HOP_GOPHER_SIZE / 2);
        hop_gopher_draw(&world, figure);
    }
    hud_title(stage, "hop");
}

static struct hop_button scripted_button(int tick)
{
    static const struct {
        int at, hold;
    } PRESSES[] = {{32, 6}, {112, 28}};
    struct hop_button button = {0};
    for (int i = 0; i < COUNT_OF(PRESSES); i++) {
        button.pressed |= tick == PRESSES[i].at;
        button.held |= tick >= PRESSES[i].at && tick < PRESSES[i].at + PRESSES[i].hold;
    }
    return button;
}

void hop_draw_how_to(const struct stage *stage, enum control_style style)
{
    static const float PART_SECONDS[] = {0, 1.6f, 3.4f};
    const char *const captions[] = {style == STYLE_TOUCH ? "hop/how-touch" : "hop/how-press",
                                    "hop/how-hold", "hop/how-saws"};
    const struct hop_course course =
        hop_course_from_text("111111111111111111111111222222222222266665544443333v33v3");
    const int now = MIN((int)(stage->seconds * TICKS_PER_SECOND), 6 * TICKS_PER_SECOND);
    struct hop_motion motion = hop_motion_standing(&course, HOP_START_X);
    for (int tick = 0; tick < now; tick++)
        hop_motion_tick(&motion, &course, motion.x + PACE, scripted_button(tick));

    const struct view world = draw_moon(stage, &course, now * PACE, now * PACE - 40);
    hop_gopher_draw(&world, hop_gopher_pose(0, &motion, hop_gopher_centre(&motion)));
    hint_press_on_disc(stage, style, rect_point(stage->view.bounds, 0.8f, 0.76f),
                       scripted_button(now).held || scripted_button(now - 3).held);

    int part = COUNT_OF(PART_SECONDS) - 1;
    while (part > 0 && stage->seconds < PART_SECONDS[part])
        part--;
    hint_caption(stage, theme_word(stage->theme, captions[part]),
                 stage->seconds - PART_SECONDS[part]);
}
