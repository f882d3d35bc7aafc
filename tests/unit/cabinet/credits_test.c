#include "cabinet/ui/overlay.h"
#include "controls/controls.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

static int credits(const struct test_cabinet *cab)
{
    return ledger_credits(cab->ledger).count;
}

TEST(a_play_costs_each_player_a_credit)
{
    struct test_cabinet *cab =
        test_cabinet_create("flap", "coins.mode=paid coins.per_credit=2", NULL);
    test_cabinet_coin(cab);
    test_cabinet_press(cab, 0, BUTTON_START);
    assert_true(test_cabinet_shows(cab, "attract"));
    assert_false(cab->requests->lamps.start[0]);
    for (int i = 0; i < 4; i++)
        test_cabinet_coin(cab);
    test_cabinet_draw(cab);
    for (int pad = 0; pad < 3; pad++)
        test_cabinet_press(cab, pad, BUTTON_START);
    test_cabinet_run(cab, 3 * TICKS_PER_SECOND);
    assert_true(test_cabinet_logged(cab, "start game=flap players=2"));
    assert_int_equal(credits(cab), 0);
    assert_int_equal(cab->requests->lamps.meter_pulses, 5);

    test_cabinet_coin(cab);
    test_cabinet_run_to(cab, "result", 40);
    test_cabinet_run(cab, 2 * TICKS_PER_SECOND);
    test_cabinet_press(cab, 0, BUTTON_A);
    assert_false(test_cabinet_shows(cab, "play"));
    assert_int_equal(credits(cab), 1);
    test_cabinet_destroy(cab);
}

TEST(steady_tapping_types_no_name_and_spends_nothing_until_the_screens_have_had_their_time)
{
    for (int names = 0; names <= 1; names++) {
        struct test_cabinet *cab = test_cabinet_create(
            "flap", names ? "coins.mode=paid" : "coins.mode=paid scores.names=off", NULL);
        for (int i = 0; i < 3; i++)
            test_cabinet_coin(cab);
        int ticks_after = 0;
        while (!ticks_after || !test_cabinet_shows(cab, "attract")) {
            pad_set(&cab->input.pads[0], BUTTON_A, cab->cabinet->ticks % 48 < 3);
            test_cabinet_run(cab, 1);
            ticks_after += test_cabinet_logged(cab, "screen name=result");
            assert_true(ticks_after < 25 * TICKS_PER_SECOND);
        }
        assert_true(ticks_after >= 20 * TICKS_PER_SECOND);
        assert_int_equal(credits(cab), 2);
        assert_int_equal(test_cabinet_logged(cab, "screen name=initials"), names);
        assert_string_equal(
            ledger_leaderboards(cab->ledger)->items[0].tables[SPAN_ALL_TIME].rows[0].name, UNNAMED);
        test_cabinet_destroy(cab);
    }
}

TEST(the_lockout_closes_at_the_cap)
{
    struct test_cabinet *cab =
        test_cabinet_create("flap", "coins.mode=paid coins.max_credits=2", NULL);
    for (int coins = 0; coins < 4; coins++) {
        assert_int_equal(cab->requests->lamps.accept_coins, coins < 2);
        test_cabinet_coin(cab);
    }
    assert_int_equal(credits(cab), 2);
    assert_int_equal(test_cabinet_counter(cab, "coins"), 4);
    test_cabinet_destroy(cab);
}

TEST(a_play_cut_short_gives_its_credit_back_once)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", "refund");
    test_cabinet_coin(cab);
    for (int crash = 0; crash <= 1; crash++) {
        test_cabinet_press(cab, 0, BUTTON_START);
        test_cabinet_run(cab, 2 * TICKS_PER_SECOND);
        assert_int_equal(credits(cab), 0);
        test_cabinet_restart(cab, crash);
        test_cabinet_restart(cab, crash);
        assert_int_equal(credits(cab), 1);
    }
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_run_to(cab, "result", 40);
    test_cabinet_restart(cab, true);
    assert_int_equal(credits(cab), 0);
    assert_int_equal(test_cabinet_counter(cab, "refunds"), 2);
    test_cabinet_destroy(cab);
}

TEST(a_press_in_mid_coin_loses_no_bonus)
{
    for (int gap_ms = 100; gap_ms <= 1000; gap_ms += 450) {
        struct test_cabinet *cab = test_cabinet_create(
            "flap", "coins.mode=paid coins.per_credit=5 coins.bonus_every=2", NULL);
        for (int pulse = 1; pulse <= 10; pulse++) {
            test_cabinet_coin(cab);
            pad_set(&cab->input.pads[0], BUTTON_A, pulse > 5 && pulse % 2 == 0);
            test_cabinet_run(cab, TICKS_FROM_MS(gap_ms) - 2);
        }
        test_cabinet_run(cab, 2 * TICKS_PER_SECOND);
        assert_int_equal(test_cabinet_counter(cab, "credits_played"), 1);
        assert_int_equal(credits(cab), 2);
        test_cabinet_destroy(cab);
    }
}

TEST(progress_towards_a_bonus_lapses_after_two_idle_minutes)
{
    for (int seconds = 119; seconds <= 121; seconds += 2) {
        struct test_cabinet *cab =
            test_cabinet_create("flap", "coins.mode=paid coins.bonus_every=2", NULL);
        test_cabinet_coin(cab);
        test_cabinet_run(cab, seconds * TICKS_PER_SECOND);
        test_cabinet_coin(cab);
        assert_int_equal(credits(cab), seconds < 120 ? 3 : 2);
        test_cabinet_destroy(cab);
    }
}

TEST(a_lower_price_turns_the_part_credit_into_credits)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", NULL);
    live_settings_set(cab->cabinet, SETTING(coins.per_credit), "10");
    for (int pulse = 0; pulse < 17; pulse++)
        test_cabinet_coin(cab);
    live_settings_set(cab->cabinet, SETTING(coins.per_credit), "3");
    test_cabinet_run(cab, 2);
    assert_int_equal(credits(cab), 3);
    assert_int_equal(ledger_credits(cab->ledger).part, 1);
    assert_true(money_balances(&ledger_books(cab->ledger)->money));
    test_cabinet_destroy(cab);
}

TEST(on_a_failed_disk_the_meter_counts_and_the_screen_asks_for_no_coins)
{
    test_file("no-folder", "");
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", "no-folder/state");
    assert_string_equal(overlay_prompt(cab->cabinet), "cabinet/no-coins");
    assert_false(cab->requests->lamps.accept_coins);
    cab->input.coin_pulses[0] = 3;
    test_cabinet_run(cab, 1);
    assert_int_equal(cab->requests->lamps.meter_pulses, 3);
    assert_string_equal(cab->requests->cues.shots[0].name, "cabinet/coin");
    assert_string_equal(overlay_prompt(cab->cabinet), "cabinet/press-or-touch");
    test_cabinet_destroy(cab);
}

TEST(pulses_on_an_unbound_input_are_counted_and_buy_nothing)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", NULL);
    cab->input.stray_coin_pulses = 8;
    test_cabinet_run(cab, 2);
    assert_int_equal(test_cabinet_counter(cab, "coins_unbound"), 8);
    assert_int_equal(credits(cab) + cab->requests->lamps.meter_pulses, 0);
    test_cabinet_destroy(cab);
}

static void restart_on_a_stalled_disk(struct test_cabinet *cab)
{
    test_cabinet_run(cab, 1);
    cab->disk_stalled = true;
    test_cabinet_restart(cab, false);
}

static void let_the_disk_answer(struct test_cabinet *cab)
{
    cab->disk_stalled = false;
    test_cabinet_run(cab, 2);
}

static bool start_is_free(struct test_cabinet *cab)
{
    test_cabinet_press(cab, 0, BUTTON_START);
    return test_cabinet_shows(cab, "play");
}

TEST(nobody_plays_free_before_a_slow_disk_says_that_they_may)
{
    for (int paid = 0; paid < 2; paid++) {
        struct test_cabinet *cab =
            test_cabinet_create("flap", "", paid ? "slow-paid" : "slow-free");
        live_settings_set(cab->cabinet, SETTING(coins.mode), paid ? "paid" : NULL);
        restart_on_a_stalled_disk(cab);
        for (int seconds = 0; seconds < 40; seconds++) {
            assert_false(start_is_free(cab));
            test_cabinet_run(cab, TICKS_PER_SECOND);
        }
        test_cabinet_draw(cab);
        let_the_disk_answer(cab);
        assert_int_equal(start_is_free(cab), !paid);
        test_cabinet_destroy(cab);
    }
}

TEST(coins_wait_for_the_prices_on_a_slow_disk)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", "slow-prices");
    live_settings_set(cab->cabinet, SETTING(coins.per_credit), "3");
    restart_on_a_stalled_disk(cab);
    test_cabinet_run(cab, 25 * TICKS_PER_SECOND);
    for (int coins = 0; coins < 7; coins++)
        test_cabinet_coin(cab);
    assert_int_equal(cab->requests->lamps.meter_pulses, 7);
    assert_int_equal(credits(cab), 0);
    let_the_disk_answer(cab);
    assert_int_equal(credits(cab), 2);
    assert_int_equal(test_cabinet_counter(cab, "coins"), 7);
    assert_int_equal(cab->requests->lamps.meter_pulses, 7);
    test_cabinet_destroy(cab);
}

TEST(a_store_that_fails_or_cannot_change_the_mode_does_not_hold_up_free_play)
{
    test_file("not-a-folder", "");
    struct test_cabinet *cab = test_cabinet_create("flap", "", "not-a-folder/state");
    assert_true(disk_in_trouble(ledger_disk(cab->ledger).condition));
    assert_true(start_is_free(cab));
    test_cabinet_destroy(cab);

    cab = test_cabinet_create("flap", "coins.mode=free", "slow-set");
    restart_on_a_stalled_disk(cab);
    test_cabinet_run(cab, 6 * TICKS_PER_SECOND);
    assert_true(start_is_free(cab));
    test_cabinet_destroy(cab);
}

TEST(what_is_set_before_a_slow_disk_answers_undoes_nothing_else)
{
    static const char bindings[] = "bind\tcoin1\tKEY_A\tboard\tusb-1\talone\n";
    struct test_cabinet *cab = test_cabinet_create("flap", "", "slow-menu");
    cab->config = test_file("slow-menu.conf", "[coins]\nper_credit = 2\n");
    test_cabinet_restart(cab, false);
    live_settings_set(cab->cabinet, SETTING(coins.per_credit), NULL);
    live_settings_set(cab->cabinet, SETTING(coins.per_credit), "5");
    ledger_kv_set(cab->ledger, CONTROLS_KEY, bindings);
    restart_on_a_stalled_disk(cab);
    test_cabinet_run(cab, 6 * TICKS_PER_SECOND);
    live_settings_set(cab->cabinet, SETTING(audio.volume), "35");
    controls_forget_calibration(cab->controls);
    test_cabinet_run(cab, 1);
    let_the_disk_answer(cab);
    assert_int_equal(cabinet_settings(cab->cabinet)->audio.volume, 35);
    assert_int_equal(cabinet_settings(cab->cabinet)->coins.per_credit, 5);
    assert_string_equal(ledger_kv_get(cab->ledger, CONTROLS_KEY), bindings);
    test_cabinet_destroy(cab);
}

RUN_TESTS(
    cmocka_unit_test(a_play_costs_each_player_a_credit),
    cmocka_unit_test(
        steady_tapping_types_no_name_and_spends_nothing_until_the_screens_have_had_their_time),
    cmocka_unit_test(the_lockout_closes_at_the_cap),
    cmocka_unit_test(a_play_cut_short_gives_its_credit_back_once),
    cmocka_unit_test(a_press_in_mid_coin_loses_no_bonus),
    cmocka_unit_test(progress_towards_a_bonus_lapses_after_two_idle_minutes),
    cmocka_unit_test(a_lower_price_turns_the_part_credit_into_credits),
    cmocka_unit_test(on_a_failed_disk_the_meter_counts_and_the_screen_asks_for_no_coins),
    cmocka_unit_test(pulses_on_an_unbound_input_are_counted_and_buy_nothing),
    cmocka_unit_test(nobody_plays_free_before_a_slow_disk_says_that_they_may),
    cmocka_unit_test(coins_wait_for_the_prices_on_a_slow_disk),
    cmocka_unit_test(a_store_that_fails_or_cannot_change_the_mode_does_not_hold_up_free_play),
    cmocka_unit_test(what_is_set_before_a_slow_disk_answers_undoes_nothing_else))
