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

enum one_button_driver { HOLDER, NOVICE, EXPERT, DRIVERS };

static struct game_status race_by_one_button(int level, int seed, enum one_button_driver driver,
                                             int *place)
{
    struct game_setup setup = test_race_setup(level, STYLE_ONE_BUTTON);
    setup.seed = seed;
    struct race race;
    struct race_bot bot;
    race_init(&race, &setup, test_track(level));
    race_bot_init(&bot, driver == NOVICE ? SKILL_NOVICE : SKILL_EXPERT, seed);
    while (race.phase <= RACE_RUNNING)
        race_tick(&race, &(struct game_input){
                             .players[0].pad = driver == HOLDER ? (struct pad){.held = BUTTON_A}
                                                                : race_bot_play(&bot, &race, 0)});
    assert_true(race.racers[0].finish_tick > 0);
    *place = race.racers[0].place;
    const struct game_status status = race_status(&race);
    race_finish(&race);
    return status;
}

TEST(with_one_button_all_finish_but_only_timing_wins)
{
    enum { RACES = 8 * TRACK_COUNT };
    static const char *const names[DRIVERS] = {"holding", "novice", "expert"};
    int wins[DRIVERS] = {0}, medians[DRIVERS];
    for (enum one_button_driver driver = 0; driver < DRIVERS; driver++) {
        int scores[RACES], places[RACES];
        for (int i = 0; i < RACES; i++) {
            scores[i] = race_by_one_button(i % TRACK_COUNT, 1 + i / TRACK_COUNT, driver, &places[i])
                            .scores[0];
            wins[driver] += places[i] == 1;
        }
        medians[driver] = test_median(scores, RACES);
        print_message("one button, %s: %d wins of %d, median place %d and score %d\n",
                      names[driver], wins[driver], RACES, test_median(places, RACES),
                      medians[driver]);
    }
    assert_true(wins[HOLDER] <= 1 && wins[EXPERT] >= RACES / 8);
    assert_true(medians[HOLDER] < medians[NOVICE] && medians[NOVICE] < medians[EXPERT]);
}

RUN_TESTS(cmocka_unit_test(with_one_button_all_finish_but_only_timing_wins),
          cmocka_unit_test(on_every_track_all_finish_the_lead_changes_and_the_novice_is_mid_field),
          cmocka_unit_test(the_expert_can_win_every_track_on_hard))
