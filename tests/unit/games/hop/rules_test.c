#include "games/hop/rules/rules.h"

#include "games/hop/view/scenery.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/test.h"

extern const struct game hop_game;

static const struct game_input PRESS = {.players[0].pad = {BUTTON_A, BUTTON_A}}, NOTHING;

static struct game_setup setup_of(uint64_t seed, int players)
{
    return (struct game_setup){
        .seed = seed, .players = players, .difficulty = DIFFICULTY_NORMAL, .lives = 3};
}

static struct hop_rules start(uint64_t seed, int players)
{
    const struct game_setup setup = setup_of(seed, players);
    struct hop_rules rules = hop_rules_make(&setup);
    hop_rules_tick(&rules, &PRESS);
    return rules;
}

static void run_unharmed(struct hop_rules *rules, int ticks)
{
    while (ticks-- > 0) {
        rules->party.members[0].safe_ticks = 2;
        hop_rules_tick(rules, &NOTHING);
    }
}

static void run_until_crash(struct hop_rules *rules)
{
    while (party_is_alive(&rules->party, 0))
        hop_rules_tick(rules, &NOTHING);
}

// Plays by jumping whenever on the ground, and returns the score.
static int jump_all_the_time(uint64_t seed, int hold)
{
    struct hop_rules rules = start(seed, 1);
    for (int held = 0; rules.party.members[0].life != LIFE_OUT; held++) {
        const bool press = !rules.gophers[0].motion.in_air;
        held = press ? 0 : held;
        hop_rules_tick(&rules, &(struct game_input){.players[0].pad = {held < hold ? BUTTON_A : 0,
                                                                       press ? BUTTON_A : 0}});
    }
    return rules.party.members[0].score;
}

TEST(the_scroll_starts_at_1_with_each_life_and_gains_a_thousandth_a_tick)
{
    struct hop_rules rules = start(1, 1);
    for (int life = 0; life < 3; life++) {
        assert_int_equal(rules.speed, 1001);
        const int64_t from = rules.scroll;
        const int foreseen = hop_rules_x_after(&rules, 0, 1000);
        run_unharmed(&rules, 1000);
        assert_int_equal(rules.speed, 2001);
        assert_int_equal(rules.scroll - from, 1500500);
        assert_int_equal(rules.gophers[0].motion.x, foreseen);
        run_until_crash(&rules);
        while (rules.party.members[0].life == LIFE_LOST)
            hop_rules_tick(&rules, &NOTHING);
    }
}

TEST(a_respawn_does_not_slow_those_who_still_run)
{
    struct hop_rules rules = start(1, 2);
    run_unharmed(&rules, 1999);
    assert_int_equal(rules.party.members[1].life, LIFE_OUT);
    assert_int_equal(rules.speed, 3000);
}

TEST(a_death_leaps_at_7_5_and_falls_through_the_ground_as_the_scroll_stops)
{
    struct hop_rules rules = start(1, 1);
    rules.party.members[0].lives = 1;
    run_unharmed(&rules, 6000);
    run_until_crash(&rules);
    assert_int_equal(rules.gophers[0].motion.rise, 75);
    int ticks = 0;
    for (; !party_status(&rules.party, 1, 2).over; ticks++) {
        const int speed = rules.speed;
        hop_rules_tick(&rules, &PRESS);
        assert_true(rules.speed < speed || speed == 0);
    }
    assert_true(ticks <= 4 * TICKS_PER_SECOND);
    assert_int_equal(rules.speed, 0);
    assert_true(rules.gophers[0].motion.height < -2000);
}

TEST(the_score_is_tiles_plus_crystals_and_each_player_can_take_each_once)
{
    const struct game_setup setup = setup_of(1, 2);
    struct hop_rules rules = hop_rules_make(&setup);
    rules.course = hop_course_from_text("2");
    rules.course.columns[20].crystal = 32 + 16;
    rules.course.columns[22].crystal = 32 + 80;
    while (rules.gophers[0].motion.x < HOP_START_X + 20 * HOP_TILE)
        hop_rules_tick(&rules, &NOTHING);
    assert_int_equal(rules.party.members[0].score, 20 + 5);
    assert_int_equal(rules.party.members[1].score, 20 + 5);
}

TEST(about_one_column_in_five_changes_height_within_six_tiles_and_some_wobble)
{
    int columns = 0, changes = 0, wobbles = 0;
    for (int seed = 0; seed < 30; seed++) {
        struct hop_rules rules = start(seed, 1);
        for (int i = HOP_START_X / HOP_TILE + 8; rules.speed < 3000; i++, columns++) {
            while (i >= rules.course.count)
                run_unharmed(&rules, 1);
            const struct hop_column *column = hop_course_column(&rules.course, i);
            assert_in_range(column->level, 1, 6);
            assert_true(column->wobble * 3 <= HOP_TILE);
            assert_true(column->level < 6 || !column->wobble);
            changes += column->level != hop_course_column(&rules.course, i - 1)->level;
            wobbles += column->wobble > 0;
        }
    }
    assert_in_range(changes * 100 / columns, 17, 23);
    assert_in_range(wobbles * 100 / columns, 5, 25);
}

TEST(every_screen_shows_16_tiles_up_and_16_ahead_and_only_ground_that_is_laid)
{
    struct hop_rules rules = start(1, 1);
    run_unharmed(&rules, 3000);
    const int laid = (rules.course.count - 2) * HOP_TILE - rules.gophers[0].motion.x;
    for (int width = 270; width <= 1120; width += 10) {
        const struct view screen = view_of_screen(NULL, width, 480);
        const struct rect seen =
            rect_grow(hop_camera(&(struct stage){.view = screen}, 1).bounds, 0.01f);
        assert_true(rect_contains(seen, vec(0, 0)) && rect_contains(seen, vec(32 + 256, -256)));
        assert_true(seen.x + seen.width < laid);
    }
}

TEST(the_novice_lasts_30_to_90_seconds_and_thrice_outscores_endless_jumping)
{
    enum { SEEDS = 21 };
    const struct bot_plays novice = test_bot_plays(&hop_game, setup_of(0, 1), SKILL_NOVICE, SEEDS);
    assert_in_range(novice.median_seconds, 30, 90);
    for (int hold = 1; hold <= HOP_FULL_HOLD; hold += 1 + hold / 3) {
        int scores[SEEDS];
        for (int i = 0; i < SEEDS; i++)
            scores[i] = jump_all_the_time(i + 1, hold);
        assert_true(test_median(scores, SEEDS) * 3 < novice.median_score);
    }
}

// When this fails, replays have changed too: raise the rules' version.
TEST(a_seed_and_its_presses_give_a_known_state)
{
    struct hop_rules rules = start(42, 1);
    for (int tick = 1; tick < 700; tick++)
        hop_rules_tick(&rules, &(struct game_input){.players[0].pad = {tick % 70 < 9 ? BUTTON_A : 0,
                                                                       tick % 70 ? 0 : BUTTON_A}});
    assert_int_equal(hop_rules_hash(&rules), 0x6ae4e6a725222b0f);
    assert_int_equal(hop_game.rules_version, 1);
}

RUN_TESTS(
    cmocka_unit_test(the_scroll_starts_at_1_with_each_life_and_gains_a_thousandth_a_tick),
    cmocka_unit_test(a_respawn_does_not_slow_those_who_still_run),
    cmocka_unit_test(a_death_leaps_at_7_5_and_falls_through_the_ground_as_the_scroll_stops),
    cmocka_unit_test(the_score_is_tiles_plus_crystals_and_each_player_can_take_each_once),
    cmocka_unit_test(about_one_column_in_five_changes_height_within_six_tiles_and_some_wobble),
    cmocka_unit_test(every_screen_shows_16_tiles_up_and_16_ahead_and_only_ground_that_is_laid),
    cmocka_unit_test(the_novice_lasts_30_to_90_seconds_and_thrice_outscores_endless_jumping),
    cmocka_unit_test(a_seed_and_its_presses_give_a_known_state))
