// What a score wins, and what the cabinet and its attendant do about it.
#include <linux/input.h>

#include "cabinet/credits.h"
#include "cabinet/scene.h"
#include "controls/controls.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"

#define TWENTY_A_PLAY \
    "tickets.enabled=on coins.mode=paid tickets.least=20 game.lives=1 scores.names=off "

static void run_seconds(struct test_cabinet *cab, int seconds)
{
    test_cabinet_run(cab, seconds * TICKS_PER_SECOND);
}

static void play_badly(struct test_cabinet *cab)
{
    test_cabinet_run_to(cab, "attract", 60);
    test_cabinet_coin(cab);
    run_seconds(cab, 1);
    test_cabinet_press(cab, 0, BUTTON_START);
    run_seconds(cab, 1);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run_to(cab, "result", 30);
}

static void check_books(const struct test_cabinet *cab, int paid, int owed, int voided)
{
    assert_int_equal(test_cabinet_counter(cab, "tickets_paid"), paid);
    assert_int_equal(test_cabinet_counter(cab, "tickets_owed"), owed);
    assert_int_equal(test_cabinet_counter(cab, "tickets_voided"), voided);
    assert_true(tickets_balance(&ledger_books(cab->ledger)->money));
}

TEST(a_score_wins_between_the_least_and_the_most_and_a_record_wins_more)
{
    static const struct {
        int points, continues, best_before, tickets;
    } cases[] = {
        {0, 0, 0, 2},      {29, 0, 900, 2},   {30, 0, 900, 3},   {499, 0, 900, 49},
        {900, 0, 900, 50}, {901, 0, 900, 75}, {901, 1, 900, 50}, {901, 0, 0, 50},
    };
    const struct game *game = games_at(0);
    struct settings settings = settings_defaults();
    settings.tickets.enabled = true;
    settings.games[0].points_per_ticket = 10;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct play_result result = {
            .players = 1, .points = {cases[i].points}, .continues = {cases[i].continues}};
        struct payout payouts[MAX_PLAYERS];
        settings.coins.mode = COINS_PAID;
        payout_for_play(&settings, game, &result, cases[i].best_before, payouts);
        assert_int_equal(payouts[0].tickets, cases[i].tickets);
        settings.coins.mode = COINS_FREE;
        payout_for_play(&settings, game, &result, cases[i].best_before, payouts);
        assert_int_equal(payouts[0].tickets, 0);
    }
}

TEST(only_the_best_of_a_party_wins_the_bonus)
{
    struct settings settings = settings_defaults();
    settings.tickets.enabled = settings.tickets.free_play = true;
    struct payout payouts[MAX_PLAYERS];
    payout_for_play(&settings, games_at(0),
                    &(struct play_result){.players = 3, .points = {7, 9, 3}}, 5, payouts);
    assert_int_equal(payouts[0].bonus, 0);
    assert_int_equal(payouts[1].bonus, 25);
    assert_int_equal(payouts[2].bonus, 0);
}

TEST(tickets_are_booked_with_the_score_and_a_crash_in_the_payout_loses_none)
{
    struct test_cabinet *cab = test_cabinet_create("flap", TWENTY_A_PLAY, "crash");
    play_badly(cab);
    check_books(cab, 0, 20, 0);
    run_seconds(cab, 2);
    test_cabinet_draw(cab);
    assert_in_range(cab->dispenser.issued, 1, 19);
    test_cabinet_restart(cab, true);
    run_seconds(cab, 10);
    check_books(cab, 20, 0, 0);
    assert_int_equal(cab->dispenser.issued, 20);

    const struct history_query query = {.kind = HISTORY_PLAYS};
    ledger_history(cab->ledger, &query);
    test_cabinet_run(cab, 1);
    assert_int_equal(ledger_history(cab->ledger, &query)->scores[0].tickets, 20);
    test_cabinet_destroy(cab);
}

TEST(a_jam_keeps_the_debt_over_a_collection_until_the_attendant_pays_or_clears_it)
{
    struct test_cabinet *cab = test_cabinet_create("flap", TWENTY_A_PLAY, NULL);
    cab->dispenser.jammed = true;
    play_badly(cab);
    run_seconds(cab, 5);
    assert_true(test_cabinet_logged(cab, "tickets paid=0 owed=20"));
    assert_true(dispensing_needs_attendant(cab->cabinet));
    test_cabinet_draw(cab);
    ledger_collect(cab->ledger);
    check_books(cab, 0, 20, 0);
    ledger_reset(cab->ledger, RESET_AUDITS);
    check_books(cab, 0, 20, 0);

    cab->dispenser.jammed = false;
    test_cabinet_run_to(cab, "attract", 60);
    test_cabinet_service(cab);
    assert_int_equal(cab->dispenser.issued, 0);
    driver_choose(cab, BY_STICK, "Tickets/Pay them now");
    run_seconds(cab, 1);
    cab->dispenser.jammed = true;
    const int issued = (int)cab->dispenser.issued;
    assert_in_range(issued, 1, 19);
    driver_choose(cab, BY_TOUCH, "Clear what is owed/[confirm]");
    run_seconds(cab, 1);
    check_books(cab, issued, 0, 20 - issued);
    assert_false(dispensing_needs_attendant(cab->cabinet));
    test_cabinet_destroy(cab);
}

TEST(nothing_is_paid_that_cannot_be_saved)
{
    struct test_cabinet *cab = test_cabinet_create("flap", TWENTY_A_PLAY, "stall");
    play_badly(cab);
    cab->disk_stalled = true;
    run_seconds(cab, 10);
    assert_in_range(cab->dispenser.issued, 0, 1);
    assert_true(dispensing_needs_attendant(cab->cabinet));
    test_cabinet_destroy(cab);
}

TEST(the_menu_shows_the_payout_and_books_a_test_apart)
{
    struct test_cabinet *cab = test_cabinet_create(
        "flap", TWENTY_A_PLAY "coins.currency=€ coins.pulse_worth=0,50€ tickets.worth=€0.005",
        NULL);
    play_badly(cab);
    test_cabinet_run_to(cab, "attract", 60);
    assert_true(test_cabinet_logged(cab, "tickets paid=20 owed=0"));
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Tickets/Test with 5");
    run_seconds(cab, 2);
    assert_contains(driver_value(cab, "Payout"), "20%");
    assert_int_equal(cab->dispenser.issued, 25);
    assert_int_equal(test_cabinet_counter(cab, "tickets_tested"), 5);
    assert_int_equal(test_cabinet_counter(cab, "tickets_overpaid"), 0);
    check_books(cab, 20, 0, 0);
    test_cabinet_destroy(cab);
}

static void play_under(struct test_cabinet *cab, const struct prices *prices, int tickets)
{
    ledger_coin(cab->ledger, prices, 0, 1, 0);
    assert_true(ledger_start_play(cab->ledger, "flap", 1, 1));
    ledger_end_play(cab->ledger, &(struct play_result){.key.game = "flap",
                                                       .players = 1,
                                                       .pays_tickets = prices->pays_tickets,
                                                       .tickets = {tickets}});
}

TEST(the_payout_leaves_out_plays_without_tickets_and_those_in_another_currency)
{
    struct test_cabinet *cab = test_cabinet_create(
        "flap", TWENTY_A_PLAY "coins.currency=EUR coins.pulse_worth=1 tickets.worth=0.01", NULL);
    test_cabinet_run_to(cab, "attract", 60);
    const struct prices euros = credits_prices(cab->cabinet);
    struct prices no_tickets = euros,
                  no_currency = {1, {1, 1}, .max_credits = 9, .pays_tickets = true};
    no_tickets.pays_tickets = false;
    play_under(cab, &no_tickets, 0);
    play_under(cab, &no_currency, 40);
    play_under(cab, &euros, 0);
    play_under(cab, &no_tickets, 0);
    play_badly(cab);
    test_cabinet_run_to(cab, "attract", 60);
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Tickets");
    assert_string_equal(driver_value(cab, "Payout"), "10%  /  10%");
    assert_string_equal(driver_value(cab, "Tickets per play"), "20  /  20");
    test_cabinet_destroy(cab);
}

static void plug_in(struct test_cabinet *cab, int device, int bus, int key)
{
    struct device_info info = {.bus = (uint16_t)bus, .product = (uint16_t)device};
    info.keys[key] = true;
    controls_event(cab->controls, &(struct device_event){EVENT_ADDED, device, .info = &info});
}

TEST(the_notch_needs_no_binding_on_its_own_key_and_is_found_on_any_other)
{
    struct test_cabinet *cab = test_cabinet_create("flap", TWENTY_A_PLAY, NULL);
    plug_in(cab, 1, BUS_USB, KEY_MACRO30);
    assert_int_equal(controls_notch(cab->controls).device, 0);
    plug_in(cab, 2, BUS_HOST, KEY_MACRO30);
    plug_in(cab, 3, BUS_USB, BTN_BASE6);
    assert_int_equal(controls_notch(cab->controls).device, 2);

    cab->dispenser.jammed = true;
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Tickets/Find the notch");
    run_seconds(cab, 3);
    assert_string_equal(driver_value(cab, "Find the notch"), "No input followed");
    driver_choose(cab, BY_TOUCH, "Find the notch");
    for (int edge = 1; edge <= 6; edge++) {
        controls_event(cab->controls, &(struct device_event){EVENT_KEY, 3, cab->status.now,
                                                             BTN_BASE6, .value = edge % 2});
        test_cabinet_run(cab, 5);
    }
    assert_string_equal(driver_value(cab, "Find the notch"), "BTN_BASE6");
    assert_int_equal(controls_notch(cab->controls).device, 3);
    assert_int_equal(cab->requests->dispenser.until, cab->status.dispenser.fed);
    test_cabinet_destroy(cab);
}

TEST(a_cabinet_without_tickets_has_no_page_or_counter_for_them)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid game.lives=1", NULL);
    play_badly(cab);
    test_cabinet_run_to(cab, "attract", 200);
    test_cabinet_service(cab);
    assert_false(driver_has(cab, "Tickets"));
    assert_false(tickets_are_booked(&ledger_books(cab->ledger)->money));
    test_cabinet_destroy(cab);
}

RUN_TESTS(
    cmocka_unit_test(a_score_wins_between_the_least_and_the_most_and_a_record_wins_more),
    cmocka_unit_test(only_the_best_of_a_party_wins_the_bonus),
    cmocka_unit_test(tickets_are_booked_with_the_score_and_a_crash_in_the_payout_loses_none),
    cmocka_unit_test(a_jam_keeps_the_debt_over_a_collection_until_the_attendant_pays_or_clears_it),
    cmocka_unit_test(nothing_is_paid_that_cannot_be_saved),
    cmocka_unit_test(the_menu_shows_the_payout_and_books_a_test_apart),
    cmocka_unit_test(the_payout_leaves_out_plays_without_tickets_and_those_in_another_currency),
    cmocka_unit_test(the_notch_needs_no_binding_on_its_own_key_and_is_found_on_any_other),
    cmocka_unit_test(a_cabinet_without_tickets_has_no_page_or_counter_for_them))
