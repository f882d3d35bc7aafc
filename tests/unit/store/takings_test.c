// Money in minor units, cashless chutes, prices per game and continues, from the entry to the
// report.
#include <stdlib.h>

#include "base/rng.h"
#include "store/report.h"
#include "tests/unit/store/fixture.h"

static const struct prices euros = {.per_credit = 5,
                                    .chute_value = {1, 10},
                                    .max_credits = 99,
                                    .payments = {PAID_IN_CASH, PAID_CASHLESS},
                                    .currency = "EUR",
                                    .worth = 10};

static int64_t parsed(const char *currency, const char *text)
{
    int64_t minor;
    return currency_parse(currency, text, &minor, &(struct error){0}) ? minor : -1;
}

TEST(sums_are_read_as_people_write_them_or_refused)
{
    static const struct {
        const char *currency, *text;
        int64_t minor;
    } cases[] = {
        {"EUR", "0.10", 10},    {"EUR", "0,1", 10},      {"EUR", ".25", 25},
        {"EUR", "2", 200},      {"EUR", "€ 2", 200},     {"EUR", "0,50 eur", 50},
        {"EUR", "0.100", 10},   {"JPY", "100", 100},     {"JPY", "100.00", 100},
        {"KRW", "1,000", 1000}, {"KWD", "0.05", 50},     {"KWD", "1.250", 1250},
        {"JPY", "0.10", -1},    {"EUR", "0.005", -1},    {"EUR", "1.000", -1},
        {"EUR", "", -1},        {"EUR", "-1", -1},       {"EUR", "$1", -1},
        {"EUR", "10c", -1},     {"EUR", "99999999", -1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(parsed(cases[i].currency, cases[i].text), cases[i].minor);

    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; currency_at(i); i++) {
        const int minor = rng_int(&rng, 0, 999999);
        assert_int_equal(parsed(currency_at(i), currency_format(currency_at(i), minor).chars),
                         minor);
    }
}

TEST(what_is_missing_is_the_least_that_buys_the_credits)
{
    struct rng rng = rng_seeded(2, 0);
    for (int i = 0; i < 300; i++) {
        struct prices prices = one_for_one;
        prices.per_credit = rng_int(&rng, 1, 7);
        prices.bonus_every = rng_int(&rng, 0, 4);
        struct money money = {0};
        money_take_pulses(&money, &prices, 0, rng_int(&rng, 0, 20));
        const int64_t wanted = rng_int(&rng, 1, 9), goal = money.credits + wanted;
        const int64_t value = money_value_for(&prices, money.part, money.towards_bonus, wanted);
        money_take_pulses(&money, &prices, 0, value - 1);
        assert_true(money.credits < goal);
        money_take_pulses(&money, &prices, 0, 1);
        assert_true(money.credits >= goal);
    }
}

TEST(each_pulse_is_booked_at_its_worth_and_cards_stay_out_of_the_cash_box)
{
    struct store_fixture fixture = fixture_open();
    struct prices dinars = {1, {1, 1}, .max_credits = 99, .currency = "KWD", .worth = 50};
    fixture_coins(&fixture, 4);
    ledger_coin(fixture.ledger, &euros, 0, 13, 0);
    ledger_coin(fixture.ledger, &euros, 1, 2, 0);
    ledger_coin(fixture.ledger, &dinars, 0, 21, 0);
    ledger_collect(fixture.ledger);
    fixture_sync(&fixture);
    fixture_restart(&fixture);
    assert_true(money_balances(&ledger_books(fixture.ledger)->money));
    assert_int_equal(fixture_counter(&fixture, "value"), 4 + 13 + 21);

    const struct history_query receipts = {.kind = HISTORY_COLLECTIONS};
    const struct history_query today = {HISTORY_BY_DAY, .day = ledger_books(fixture.ledger)->today,
                                        .days = 1, .currency = "EUR"};
    ledger_history(fixture.ledger, &receipts);
    ledger_history(fixture.ledger, &today);
    fixture_sync(&fixture);
    const struct takings cash = ledger_history(fixture.ledger, &receipts)->collections[0].cash;
    assert_true(cash.count == 2 && cash.sums[0].minor == 130 && cash.sums[1].minor == 1050);
    assert_int_equal(cash.value, 4);
    assert_int_equal(ledger_history(fixture.ledger, &today)->bars[0].minor, 330);

    char *reports = fixture_everything(&fixture);
    assert_contains(reports, "cash_EUR,130,0\ncash_KWD,1050,0\ncashless_EUR,200,0\n");
    assert_contains(reports, ",cash_EUR,1.30\n");
    free(reports);
    fixture_stop(&fixture);
}

TEST(a_continued_score_ranks_below_the_others_and_a_cut_refunds_the_continue_too)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 8);
    assert_true(ledger_start_play(fixture.ledger, "flap", 2, 2));
    assert_true(ledger_continue_play(fixture.ledger, 1));
    ledger_end_play(fixture.ledger, &(struct play_result){flap_key, 2, {90, 7}, .continues = {1}});
    assert_string_equal(fixture_table(&fixture, SPAN_ALL_TIME).chars, "--- 7, --- 90");

    assert_true(ledger_start_play(fixture.ledger, "flap", 1, 2));
    assert_false(ledger_continue_play(fixture.ledger, 2));
    assert_true(ledger_continue_play(fixture.ledger, 1));
    fixture_sync(&fixture);
    fixture_restart(&fixture);
    assert_int_equal(fixture_credits(&fixture), 3);
    assert_true(money_balances(&ledger_books(fixture.ledger)->money));
    assert_string_equal(fixture_table(&fixture, SPAN_TODAY).chars, "--- 7, --- 90");
    char *reports = fixture_everything(&fixture);
    assert_contains(reports, "\"normal,lives=3,continued\",1,---,90,0,3,");
    assert_contains(reports, "\"normal,lives=3\",2,---,7,0,2,");
    free(reports);
    fixture_stop(&fixture);
}

RUN_TESTS(
    cmocka_unit_test(sums_are_read_as_people_write_them_or_refused),
    cmocka_unit_test(what_is_missing_is_the_least_that_buys_the_credits),
    cmocka_unit_test(each_pulse_is_booked_at_its_worth_and_cards_stay_out_of_the_cash_box),
    cmocka_unit_test(a_continued_score_ranks_below_the_others_and_a_cut_refunds_the_continue_too))
