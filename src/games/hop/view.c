#include "games/hop/view.h"

#include "base/ease.h"
#include "games/hop/gopher.h"
#include "games/hop/terrain.h"
#include "games/kit/crew_view.h"

enum { DEATH_POSE_TICKS = 3 }; // a sprite is prepared once for each size and angle

static const float JOLT = 4;
static const float SPINS_A_SECOND = 1.5f;
static const float DEATH_GROWTH = 0.7f;

static struct hop_figure pose_gopher(const struct hop_rules *rules,
                                     const struct hop_effects *effects, const struct stage *stage,
                                     int player)
{
    const struct crew *crew = &rules->crew;
    const struct hop_gopher_effects *look = &effects->gophers[player];
    const float tail = lerp(effects->scroll.before, effects->scroll.now, stage->blend) -
                       player * HOP_GOPHERS_APART;
    const vec2 at =
        vec(tail + HOP_GOPHER_SIZE / 2.0f, lerp(look->y.before, look->y.now, stage->blend));
    struct hop_figure figure = hop_gopher_figure(player, &rules->gophers[player].motion, at);
    if (!crew->started_at) {
        const float seconds = crew_seconds_since(crew, stage, 0) + player * 0.2f;
        figure.stride = 0;
        figure.stretch = 0.02f * roundf(2 * ease_wave(seconds, 0.9f));
    } else if (!crew_is_alive(crew, player)) {
        const int poses = (crew->tick - crew->members[player].since) / DEATH_POSE_TICKS;
        const float seconds = poses * DEATH_POSE_TICKS * TICK_SECONDS;
        figure = (struct hop_figure){.player = player,
                                     .at = at,
                                     .angle = -seconds * SPINS_A_SECOND * TAU,
                                     .size = 1 + DEATH_GROWTH * ease_progress(seconds, 0, 1.1f),
                                     .stride = seconds * 30,
                                     .dazed = true};
    } else if (look->landed_at && crew->tick - look->landed_at < 6) {
        figure.stretch = crew->tick - look->landed_at < 3 ? -0.16f : -0.08f;
    }
    return figure;
}

void hop_draw_play(const struct hop_rules *rules, const struct hop_effects *effects,
                   const struct stage *stage)
{
    const struct crew *crew = &rules->crew;
    const struct hop_scene scene = {
        .theme = stage->theme,
        .scroll = lerp(effects->scroll.before, effects->scroll.now, stage->blend) +
                  JOLT * crew_jolt(crew, stage),
        .seconds = crew_seconds_since(crew, stage, 0),
    };
    const struct view camera = hop_camera(stage, crew->players);
    const struct view world = view_pan(&camera, vec(scene.scroll, 0));
    const float relief = ease_out(crew_seconds_since(crew, stage, rules->restarted_at) / 0.6f);
    unsigned seekers = 0;
    for (int i = 0; i < crew->players; i++)
        seekers |= (crew_is_alive(crew, i) || crew_count_alive(crew) == 0) << i;

    hop_scenery_draw(&camera, &scene);
    hop_scenery_draw_station(&camera);
    hop_terrain_draw_ground(&world, &scene, &rules->course);
    hop_terrain_draw_saws(&world, &scene, &rules->course, rules->relieved_columns,
                          HOP_SAW_RELIEF * (1 - relief));
    hop_terrain_draw_crystals(&world, &scene, &rules->course, seekers);
    crew_draw_hud(crew, stage, crew_seconds_since(crew, stage, effects->gophers[0].crystal_at));
    particles_draw(&effects->particles, &world, stage->blend);
    popups_draw(&effects->popups, stage, &world);
    for (int i = crew->players - 1; i >= 0; i--) {
        if (crew->members[i].life == LIFE_OUT)
            continue;
        const struct hop_figure figure = pose_gopher(rules, effects, stage, i);
        crew_draw_crash(crew, stage, &world, i, effects->gophers[i].crashed_at);
        hop_gopher_draw(&world, figure);
        crew_draw_marks(crew, stage, &world, i, figure.at, HOP_GOPHER_SIZE / 2.0f);
    }
}
