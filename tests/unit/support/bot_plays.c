#include "tests/unit/support/bot_plays.h"

#include <stdlib.h>

#include "tests/unit/support/test.h"

enum { MOST_SEEDS = 200, LONGEST_TICKS = 600 * TICKS_PER_SECOND };

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int test_median(int *numbers, int count)
{
    qsort(numbers, count, sizeof *numbers, compare);
    return numbers[count / 2];
}

struct bot_plays test_bot_plays(const struct game *game, struct game_setup setup, enum skill skill,
                                int seeds)
{
    assert_in_range(seeds, 1, MOST_SEEDS);
    int seconds[MOST_SEEDS] = {0}, scores[MOST_SEEDS] = {0};
    for (int i = 0; i < seeds; i++) {
        setup.seed = i + 1;
        void *state = game->create(&setup, NULL), *bot = allocate(1, game->bot.size);
        game->bot.init(bot, skill, setup.seed);
        int ticks = 0;
        for (; !game->status(state).over; ticks++) {
            assert_true(ticks < LONGEST_TICKS);
            const struct game_input input = {.players[0] = game->bot.play(bot, state, 0)};
            game->tick(state, &input, &(struct cues){0});
        }
        seconds[i] = ticks / TICKS_PER_SECOND;
        scores[i] = game->status(state).scores[0];
        game->destroy(state);
        free(bot);
    }
    const int median_seconds = test_median(seconds, seeds);
    const int median_score = test_median(scores, seeds);
    return (struct bot_plays){median_seconds, seconds[seeds - 1], median_score, scores[0]};
}

struct session *test_replay(struct level_cache *level_cache, const struct session *session)
{
    size_t size;
    uint8_t *bytes = replay_encode(&session->replay, &size);
    struct session *again = session_create_replay(level_cache, bytes, size, &(struct error){0});
    free(bytes);
    assert_non_null(again);
    while (!session_is_done(again))
        session_tick(again, NULL, &(struct cues){0});
    return again;
}

void test_assert_replays(struct level_cache *level_cache, const struct session *session)
{
    struct session *again = test_replay(level_cache, session);
    assert_false(again->desynced);
    assert_int_equal(again->ticks, session->ticks);
    assert_int_equal(again->status.over, session->status.over);
    assert_memory_equal(again->status.scores, session->status.scores, sizeof again->status.scores);
    assert_int_equal(again->timed_out, session->timed_out);
    assert_memory_equal(again->continues, session->continues, sizeof again->continues);
    session_destroy(again);
}
