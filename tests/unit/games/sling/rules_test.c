#include "tests/unit/games/sling/fixture.h"

static const struct sling_aim MISS = {-30, 20};
static const struct player_input PRESS = {.pad = {.pressed = BUTTON_A, .released = BUTTON_A}};

static struct sling_rules rules;

static void begin(struct game_setup setup)
{
    sling_rules_finish(&rules);
    sling_rules_init(&rules, &setup, our_levels());
}

static void miss(void)
{
    shoot(&rules, MISS);
    wait_out(&rules, PHASE_FLIGHT);
}

TEST(a_drag_can_make_every_shot_and_a_tap_makes_none)
{
    for (int angle = SLING_ANGLE_MIN; angle <= SLING_ANGLE_MAX; angle++)
        for (int power = 30; power <= SLING_POWER_MAX; power++) {
            struct sling_aiming aiming =
                sling_aiming_make(STYLE_TOUCH, DIFFICULTY_NORMAL, TRIG_PORTABLE);
            const struct player_input down = finger_for((struct sling_aim){0}, true);
            const struct player_input up = finger_for((struct sling_aim){angle, power}, false);
            assert_false(sling_aiming_tick(&aiming, &down));
            assert_true(sling_aiming_tick(&aiming, &up));
            assert_int_equal(aiming.aim.angle, angle);
            assert_int_equal(aiming.aim.power, power);
        }
    begin(one_player(0, STYLE_TOUCH));
    shoot(&rules, (struct sling_aim){40, 10});
    shoot(&rules, (struct sling_aim){200, 90});
    assert_int_equal(rules.birds_used, 0);
}

TEST(a_stick_steps_by_one_and_runs_to_its_limits)
{
    begin(one_player(0, STYLE_STICK));
    const struct sling_aim *aim = &rules.aimings[0].aim;
    const int angle = aim->angle;
    tick_with(&rules, (struct player_input){.pad.pressed = BUTTON_UP});
    assert_int_equal(aim->angle, angle + 1);
    for (int i = 0; i < 100; i++)
        tick_with(&rules, (struct player_input){.pad.held = BUTTON_UP | BUTTON_LEFT});
    tick_with(&rules, PRESS);
    assert_int_equal(rules.phase, PHASE_FLIGHT);
    assert_int_equal(rules.last_aim.angle, SLING_ANGLE_MAX);
    assert_int_equal(rules.last_aim.power, SLING_POWER_MIN);
}

TEST(one_button_fixes_the_angle_and_then_the_power_that_were_shown)
{
    begin(one_player(0, STYLE_ONE_BUTTON));
    tick_with(&rules, PRESS);
    wait_ticks(&rules, 39);
    assert_int_equal(rules.aimings[0].aim.angle, 30);
    tick_with(&rules, PRESS);
    wait_ticks(&rules, 60);
    tick_with(&rules, PRESS);
    assert_int_equal(rules.phase, PHASE_FLIGHT);
    assert_int_equal(rules.last_aim.angle, 30);
    assert_int_equal(rules.last_aim.power, 65);
}

TEST(a_bomb_pulled_into_the_ground_is_not_lit)
{
    begin(one_player(LEVEL_BOMB, STYLE_TOUCH));
    tick_with(&rules, finger_for((struct sling_aim){0}, true));
    const struct sling_aim down = {SLING_ANGLE_MAX, SLING_POWER_MAX};
    for (int i = 0; i < 3 * SLING_FUSE_TICKS; i++) {
        tick_with(&rules, finger_for(down, true));
        assert_int_equal(rules.sim.fuse_ticks + rules.sim.event_count, 0);
    }
    tick_with(&rules, finger_for(down, false));
    wait_ticks(&rules, TICKS_PER_SECOND);
    assert_int_equal(rules.sim.bird, BIRD_BOMB);
    assert_int_equal(rules.phase, PHASE_FLIGHT);
    assert_false(rules.sim.bird_has_hit);
}

TEST(the_next_bird_loads_with_the_blast_and_smoke_outlasts_the_fragments_twice)
{
    const struct game_setup setup = one_player(LEVEL_BOMB, STYLE_TOUCH);
    struct sling_state *sling = sling_game.create(&setup, our_levels());
    shoot(&sling->rules, MISS);
    while (sling->rules.phase == PHASE_FLIGHT)
        sling_game.tick(sling, &(struct game_input){0}, &(struct cues){0});
    assert_int_equal(sling->rules.phase, PHASE_AIM);
    assert_int_equal(sling->rules.sim.events[0].type, SLING_BLAST);

    int ticks = 0;
    for (; sling->effects.smoke.count > 0; ticks++)
        sling_game.tick(sling, &(struct game_input){0}, &(struct cues){0});
    assert_in_range(ticks, 2 * SLING_FRAGMENT_TICKS, 2 * SLING_FRAGMENT_TICKS + 1);
    sling_game.destroy(sling);
}

TEST(a_shot_ends_at_rest_or_after_six_seconds)
{
    begin(one_player(0, STYLE_TOUCH));
    shoot(&rules, MISS);
    assert_in_range(wait_out(&rules, PHASE_FLIGHT), 30, 4 * TICKS_PER_SECOND);

    shoot(&rules, MISS);
    int ticks = 0;
    for (; rules.phase == PHASE_FLIGHT; ticks++) {
        body_set_velocity(rules.sim.entities[ENTITY_BIRD].body, vec(ticks % 2 ? 99 : -99, 0), 0);
        wait_ticks(&rules, 1);
    }
    assert_int_equal(ticks, 6 * TICKS_PER_SECOND);
}

TEST(a_lost_level_ends_the_play_and_difficulty_sets_the_birds)
{
    for (enum difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        struct game_setup setup = one_player(0, STYLE_TOUCH);
        setup.difficulty = difficulty;
        begin(setup);
        while (rules.phase == PHASE_AIM)
            miss();
        assert_int_equal(rules.birds_used, 4 - difficulty);
        wait_out(&rules, PHASE_SETTLE);
        assert_int_equal(wait_out(&rules, PHASE_LOST), SLING_LOST_TICKS);
        assert_true(sling_rules_status(&rules).over);
        assert_int_equal(rules.scores[0], 0);
    }
}

TEST(each_bird_over_par_costs_a_star_and_spare_birds_pay)
{
    for (int misses = 0; misses < 3; misses++) {
        begin(one_player(0, STYLE_TOUCH));
        for (int i = 0; i < misses; i++)
            miss();
        shoot(&rules, rules.level->solutions[0].shots[0].aim);
        wait_out(&rules, PHASE_FLIGHT);
        wait_out(&rules, PHASE_SETTLE);
        assert_int_equal(rules.stars, 3 - misses);
        wait_out(&rules, PHASE_WON);
        assert_int_equal(rules.bonus, (2 - misses) * SLING_BIRD_BONUS);
        assert_true(rules.scores[0] >= rules.bonus + 2 * 500);
        assert_int_equal(rules.level_index, 1);
    }
}

TEST(the_first_level_follows_the_last_and_keeps_no_body_of_it)
{
    begin(one_player(LEVEL_LAST, STYLE_TOUCH));
    let_expert_play(&rules, 0);
    wait_out(&rules, PHASE_WON);
    const uint64_t after_last = sling_sim_hash(&rules.sim, 0);
    begin(one_player(0, STYLE_TOUCH));
    assert_int_equal(sling_sim_hash(&rules.sim, 0), after_last);
}

TEST(a_play_ends_after_180_seconds_or_40_without_input)
{
    begin(one_player(0, STYLE_STICK));
    assert_int_equal(wait_out(&rules, PHASE_AIM), 40 * TICKS_PER_SECOND);
    assert_true(sling_rules_status(&rules).over);

    begin(one_player(0, STYLE_STICK));
    int ticks = 0;
    for (; !sling_rules_status(&rules).over; ticks++)
        tick_with(&rules, (struct player_input){.pad.pressed = BUTTON_UP});
    assert_int_equal(ticks, 180 * TICKS_PER_SECOND);
}

TEST(a_win_at_the_last_moment_pays_in_full)
{
    begin(one_player(0, STYLE_TOUCH));
    shoot(&rules, rules.level->solutions[0].shots[0].aim);
    wait_out(&rules, PHASE_FLIGHT);
    rules.ticks = SLING_PLAY_TICKS - 1;
    wait_ticks(&rules, 1);
    const struct game_status status = sling_rules_status(&rules);
    assert_true(status.over);
    assert_int_equal(rules.bonus, 2 * SLING_BIRD_BONUS);
    assert_int_equal(rules.win_count, 1);
    wait_ticks(&rules, 120);
    assert_int_equal(rules.scores[0], status.scores[0]);
}

TEST(two_players_take_turns_and_an_absent_one_is_passed_over)
{
    struct game_setup setup = one_player(0, STYLE_STICK);
    setup.players = 2;
    begin(setup);
    miss();
    assert_int_equal(rules.turn, 1);
    wait_ticks(&rules, 30);
    sling_rules_tick(&rules, &(struct game_input){{PRESS}});
    assert_int_equal(rules.phase, PHASE_AIM);
    wait_ticks(&rules, SLING_TURN_TICKS);
    assert_int_equal(rules.turn, 0);
    assert_int_equal(rules.birds_used, 1);

    miss();
    shoot(&rules, rules.level->solutions[0].shots[0].aim);
    wait_out(&rules, PHASE_FLIGHT);
    assert_int_equal(rules.scores[0], 0);
    assert_true(rules.scores[1] >= 1000);
}

static void touch_tick(struct sling_state *sling, struct input_frame *frame,
                       struct game_input *last)
{
    const struct view screen = view_of_screen(NULL, 480, 800);
    struct game_input input = {0};
    sling_game.touch(sling, &screen, frame->fingers, last, &input);
    sling_game.tick(sling, &input, &(struct cues){0});
    input_frame_clear_edges(frame);
    *last = input;
}

TEST(a_resting_hand_neither_takes_the_bird_nor_holds_it)
{
    const struct game_setup setup = one_player(LEVEL_DASHER, STYLE_TOUCH);
    struct sling_state *sling = sling_game.create(&setup, our_levels());
    struct input_frame frame = {0};
    struct game_input last = {0};
    finger_set(&frame.fingers[3], vec(0.5f, 0.5f), true);
    touch_tick(sling, &frame, &last);
    finger_set(&frame.fingers[0], vec(0.9f, 0.9f), true);
    touch_tick(sling, &frame, &last);
    finger_set(&frame.fingers[3], vec(0.5f - 40.0f / 480, 0.5f + 40.0f / 800), false);
    touch_tick(sling, &frame, &last);
    assert_int_equal(sling->rules.last_aim.angle, 45);
    assert_int_equal(sling->rules.last_aim.power, 71);

    touch_tick(sling, &frame, &last);
    assert_false(sling->rules.sim.bird_has_dashed);
    finger_set(&frame.fingers[1], vec(0.2f, 0.2f), true);
    finger_set(&frame.fingers[1], vec(0.2f, 0.2f), false);
    touch_tick(sling, &frame, &last);
    assert_true(sling->rules.sim.bird_has_dashed);
    sling_game.destroy(sling);
}

TEST(only_more_stars_make_a_new_record)
{
    const struct game_setup setup = one_player(0, STYLE_TOUCH);
    struct sling_state *sling = sling_game.create(&setup, our_levels());
    static struct record old, fresh[RECORDS_PER_PLAY];
    let_expert_play(&sling->rules, 0);
    assert_int_equal(sling_game.new_records(sling, (struct records){0}, fresh), 1);
    assert_string_equal(fresh[0].name, "sling/01-first-shift/normal");
    assert_int_equal(fresh[0].value, 3);
    old = fresh[0];
    assert_int_equal(sling_game.new_records(sling, (struct records){&old, 1}, fresh), 0);
    old.value = 2;
    assert_int_equal(sling_game.new_records(sling, (struct records){&old, 1}, fresh), 1);
    sling_game.destroy(sling);
}

TEST(any_input_keeps_the_rules_consistent)
{
    for (uint64_t seed = 0; seed < 9; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct game_setup setup = one_player(rng_int(&rng, 0, LEVEL_LAST), seed % STYLE_COUNT);
        setup.players = 1 + seed % 2;
        begin(setup);
        struct player_input input = {0};
        while (rules.phase != PHASE_OVER && rules.ticks < 1500) {
            const int before = rules.scores[0] + rules.scores[1];
            pad_next_tick(&input.pad);
            pad_set(&input.pad, 1u << rng_int(&rng, 0, 7), rng_chance(&rng, 0.4f));
            input.x = (int16_t)rng_next(&rng);
            input.y = (int16_t)rng_next(&rng);
            tick_with(&rules, input);
            assert_true(rules.birds_left >= 0 && rules.scores[0] + rules.scores[1] >= before);
            assert_true(rules.phase != PHASE_FLIGHT || rules.phase_ticks < SLING_SHOT_TICKS_MAX);
        }
        assert_true(rules.birds_used > 0 || rules.win_count > 0);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_drag_can_make_every_shot_and_a_tap_makes_none),
    cmocka_unit_test(a_stick_steps_by_one_and_runs_to_its_limits),
    cmocka_unit_test(one_button_fixes_the_angle_and_then_the_power_that_were_shown),
    cmocka_unit_test(a_bomb_pulled_into_the_ground_is_not_lit),
    cmocka_unit_test(the_next_bird_loads_with_the_blast_and_smoke_outlasts_the_fragments_twice),
    cmocka_unit_test(a_shot_ends_at_rest_or_after_six_seconds),
    cmocka_unit_test(a_lost_level_ends_the_play_and_difficulty_sets_the_birds),
    cmocka_unit_test(each_bird_over_par_costs_a_star_and_spare_birds_pay),
    cmocka_unit_test(the_first_level_follows_the_last_and_keeps_no_body_of_it),
    cmocka_unit_test(a_play_ends_after_180_seconds_or_40_without_input),
    cmocka_unit_test(a_win_at_the_last_moment_pays_in_full),
    cmocka_unit_test(two_players_take_turns_and_an_absent_one_is_passed_over),
    cmocka_unit_test(a_resting_hand_neither_takes_the_bird_nor_holds_it),
    cmocka_unit_test(only_more_stars_make_a_new_record),
    cmocka_unit_test(any_input_keeps_the_rules_consistent))
