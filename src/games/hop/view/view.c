#include "games/hop/view/view.h"

#include "base/ease.h"
#include "games/hop/view/gopher.h"
#include "games/hop/view/terrain.h"
#include "games/kit/party_view.h"

enum { DEATH_POSE_TICKS = 3 }; // a sprite is prepared once for each size and angle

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
    struct hop_pose figure = hop_gopher_pose(player, &rules->gophers[player].motion, at);
    if (!party->started_at) {
        const float seconds = party_seconds_since(party, stage, 0) + player * 0.2f;
        figure.stride = 0;
        figure.stretch = 0.02f * roundf(2 * ease_wave(seconds, 0.9f));
    } else if (!party_is_alive(party, player)) {
        const int poses = (party->tick - party->members[player].since) / DEATH_POSE_TICKS;
        const float seconds = poses * DEATH_POSE_TICKS * TICK_SECONDS;
        figure = (struct hop_pose){.player = player,
                                   .at = at,
                                   .angle = -seconds * SPINS_A_SECOND * TAU,
                                   .size = 1 + DEATH_GROWTH * ease_progress(seconds, 0, 1.1f),
                                   .stride = seconds * 30,
                                   .dazed = true};
    } else if (visuals->landed_at && party->tick - visuals->landed_at < 6) {
        figure.stretch = party->tick - visuals->landed_at < 3 ? -0.16f : -0.08f;
    }
    return figure;
}

void hop_draw_play(const struct hop_rules *rules, const struct hop_effects *effects,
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
    hop_scenery_draw_station(&camera);
    hop_terrain_draw_ground(&world, &scene, &rules->course);
    hop_terrain_draw_saws(&world, &scene, &rules->course, rules->retracted_columns,
                          HOP_SAW_RETRACTION * (1 - retracted));
    hop_terrain_draw_crystals(&world, &scene, &rules->course, collectors);
    party_draw_hud(party, stage, party_seconds_since(party, stage, effects->gophers[0].crystal_at));
    particles_draw(&effects->particles, &world, stage->blend);
    popups_draw(&effects->popups, stage, &world);
    for (int i = party->players - 1; i >= 0; i--) {
        if (party->members[i].life == LIFE_OUT)
            continue;
        const struct hop_pose figure = pose_gopher(rules, effects, stage, i);
        party_draw_crash(party, stage, &world, i, effects->gophers[i].crashed_at);
        hop_gopher_draw(&world, figure);
        party_draw_markers(party, stage, &world, i, figure.at, HOP_GOPHER_SIZE / 2.0f);
    }
}
