#include "cabinet/scene.h"
#include "controls/setup.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/crowd.h"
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

TEST(tapping_on_after_game_over_spends_nothing)
{
    struct booth *booth = booth_create("flap", "coins.mode=paid", NULL);
    for (int i = 0; i < 3; i++)
        booth_coin(booth);
    for (int taps = 0; taps < 4 * 60; taps++) {
        booth_press(booth, 0, BUTTON_A);
        booth_run(booth, 13);
    }
    assert_int_equal(credits(booth), 2);
    booth_destroy(booth);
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

// Under the unit, so that the crowd meets the PIN rather than the resets.
static void jostle(struct booth *booth, struct rng *rng, int64_t *pulses)
{
    const float fuss = rng_float(rng, 0.02f, 0.6f);
    for (int ticks = rng_int(rng, 10, 900); ticks > 0; ticks--) {
        crowd_fidget(rng, &booth->panel, fuss);
        const int coin = rng_chance(rng, 0.008f);
        booth->panel.coin_pulses[rng_int(rng, 0, 1)] = coin;
        booth->panel.service = rng_chance(rng, 0.0003f);
        *pulses += coin;
        booth_run(booth, 1);
    }
    crowd_leave(&booth->panel);
    booth_run(booth, 2);
}

TEST(whatever_people_do_the_books_balance_and_attract_returns)
{
    for (int seed = 0; seed < 4; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        const struct text settings = text_format(
            "coins.mode=%s coins.per_credit=%d coins.chute2_value=3 coins.bonus_every=%d "
            "coins.max_credits=6 controls.style=%s",
            seed ? "paid" : "free", 1 + seed, seed, seed % 2 ? "button" : "stick");
        struct booth *booth =
            booth_create(NULL, settings.chars, text_format("crowd%d", seed).chars);
        booth->status.under_unit = true;
        int64_t pulses = 0;
        for (int round = 0; round < 24; round++) {
            jostle(booth, &rng, &pulses);
            const int shown = credits(booth);
            const int owed = (int)ledger_books(booth->ledger)->money.stake;
            if (rng_chance(&rng, 0.3f)) {
                booth_restart(booth, rng_chance(&rng, 0.7f));
                assert_int_equal(credits(booth), shown + owed);
            } else if (rng_chance(&rng, 0.3f)) {
                booth_run_to(booth, "attract", 6 * 60);
            }
            assert_true(money_balances(&ledger_books(booth->ledger)->money));
            assert_int_equal(booth_counter(booth, "coins"), pulses);
            assert_int_equal(booth_counter(booth, "credits_service"), 0);
        }
        assert_true(booth_counter(booth, "plays") > 3);
        booth_run_to(booth, "attract", 6 * 60);
        booth_destroy(booth);
    }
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

RUN_TESTS(cmocka_unit_test(a_play_costs_each_player_a_credit),
          cmocka_unit_test(tapping_on_after_game_over_spends_nothing),
          cmocka_unit_test(the_lockout_closes_at_the_cap),
          cmocka_unit_test(a_play_cut_short_gives_its_credit_back_once),
          cmocka_unit_test(whatever_people_do_the_books_balance_and_attract_returns),
          cmocka_unit_test(nobody_plays_free_before_a_slow_disk_says_that_they_may),
          cmocka_unit_test(a_store_that_fails_or_cannot_change_the_mode_does_not_hold_up_free_play),
          cmocka_unit_test(what_is_set_before_a_slow_disk_answers_undoes_nothing_else))
