// What players are told and charged: sums of money, a price for each game, and continues.
#include "cabinet/price_words.h"
#include "cabinet/sums.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

#define EUROS "coins.mode=paid coins.currency=eur coins.pulse_worth=0,10 coins.per_credit=5 "

static void insert(struct test_cabinet *cab, int pulses)
{
    for (int i = 0; i < pulses; i++)
        test_cabinet_coin(cab);
    test_cabinet_run(cab, 70);
}

TEST(sums_are_written_as_the_words_say)
{
    struct problems problems = {0};
    struct theme *theme = theme_create(test_share(), "", &problems);
    assert_string_equal(sums_exact(theme, "EUR", 123456700).chars, "€1,234,567.00");
    assert_string_equal(sums_price(theme, "EUR", 100).chars, "€1");
    assert_string_equal(sums_price(theme, "USD", 5).chars, "$0.05");
    assert_string_equal(sums_exact(theme, "JPY", 1000).chars, "¥1,000");
    assert_string_equal(sums_price(theme, "KWD", 1050).chars, "KWD 1.050");
    test_file("words/cabinet/words.ini",
              "sum-sign = {1} {2}\nthousands = {1}.{2}\ndecimals = {1},{2}\n");
    theme_override(theme, test_path("words").chars, &problems);
    assert_string_equal(sums_exact(theme, "EUR", 100250).chars, "1.002,50 €");
    assert_int_equal(problems.count, 0);
    theme_destroy(theme);
}

TEST(players_see_the_price_the_offer_their_balance_and_what_is_missing)
{
    struct test_cabinet *cab =
        test_cabinet_create(NULL, EUROS "coins.bonus_every=2 race.credits=3", NULL);
    const struct cabinet *cabinet = cab->cabinet;
    assert_string_equal(price_words_play(cabinet, games_find("flap")).chars, "€0.50 A PLAY");
    assert_string_equal(price_words_play(cabinet, games_find("race")).chars, "€1 A PLAY");
    assert_string_equal(price_words_offer(cabinet, games_find("flap")).chars, "3 PLAYS FOR €1");
    assert_string_equal(price_words_offer(cabinet, games_find("race")).chars, "3 CREDITS FOR €1");
    insert(cab, 3);
    assert_string_equal(price_words_balance(cabinet, ledger_credits(cab->ledger)).chars,
                        "PAID €0.30");
    assert_string_equal(price_words_missing(cabinet, 1).chars, "INSERT €0.20 MORE");
    insert(cab, 4);
    assert_string_equal(price_words_balance(cabinet, ledger_credits(cab->ledger)).chars,
                        "CREDITS 1 + €0.20");
    assert_string_equal(price_words_missing(cabinet, 3).chars, "INSERT €0.30 MORE");
    test_cabinet_draw(cab);
    test_cabinet_destroy(cab);
}

TEST(a_part_credit_stays_the_same_money_when_the_worth_of_a_pulse_changes)
{
    static const struct {
        const char *worth, *balance;
        int per_credit;
    } cases[] = {{"0.05", "PAID €0.40", 15},
                 {"0.20", "PAID €0.40", 3},
                 {"0.05", "CREDITS 1 + €0.15", 5},
                 {"0.50", "CREDITS 0", 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct test_cabinet *cab =
            test_cabinet_create("flap", EUROS, text_format("part%d", i).chars);
        insert(cab, 4);
        cab->overrides = text_format(EUROS "coins.pulse_worth=%s coins.per_credit=%d",
                                     cases[i].worth, cases[i].per_credit);
        test_cabinet_restart(cab, false);
        test_cabinet_run(cab, 5);
        assert_string_equal(price_words_balance(cab->cabinet, ledger_credits(cab->ledger)).chars,
                            cases[i].balance);
        assert_true(money_balances(&ledger_books(cab->ledger)->money));
        test_cabinet_destroy(cab);
    }
}

TEST(a_dearer_game_waits_for_its_credits_and_has_its_own_rules)
{
    struct test_cabinet *cab = test_cabinet_create(
        NULL, "coins.mode=paid coins.max_credits=1 hop.credits=2 hop.lives=5 hop.difficulty=hard",
        NULL);
    insert(cab, 1);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run(cab, 40);
    test_cabinet_press(cab, 0, BUTTON_RIGHT);
    test_cabinet_press(cab, 0, BUTTON_A);
    assert_true(test_cabinet_shows(cab, "select"));
    test_cabinet_draw(cab);
    insert(cab, 1);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_press(cab, 1, BUTTON_A);
    test_cabinet_run(cab, JOINING_TICKS);
    assert_true(test_cabinet_logged(cab, "start game=hop players=1"));
    assert_int_equal(test_cabinet_counter(cab, "credits_played"), 2);
    const struct game_setup setup = cabinet_session(cab->cabinet)->setup;
    assert_true(setup.lives == 5 && setup.difficulty == DIFFICULTY_HARD);
    test_cabinet_destroy(cab);
}

TEST(without_its_saved_settings_only_a_cabinet_that_was_paid_stops_giving_plays)
{
    test_file("no-folder", "");
    for (int was_paid = 0; was_paid < 2; was_paid++) {
        struct test_cabinet *cab = test_cabinet_create("flap", "", "no-folder/state");
        cab->status.marked_paid = was_paid;
        test_cabinet_press(cab, 0, BUTTON_A);
        assert_true(test_cabinet_shows(cab, was_paid ? "attract" : "play"));
        assert_false(cab->requests->lamps.accept_coins || cabinet_settings_are_saved(cab->cabinet));
        live_settings_set(cab->cabinet, SETTING(coins.mode), "free");
        test_cabinet_press(cab, 0, BUTTON_A);
        assert_true(test_cabinet_shows(cab, "play"));
        test_cabinet_destroy(cab);
    }
}

// Plays by tapping now and then, until the game is over.
static void play_out(struct test_cabinet *cab, int players)
{
    while (!cabinet_session(cab->cabinet)->status.over) {
        for (int i = 0; i < players; i++)
            test_cabinet_press(cab, i, BUTTON_A);
        test_cabinet_run(cab, 50);
    }
    test_cabinet_run(cab, 45);
}

static struct test_cabinet *lose_a_paid_play(const char *game, int players, int credits)
{
    struct test_cabinet *cab = test_cabinet_create(
        game,
        "coins.mode=paid coins.continues=1 game.lives=1 controls.style=button scores.names=off",
        NULL);
    insert(cab, credits);
    for (int i = 0; i < players; i++)
        test_cabinet_press(cab, i, BUTTON_A);
    test_cabinet_run_to(cab, "play", 10);
    play_out(cab, players);
    return cab;
}

TEST(a_continue_is_bought_by_a_hold_and_its_replay_reproduces)
{
    static const char *const games[] = {"flap", "hop", "sling"};
    for (int i = 0; i < 2 * COUNT_OF(games); i++) {
        const int players = 1 + i % 2, last = players - 1;
        struct test_cabinet *cab = lose_a_paid_play(games[i / 2], players, players);
        const struct session *session = cabinet_session(cab->cabinet);
        const int over_at = session->ticks;
        test_cabinet_hold(cab, last, BUTTON_A, 60);
        insert(cab, 2);
        test_cabinet_press(cab, last, BUTTON_A);
        assert_int_equal(test_cabinet_counter(cab, "continues"), 0);
        test_cabinet_draw(cab);
        test_cabinet_hold(cab, last, BUTTON_A, 60);
        test_cabinet_run(cab, (players - 1) * 5 * TICKS_PER_SECOND);
        assert_true(test_cabinet_logged(
            cab, text_format("continue game=%s players=1", games[i / 2]).chars));
        play_out(cab, players);
        test_cabinet_run_to(cab, "result", 5 * (players - 1));
        assert_true(session->ticks > over_at + 60);
        assert_int_equal(ledger_credits(cab->ledger).count, 1);
        test_cabinet_draw(cab);

        assert_true(session->status.over);
        assert_true(session->continues[last] == 1 && session->continues[0] == !last);
        test_assert_replays(cab->cabinet->parts.level_cache, session);
        test_cabinet_destroy(cab);
    }
}

TEST(an_offer_that_is_not_taken_leaves_the_score_and_no_refund)
{
    for (int by_service = 0; by_service < 2; by_service++) {
        struct test_cabinet *cab = lose_a_paid_play("hop", 1, 2);
        if (by_service)
            test_cabinet_service(cab);
        test_cabinet_run_to(cab, by_service ? "service" : "result", 11);
        const struct table_key key = test_table_key("hop", "normal,lives=1");
        const struct table table = ledger_table(cab->ledger, &key, SPAN_ALL_TIME);
        assert_true(table.count == 1 && !table.rows[0].continued);
        assert_int_equal(ledger_credits(cab->ledger).count, 1);
        test_cabinet_destroy(cab);
    }
}

TEST(no_continue_is_sold_with_little_time_left_to_play_it)
{
    for (int is_short = 0; is_short < 2; is_short++) {
        struct test_cabinet *cab = test_cabinet_create(
            "flap",
            text_format("coins.mode=paid coins.continues=1 game.lives=1 game.time_limit=%d",
                        is_short ? 15 : 60)
                .chars,
            NULL);
        insert(cab, 2);
        test_cabinet_press(cab, 0, BUTTON_A);
        play_out(cab, 1);
        assert_false(cabinet_session(cab->cabinet)->timed_out);
        test_cabinet_hold(cab, 0, BUTTON_A, 60);
        assert_int_equal(test_cabinet_counter(cab, "continues"), !is_short);
        test_cabinet_destroy(cab);
    }
}

RUN_TESTS(
    cmocka_unit_test(no_continue_is_sold_with_little_time_left_to_play_it),
    cmocka_unit_test(a_part_credit_stays_the_same_money_when_the_worth_of_a_pulse_changes),
    cmocka_unit_test(without_its_saved_settings_only_a_cabinet_that_was_paid_stops_giving_plays),
    cmocka_unit_test(sums_are_written_as_the_words_say),
    cmocka_unit_test(players_see_the_price_the_offer_their_balance_and_what_is_missing),
    cmocka_unit_test(a_dearer_game_waits_for_its_credits_and_has_its_own_rules),
    cmocka_unit_test(a_continue_is_bought_by_a_hold_and_its_replay_reproduces),
    cmocka_unit_test(an_offer_that_is_not_taken_leaves_the_score_and_no_refund))
