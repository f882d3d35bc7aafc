// Prices as an operator sets them: in money, from the menu alone.
#include "base/rng.h"
#include "cabinet/service/page.h"
#include "cabinet/service/price_draft.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"

TEST(fifty_cents_three_for_a_euro_and_race_costs_two)
{
    for (enum hand hand = BY_TOUCH; hand <= BY_STICK; hand++) {
        struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
        test_cabinet_service(cab);
        driver_choose(cab, hand, "Settings/Coins");
        assert_false(driver_has(cab, "Currency"));
        driver_step(cab, hand, "Play is", 1);
        driver_choose(cab, hand, "Currency/EUR/A credit costs/€0.50");
        driver_step(cab, hand, "Offer", 2);
        assert_string_equal(driver_value(cab, "Offer"), "3 for €1");
        test_cabinet_draw(cab);
        driver_step(cab, hand, "Credits for RACE", 1);
        driver_choose(cab, hand, "Use these prices");
        assert_contains(service_menu(cab->cabinet)->dialog.warning,
                        "A credit costs: €0.50\nOffer: 3 for €1\n");
        test_cabinet_draw(cab);
        driver_choose(cab, hand, "[confirm]");

        const struct settings *settings = cabinet_settings(cab->cabinet);
        assert_string_equal(settings->coins.pulse_worth.chars, "0.10");
        assert_true(settings->coins.mode == COINS_PAID && settings->coins.per_credit == 5);
        assert_true(settings->coins.bonus_every == 2 && settings->coins.chute1_value == 1);
        assert_int_equal(settings->games[games_index(games_find("race"))].credits, 2);
        test_cabinet_destroy(cab);
    }
}

TEST(the_audits_and_the_receipt_are_in_money)
{
    struct test_cabinet *cab = test_cabinet_create(
        NULL, "coins.mode=paid coins.currency=EUR coins.pulse_worth=0.10 coins.cashless=chute2",
        NULL);
    cab->input.coin_pulses[0] = 13;
    cab->input.coin_pulses[1] = 20;
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Audits");
    assert_contains(driver_value(cab, "Cash, EUR"), "€1.30");
    assert_contains(driver_value(cab, "Paid by card, EUR"), "€2.00");
    test_cabinet_draw(cab);
    assert_false(driver_has(cab, "Coin value in"));
    driver_choose(cab, BY_TOUCH, "Collect");
    assert_contains(service_menu(cab->cabinet)->dialog.warning, "should hold €1.30.");
    driver_choose(cab, BY_TOUCH, "[confirm]");
    test_cabinet_run(cab, 5);
    test_cabinet_draw(cab);
    driver_choose(cab, BY_TOUCH, "[back]/[back]/Charts/Takings by day");
    test_cabinet_run(cab, 5);
    assert_string_equal(service_menu(cab->cabinet)->chart->headline.chars, "Takings: €3.30");
    test_cabinet_draw(cab);
    test_cabinet_destroy(cab);
}

TEST(setting_one_sum_leaves_the_others_as_they_were)
{
    static struct price_draft draft;
    static const char *const currencies[] = {"USD", "JPY", "KWD"};
    const struct settings in_force = settings_defaults();
    struct rng rng = rng_seeded(3, 0);
    for (int round = 0; round < 150; round++) {
        if (round % 50 == 0)
            draft = (struct price_draft){0};
        price_draft_set_currency(&draft, &in_force, currencies[round / 50]);
        const struct settings before = price_draft_settings(&draft, &in_force);
        const enum price_sum sum = rng_chance(&rng, 0.5f) ? SUM_CREDIT : SUM_CHUTE2;
        const int minor = rng_int(&rng, 1, 400) * 5;
        assert_true(price_draft_set_sum(&draft, &in_force, sum, minor));
        const struct settings after = price_draft_settings(&draft, &in_force);
        for (enum price_sum i = 0; i < SUM_COUNT; i++)
            assert_int_equal(price_draft_sum(&after, i),
                             i == sum ? minor : price_draft_sum(&before, i));
    }
    assert_false(price_draft_set_sum(&draft, &in_force, SUM_CREDIT, 9999991));
}

RUN_TESTS(cmocka_unit_test(fifty_cents_three_for_a_euro_and_race_costs_two),
          cmocka_unit_test(the_audits_and_the_receipt_are_in_money),
          cmocka_unit_test(setting_one_sum_leaves_the_others_as_they_were))
