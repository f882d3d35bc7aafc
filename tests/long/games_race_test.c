#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/race_tracks.h"

enum { SEEDS = 50, HARD_SEEDS = 25, OPENING_BUMPS_MAX = 2 * RACERS };

// Returns the number of races in which the lead changed.
static int sweep_track(int level, int places[SEEDS])
{
    struct game_setup setup = test_race_setup(level, STYLE_TOUCH);
    int changed = 0, stuck = 0, ticks[SEEDS], bumps[SEEDS];
    for (int i = 0; i < SEEDS; i++) {
        setup.seed = i + 1;
        const struct race_report report = test_watch_race(setup, SKILL_NOVICE, true);
        changed += report.lead_changes > 0;
        stuck = MAX(stuck, report.longest_stuck_ticks);
        places[i] = report.place;
        bumps[i] = report.opening_bumps;
        ticks[i] = report.ticks;
    }
    const int seconds = test_median(ticks, SEEDS) / TICKS_PER_SECOND;
    print_message("track %d: novice's median place %d and play %d s; lead changed in %d of %d; "
                  "longest stuck %.2f s; %d bumps in the opening\n",
                  level + 1, test_median(places, SEEDS), seconds, changed, SEEDS,
                  stuck * TICK_SECONDS, test_median(bumps, SEEDS));
    assert_true(stuck <= 3 * TICKS_PER_SECOND);
    // On the ice it changes in about half of all races, so 50 seeds can give far fewer.
    assert_true(changed > SEEDS / 4);
    assert_true(test_median(bumps, SEEDS) <= OPENING_BUMPS_MAX);
    assert_in_range(seconds, 30, 180);
    return changed;
}

TEST(on_every_track_all_finish_the_lead_changes_and_the_novice_is_mid_field)
{
    int places[TRACK_COUNT * SEEDS], changed = 0;
    for (int level = 0; level < TRACK_COUNT; level++)
        changed += sweep_track(level, &places[level * SEEDS]);
    assert_true(changed > TRACK_COUNT * SEEDS / 2);
    assert_in_range(test_median(places, COUNT_OF(places)), 3, 6);
}

TEST(the_expert_can_win_every_track_on_hard)
{
    for (int level = 0; level < TRACK_COUNT; level++) {
        struct game_setup setup = test_race_setup(level, STYLE_STICK);
        setup.difficulty = DIFFICULTY_HARD;
        while (test_watch_race(setup, SKILL_EXPERT, false).place > 1)
            assert_true(++setup.seed <= HARD_SEEDS);
    }
}

RUN_TESTS(cmocka_unit_test(on_every_track_all_finish_the_lead_changes_and_the_novice_is_mid_field),
          cmocka_unit_test(the_expert_can_win_every_track_on_hard))
