#include "games/flap/view/view.h"

#include "base/ease.h"
#include "games/flap/view/bird.h"
#include "games/flap/view/scenery.h"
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
        .player = player,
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
    for (int i = party->players - 1; i >= 0; i--) {
        const struct flap_pose figure = pose_bird(rules, effects, stage, i);
        party_draw_crash(party, stage, world, i, effects->birds[i].crashed_at);
        flap_bird_draw(world, figure);
        party_draw_markers(party, stage, world, i, figure.at, FLAP_BIRD_RADIUS);
        if (rules->birds[i].state == FLAP_DOWN)
            draw_stars_of_daze(world, stage, figure.at, party_seconds_since(party, stage, 0));
    }
}

void flap_draw_play(const struct flap_rules *rules, const struct flap_effects *effects,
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
    for (int i = rules->course.first; i < rules->course.first + FLAP_TOWERS_KEPT; i++) {
        const struct flap_tower *tower = flap_course_tower(&rules->course, i);
        if (rect_contains(rect_grow(world.bounds, FLAP_TOWER_REACH), vec(tower->x, 0)))
            flap_scenery_draw_tower(&world, stage->theme, tower, i,
                                    tower->x <= flap_rules_scroll(rules));
    }
    flap_scenery_draw_ground(&camera, &scene);
    flap_scenery_draw_ceiling(&camera, &scene);

    party_draw_hud(party, stage, party_seconds_since(party, stage, party->members[0].scored_at));
    particles_draw(&effects->trails, &world, stage->blend);
    particles_draw(&effects->bursts, &world, stage->blend);
    particles_draw(&effects->debris, &world, stage->blend);
    popups_draw(&effects->popups, stage, &world);
    draw_birds(rules, effects, stage, &world);
}
