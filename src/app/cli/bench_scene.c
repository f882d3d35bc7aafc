#include "app/cli/bench_scene.h"

#include <stdlib.h>

#include "platform/system/clock.h"

struct session *bench_scene_create(const struct assets *assets, const struct game *game,
                                   int players, enum skill skill, int level, uint64_t seed)
{
    struct game_setup setup = {
        .seed = seed,
        .players = players,
        .difficulty = DIFFICULTY_NORMAL,
        .lives = 3,
        .level = wrap(level, level_cache_level_count(assets->level_cache, game)),
    };
    for (int i = 0; i < players; i++)
        setup.styles[i] = STYLE_STICK;
    struct session *session = session_create(assets->level_cache, game, &setup);
    session_add_bots(session, skill);
    return session;
}

void bench_scene_tick(struct session *session)
{
    session_tick(session, NULL, &(struct cues){0});
}

void bench_scene_draw(const struct session *session, const struct assets *assets, int width,
                      int height, enum rotation rotation)
{
    const struct stage stage = {
        .view = renderer_begin(assets->renderer, width, height, rotation),
        .theme = assets->theme,
        .blend = 1,
        .seconds = session->ticks * TICK_SECONDS,
        .hud = true,
    };
    session->game->draw(session->state, &stage);
}

void bench_scene_rest(const struct assets *assets, nanos frame_began)
{
    while (renderer_worker_is_busy(assets->renderer) && clock_now() < frame_began + TICK_NANOS)
        clock_wait(NULL, 0, clock_now() + 100 * MICROSECOND);
}

static int by_time(const void *a, const void *b)
{
    return (*(const nanos *)a > *(const nanos *)b) - (*(const nanos *)a < *(const nanos *)b);
}

nanos times_rank(nanos *times, int count, int per_thousand)
{
    qsort(times, count, sizeof *times, by_time);
    return times[count * per_thousand / 1000];
}
