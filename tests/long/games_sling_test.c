#include <stdio.h>
#include <stdlib.h>

#include "games/sling/bot.h"
#include "tests/unit/support/test.h"

enum { PLAYS = 21 };

static void *levels;

struct bot_result {
    int ticks, score, wins;
    uint64_t hash;
};

static struct bot_result simulate(enum skill skill, struct game_setup setup)
{
    if (!levels) {
        struct problems problems = {0};
        struct theme *theme = theme_create(test_share(), "", &problems);
        levels = level_set_load(&sling_level_builder, theme, &problems);
    }
    struct sling_rules rules;
    struct sling_bot bot;
    sling_rules_init(&rules, &setup, levels);
    sling_bot_init(&bot, skill, setup.seed);
    while (rules.phase != PHASE_OVER) {
        sling_rules_tick(&rules, &(struct game_input){{sling_bot_play(&bot, &rules, 0)}});
        assert_true(rules.ticks <= SLING_PLAY_TICKS);
    }
    const struct bot_result result = {rules.ticks, rules.scores[0], rules.win_count,
                                      sling_rules_hash(&rules)};
    sling_rules_finish(&rules);
    return result;
}

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static int median(int values[PLAYS])
{
    qsort(values, PLAYS, sizeof values[0], compare);
    return values[PLAYS / 2];
}

// Returns the median seconds of a novice who starts at the first level.
static int novice_seconds(enum difficulty difficulty, enum control_style style)
{
    int ticks[PLAYS], scores[PLAYS], wins[PLAYS];
    for (int i = 0; i < PLAYS; i++) {
        const struct bot_result result =
            simulate(SKILL_NOVICE,
                     (struct game_setup){
                         .seed = i, .players = 1, .styles = {style}, .difficulty = difficulty});
        ticks[i] = result.ticks;
        scores[i] = result.score;
        wins[i] = result.wins;
    }
    const int seconds = median(ticks) / TICKS_PER_SECOND;
    printf("novice, difficulty %d, style %d: %d s, %d levels, %d points\n", difficulty, style,
           seconds, median(wins), median(scores));
    assert_true(median(scores) > 0);
    return seconds;
}

// The clock keeps any play within three minutes, so the median must be one that was lost.
TEST(the_novice_lasts_from_half_a_minute_to_under_three)
{
    int normal = 0;
    for (enum control_style style = 0; style < STYLE_COUNT; style++) {
        normal = novice_seconds(DIFFICULTY_NORMAL, style);
        assert_in_range(normal, 30, 179);
    }
    assert_true(novice_seconds(DIFFICULTY_EASY, STYLE_TOUCH) > normal);
    assert_true(novice_seconds(DIFFICULTY_HARD, STYLE_TOUCH) < normal);
}

TEST(each_bot_ends_and_repeats_from_any_level_and_seed)
{
    for (int seed = 0; seed < 15; seed++) {
        const enum skill skill = seed % 2 ? SKILL_NOVICE : SKILL_EXPERT;
        const struct game_setup setup = {.seed = seed,
                                         .players = 1,
                                         .styles = {seed % STYLE_COUNT},
                                         .difficulty = DIFFICULTY_NORMAL,
                                         .level = seed};
        const struct bot_result result = simulate(skill, setup);
        assert_int_equal(simulate(skill, setup).hash, result.hash);
        assert_true(skill == SKILL_NOVICE || result.score >= SLING_GOLD_SCORE);
    }
}

RUN_TESTS(cmocka_unit_test(the_novice_lasts_from_half_a_minute_to_under_three),
          cmocka_unit_test(each_bot_ends_and_repeats_from_any_level_and_seed))
