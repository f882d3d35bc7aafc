#include "store/model/audit.h"
#include "tests/unit/store/fixture.h"

#define assert_counter(money, name, lifetime_, period_) \
    assert_int_equal(money_counter(money, name).lifetime, lifetime_); \
    assert_int_equal(money_counter(money, name).period, period_)

TEST(chutes_have_values_and_parts_add_up)
{
    const struct prices prices = {.per_credit = 4, .chute_value = {1, 5}, .max_credits = 99};
    struct money money = {0};
    money_take_pulses(&money, &prices, 0, 3);
    assert_true(money.credits == 0 && money.part == 3);
    money_take_pulses(&money, &prices, 1, 2);
    assert_true(money.credits == 3 && money.part == 1);
    assert_counter(&money, "coins", 5, 5);
    assert_counter(&money, "coins_chute2", 2, 2);
    assert_counter(&money, "value", 13, 13);
    assert_true(money_balances(&money));
}

TEST(a_bonus_is_for_credits_bought_before_a_play)
{
    struct prices prices = one_for_one;
    prices.bonus_every = 2;
    struct money money = {0};
    money_take_pulses(&money, &prices, 0, 5);
    assert_int_equal(money.credits, 7);
    money_start_play(&money, "flap", 1, true, 12);
    money_take_pulses(&money, &prices, 0, 1);
    money_give_service_credit(&money, &prices);
    assert_int_equal(money.credits, 8);
    assert_counter(&money, "credits_bonus", 2, 2);
    assert_counter(&money, "credits_service", 1, 1);
    assert_counter(&money, "coins", 6, 6);
}

TEST(coins_above_the_cap_are_booked_and_a_lower_cap_takes_nothing)
{
    struct prices prices = one_for_one;
    struct money money = {0};
    money_take_pulses(&money, &prices, 0, 102);
    assert_int_equal(money.credits, 99);
    prices.max_credits = 5;
    money_take_pulses(&money, &prices, 0, 1);
    assert_int_equal(money.credits, 99);
    assert_counter(&money, "coins", 103, 103);
    assert_counter(&money, "credits_over_cap", 4, 4);
    assert_true(money_balances(&money));
}

TEST(a_refund_is_given_once_and_passes_the_cap)
{
    struct money money = {0};
    money_take_pulses(&money, &one_for_one, 0, 2);
    money_start_play(&money, "hop", 2, true, 12);
    money_take_pulses(&money, &one_for_one, 0, 99);
    money_refund_play(&money);
    money_refund_play(&money);
    assert_int_equal(money.credits, 101);
    assert_counter(&money, "refunds", 2, 2);
    assert_true(money_balances(&money));
}

TEST(a_collection_carries_credits_into_the_new_period)
{
    struct money money = {0};
    money_take_pulses(&money, &one_for_one, 0, 3);
    money_restart_counters(&money, false);
    money_take_pulses(&money, &one_for_one, 0, 1);
    assert_counter(&money, "coins", 4, 1);
    assert_counter(&money, "credits_carried", 0, 3);
    assert_true(money_balances(&money));
    money_restart_counters(&money, true);
    assert_counter(&money, "coins", 0, 0);
    assert_int_equal(money.credits, 4);
    assert_true(money_balances(&money));
}

TEST(a_credit_from_nowhere_upsets_the_balance)
{
    struct money money = {.credits = 1};
    assert_false(money_balances(&money));
    money = (struct money){.part = 1};
    assert_false(money_balances(&money));
}

TEST(plays_are_counted_by_game_and_hour_and_only_finished_ones_are_timed)
{
    struct money money = {0};
    money_start_play(&money, "flap", 1, false, 9);
    money_end_play(&money, 20 * TICKS_PER_SECOND);
    money_start_play(&money, "flap", 1, false, -1);
    money_refund_play(&money);
    money_start_play(&money, "flap", 2, false, 9);
    money_end_play(&money, 50 * TICKS_PER_SECOND);
    assert_counter(&money, "plays_flap", 4, 4);
    assert_counter(&money, "hour_09", 3, 3);
    assert_counter(&money, "hour_unknown", 1, 1);
    assert_counter(&money, "refunds", 0, 0);

    struct audit audit;
    audit_list(&money, &audit);
    int64_t mean = 0;
    for (int i = 0; i < audit.count; i++)
        if (text_equal(audit.rows[i].name, "mean_seconds_flap"))
            mean = audit.rows[i].amount.lifetime;
    assert_int_equal(mean, 40);
}

TEST(endless_kinds_of_counter_leave_room_for_the_balance)
{
    struct money money = {0};
    for (int i = 0; i < 2 * COUNTERS_MAX; i++)
        money_count(&money, text_format("faults_%d", i).chars, 1);
    money_take_pulses(&money, &one_for_one, 1, 3);
    money_start_play(&money, "flap", 1, true, 0);
    money_restart_counters(&money, false);
    money_void_credits(&money);
    assert_counter(&money, "coins", 3, 0);
    assert_true(money_balances(&money));
}

RUN_TESTS(cmocka_unit_test(chutes_have_values_and_parts_add_up),
          cmocka_unit_test(a_bonus_is_for_credits_bought_before_a_play),
          cmocka_unit_test(coins_above_the_cap_are_booked_and_a_lower_cap_takes_nothing),
          cmocka_unit_test(a_refund_is_given_once_and_passes_the_cap),
          cmocka_unit_test(a_collection_carries_credits_into_the_new_period),
          cmocka_unit_test(a_credit_from_nowhere_upsets_the_balance),
          cmocka_unit_test(plays_are_counted_by_game_and_hour_and_only_finished_ones_are_timed),
          cmocka_unit_test(endless_kinds_of_counter_leave_room_for_the_balance))
