#include "app/exhibit.h"

#include <stdlib.h>

#include "platform/system/clock.h"

struct play *exhibit_create(const struct media *media, const struct game *game, int players,
                            enum skill skill, int level, uint64_t seed)
{
    struct game_setup setup = {
        .seed = seed,
        .players = players,
        .difficulty = DIFFICULTY_NORMAL,
        .lives = 3,
        .level = wrap(level, shelf_level_count(media->shelf, game)),
    };
    for (int i = 0; i < players; i++)
        setup.styles[i] = STYLE_STICK;
    struct play *play = play_create(media->shelf, game, &setup);
    play_seat_bots(play, skill);
    return play;
}

void exhibit_tick(struct play *play)
{
    play_tick(play, NULL, &(struct cues){0});
}

void exhibit_draw(const struct play *play, const struct media *media, int width, int height,
                  enum rotation rotation)
{
    const struct stage stage = {
        .view = renderer_begin(media->renderer, width, height, rotation),
        .theme = media->theme,
        .blend = 1,
        .seconds = play->ticks * TICK_SECONDS,
        .hud = true,
    };
    play->game->draw(play->state, &stage);
}

void exhibit_rest(const struct media *media, nanos frame_began)
{
    while (renderer_is_preparing(media->renderer) && clock_now() < frame_began + TICK_NANOS)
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
