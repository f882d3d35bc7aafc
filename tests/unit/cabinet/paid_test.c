#include "cabinet/overlay.h"
#include "controls/setup.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/test.h"

static int credits(const struct booth *booth)
{
    return ledger_credits(booth->ledger).count;
}

TEST(a_play_costs_each_player_a_credit)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid coins.per_credit=2", NULL);
    booth_coin(booth);
    booth_press(booth, 0, BUTTON_START);
    assert_true(booth_shows(booth, "attract"));
    assert_false(booth->requests->lamps.start[0]);
    for (int i = 0; i < 4; i++)
        booth_coin(booth);
    booth_draw(booth);
    for (int pad = 0; pad < 3; pad++)
        booth_press(booth, pad, BUTTON_START);
    booth_run(booth, 3 * TICKS_PER_SECOND);
    assert_true(booth_logged(booth, "start game=flap players=2"));
    assert_int_equal(credits(booth), 0);
    assert_int_equal(booth->requests->lamps.meter_pulses, 5);

    booth_coin(booth);
    booth_run_to(booth, "result", 40);
    booth_run(booth, 2 * TICKS_PER_SECOND);
    booth_press(booth, 0, BUTTON_A);
    assert_false(booth_shows(booth, "play"));
    assert_int_equal(credits(booth), 1);
    booth_destroy(booth);
}

TEST(steady_tapping_types_no_name_and_spends_nothing_until_the_screens_have_had_their_time)
{
    for (int names = 0; names <= 1; names++) {
        struct booth *booth = booth_create(
            "flap", names ? "coins.mode=paid" : "coins.mode=paid scores.names=off", NULL);
        for (int i = 0; i < 3; i++)
            booth_coin(booth);
        int ticks_after = 0;
        while (!ticks_after || !booth_shows(booth, "attract")) {
            pad_set(&booth->panel.pads[0], BUTTON_A, booth->cabinet->ticks % 48 < 3);
            booth_run(booth, 1);
            ticks_after += booth_logged(booth, "screen name=result");
            assert_true(ticks_after < 25 * TICKS_PER_SECOND);
        }
        assert_true(ticks_after >= 20 * TICKS_PER_SECOND);
        assert_int_equal(credits(booth), 2);
        assert_int_equal(booth_logged(booth, "screen name=initials"), names);
        assert_string_equal(ledger_books(booth->ledger)->scores.items[0].name, UNNAMED);
        booth_destroy(booth);
    }
}

TEST(the_lockout_closes_at_the_cap)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid coins.max_credits=2", NULL);
    for (int coins = 0; coins < 4; coins++) {
        assert_int_equal(booth->requests->lamps.accept_coins, coins < 2);
        booth_coin(booth);
    }
    assert_int_equal(credits(booth), 2);
    assert_int_equal(booth_counter(booth, "coins"), 4);
    booth_destroy(booth);
}

TEST(a_play_cut_short_gives_its_credit_back_once)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid", "refund");
    booth_coin(booth);
    for (int crash = 0; crash <= 1; crash++) {
        booth_press(booth, 0, BUTTON_START);
        booth_run(booth, 2 * TICKS_PER_SECOND);
        assert_int_equal(credits(booth), 0);
        booth_restart(booth, crash);
        booth_restart(booth, crash);
        assert_int_equal(credits(booth), 1);
    }
    booth_press(booth, 0, BUTTON_START);
    booth_run_to(booth, "result", 40);
    booth_restart(booth, true);
    assert_int_equal(credits(booth), 0);
    assert_int_equal(booth_counter(booth, "refunds"), 2);
    booth_destroy(booth);
}

TEST(a_press_in_mid_coin_loses_no_bonus)
{
    for (int gap_ms = 100; gap_ms <= 1000; gap_ms += 450) {
        struct booth *booth =
            booth_create("flap", "coins.mode=paid coins.per_credit=5 coins.bonus_every=2", NULL);
        for (int pulse = 1; pulse <= 10; pulse++) {
            booth_coin(booth);
            pad_set(&booth->panel.pads[0], BUTTON_A, pulse > 5 && pulse % 2 == 0);
            booth_run(booth, TICKS_FROM_MS(gap_ms) - 2);
        }
        booth_run(booth, 2 * TICKS_PER_SECOND);
        assert_int_equal(booth_counter(booth, "credits_played"), 1);
        assert_int_equal(credits(booth), 2);
        booth_destroy(booth);
    }
}

TEST(progress_towards_a_bonus_lapses_after_two_idle_minutes)
{
    for (int seconds = 119; seconds <= 121; seconds += 2) {
        struct booth *booth = booth_create("flap", "coins.mode=paid coins.bonus_every=2", NULL);
        booth_coin(booth);
        booth_run(booth, seconds * TICKS_PER_SECOND);
        booth_coin(booth);
        assert_int_equal(credits(booth), seconds < 120 ? 3 : 2);
        booth_destroy(booth);
    }
}

TEST(a_lower_price_turns_the_part_credit_into_credits)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid", NULL);
    tuning_choose(booth->cabinet, SETTING(coins.per_credit), "10");
    for (int pulse = 0; pulse < 17; pulse++)
        booth_coin(booth);
    tuning_choose(booth->cabinet, SETTING(coins.per_credit), "3");
    booth_run(booth, 2);
    assert_int_equal(credits(booth), 3);
    assert_int_equal(ledger_credits(booth->ledger).part, 1);
    assert_true(money_balances(&ledger_books(booth->ledger)->money));
    booth_destroy(booth);
}

TEST(on_a_failed_disk_the_meter_counts_and_the_screen_asks_for_no_coins)
{
    test_file("no-folder", "");
    struct booth *booth = booth_create("flap", "coins.mode=paid", "no-folder/state");
    assert_string_equal(overlay_prompt(booth->cabinet), "cabinet/no-coins");
    assert_false(booth->requests->lamps.accept_coins);
    booth->panel.coin_pulses[0] = 3;
    booth_run(booth, 1);
    assert_int_equal(booth->requests->lamps.meter_pulses, 3);
    assert_string_equal(booth->requests->cues.shots[0].name, "cabinet/coin");
    assert_string_equal(overlay_prompt(booth->cabinet), "cabinet/press-or-touch");
    booth_destroy(booth);
}

TEST(pulses_on_an_unbound_input_are_counted_and_buy_nothing)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid", NULL);
    booth->panel.stray_coin_pulses = 8;
    booth_run(booth, 2);
    assert_int_equal(booth_counter(booth, "coins_unbound"), 8);
    assert_int_equal(credits(booth) + booth->requests->lamps.meter_pulses, 0);
    booth_destroy(booth);
}

static void restart_on_a_stalled_disk(struct booth *booth)
{
    booth_run(booth, 1);
    booth->disk_stalled = true;
    booth_restart(booth, false);
}

static void let_the_disk_answer(struct booth *booth)
{
    booth->disk_stalled = false;
    booth_run(booth, 2);
}

static bool start_is_free(struct booth *booth)
{
    booth_press(booth, 0, BUTTON_START);
    return booth_shows(booth, "play");
}

TEST(nobody_plays_free_before_a_slow_disk_says_that_they_may)
{
    for (int paid = 0; paid < 2; paid++) {
        struct booth *booth = booth_create("flap", "", paid ? "slow-paid" : "slow-free");
        tuning_choose(booth->cabinet, SETTING(coins.mode), paid ? "paid" : NULL);
        restart_on_a_stalled_disk(booth);
        for (int seconds = 0; seconds < 40; seconds++) {
            assert_false(start_is_free(booth));
            booth_run(booth, TICKS_PER_SECOND);
        }
        booth_draw(booth);
        let_the_disk_answer(booth);
        assert_int_equal(start_is_free(booth), !paid);
        booth_destroy(booth);
    }
}

TEST(a_store_that_fails_or_cannot_change_the_mode_does_not_hold_up_free_play)
{
    test_file("not-a-folder", "");
    struct booth *booth = booth_create("flap", "", "not-a-folder/state");
    assert_true(disk_in_trouble(ledger_disk(booth->ledger).condition));
    assert_true(start_is_free(booth));
    booth_destroy(booth);

    booth = booth_create("flap", "coins.mode=free", "slow-set");
    restart_on_a_stalled_disk(booth);
    booth_run(booth, 6 * TICKS_PER_SECOND);
    assert_true(start_is_free(booth));
    booth_destroy(booth);
}

TEST(what_is_set_before_a_slow_disk_answers_undoes_nothing_else)
{
    static const char bindings[] = "bind\tcoin1\tKEY_A\tboard\tusb-1\talone\n";
    struct booth *booth = booth_create("flap", "", "slow-menu");
    booth->config.file.coins.per_credit = 2;
    tuning_choose(booth->cabinet, SETTING(coins.per_credit), NULL);
    tuning_choose(booth->cabinet, SETTING(coins.per_credit), "5");
    ledger_keep(booth->ledger, TUNING_CONTROLS_KEY, bindings);
    restart_on_a_stalled_disk(booth);
    booth_run(booth, 6 * TICKS_PER_SECOND);
    tuning_choose(booth->cabinet, SETTING(audio.volume), "35");
    controls_forget_calibration(booth->controls);
    booth_run(booth, 1);
    let_the_disk_answer(booth);
    assert_int_equal(cabinet_settings(booth->cabinet)->audio.volume, 35);
    assert_int_equal(cabinet_settings(booth->cabinet)->coins.per_credit, 5);
    assert_string_equal(ledger_kept(booth->ledger, TUNING_CONTROLS_KEY), bindings);
    booth_destroy(booth);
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
    cmocka_unit_test(a_store_that_fails_or_cannot_change_the_mode_does_not_hold_up_free_play),
    cmocka_unit_test(what_is_set_before_a_slow_disk_answers_undoes_nothing_else))
