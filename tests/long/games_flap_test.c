#include <string.h>

#include "games/flap/rules/rules.h"
#include "games/kit/reflexes.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/test.h"

extern const struct game flap_game;

static struct bot_plays plays_on(enum difficulty difficulty, enum skill skill, int seeds)
{
    const struct game_setup setup = {.players = 1, .difficulty = difficulty, .lives = 3};
    const struct bot_plays plays = test_bot_plays(&flap_game, setup, skill, seeds);
    print_message("difficulty %d: median %d s and %d points; at most %d s, at least %d points\n",
                  difficulty, plays.median_seconds, plays.median_score, plays.longest_seconds,
                  plays.least_score);
    return plays;
}

TEST(the_expert_scores_20_on_each_of_100_seeds_and_ends)
{
    const struct bot_plays plays = plays_on(DIFFICULTY_NORMAL, SKILL_EXPERT, 100);
    assert_true(plays.least_score >= 20);
    assert_true(plays.longest_seconds < 120);
}

TEST(the_novices_medians_hold)
{
    assert_in_range(plays_on(DIFFICULTY_EASY, SKILL_NOVICE, 101).median_seconds, 75, 110);
    assert_in_range(plays_on(DIFFICULTY_NORMAL, SKILL_NOVICE, 101).median_seconds, 35, 55);
    assert_in_range(plays_on(DIFFICULTY_HARD, SKILL_NOVICE, 101).median_seconds, 12, 26);
}

TEST(the_novice_flies_longer_when_taps_add)
{
    const struct game_setup setup = {
        .players = 1, .difficulty = DIFFICULTY_NORMAL, .lives = 3, .variant = FLAP_TAP_ADDS};
    const struct bot_plays plays = test_bot_plays(&flap_game, setup, SKILL_NOVICE, 11);
    print_message("taps add: median %d s and %d points\n", plays.median_seconds,
                  plays.median_score);
    assert_true(plays.median_seconds > 90);
}

enum { PAIR_TICKS = 124, SPEEDS = 128 };

// Two towers as near and as narrow as they ever are, and the flights through them that were tried.
struct pair {
    enum flap_tap tap;
    struct flap_tower towers[2];
    bool tried[PAIR_TICKS][FLAP_GROUND / 2 + 1][SPEEDS][2];
};

static bool gets_through(struct pair *pair, struct flap_motion motion, int tick, int rest)
{
    motion.at.x = (float)tick * FLAP_SCROLL_SPEED / TICKS_PER_SECOND;
    if (motion.at.y >= FLAP_GROUND || flap_tower_clearance(&pair->towers[0], motion.at) < 0 ||
        flap_tower_clearance(&pair->towers[1], motion.at) < 0)
        return false;
    if (tick == PAIR_TICKS)
        return true;
    const int speed = wrap((int)lrintf(motion.speed / (FLAP_GRAVITY * TICK_SECONDS)), SPEEDS);
    bool *tried = &pair->tried[tick][(int)motion.at.y / 2][speed][rest <= 0];
    if (*tried)
        return false;
    *tried = true;

    struct flap_motion tapped = {motion.at, flap_tapped_speed(pair->tap, motion.speed)};
    flap_motion_fall(&motion);
    flap_motion_fall(&tapped);
    return gets_through(pair, motion, tick + 1, rest - 1) ||
           (rest <= 0 && gets_through(pair, tapped, tick + 1, REFLEXES_PRESS_GAP_TICKS - 1));
}

TEST(each_gap_can_be_reached_from_the_last_at_ten_taps_a_second)
{
    static struct pair pair;
    for (pair.tap = FLAP_TAP_SETS; pair.tap <= FLAP_TAP_ADDS; pair.tap++) {
        for (int from = 120; from <= 300; from += 20) {
            for (int to = 120; to <= 300; to += 20) {
                memset(pair.tried, 0, sizeof pair.tried);
                pair.towers[0] = (struct flap_tower){200, from, 50};
                pair.towers[1] = (struct flap_tower){370, to, 50};
                if (!gets_through(&pair, (struct flap_motion){.at.y = from}, 0, 0))
                    fail_msg("no way from %d to %d with tap %d", from, to, pair.tap);
            }
        }
    }
}

RUN_TESTS(cmocka_unit_test(the_expert_scores_20_on_each_of_100_seeds_and_ends),
          cmocka_unit_test(the_novices_medians_hold),
          cmocka_unit_test(the_novice_flies_longer_when_taps_add),
          cmocka_unit_test(each_gap_can_be_reached_from_the_last_at_ten_taps_a_second))
