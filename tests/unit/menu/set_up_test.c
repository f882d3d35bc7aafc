// The guided set-up, a new card's offer of it, and switching the PIN off.
#include "cabinet/score_key.h"
#include "cabinet/service/page.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND };

#define TO_THE_PRICE "Guided set-up/English/0°/They work/That is right/That is right"

static struct test_cabinet *boot(const char *state, bool on_image)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", state);
    cab->status.under_unit = cab->status.on_kms = true;
    cab->status.on_image = on_image;
    test_cabinet_restart(cab, false);
    test_cabinet_run(cab, 2);
    return cab;
}

// Returns the title of the page that the service button leads to after a restart.
static const char *first_page(struct test_cabinet *cab)
{
    test_cabinet_restart(cab, true);
    test_cabinet_service(cab);
    return service_title(cab->cabinet);
}

static void enter_pin(struct test_cabinet *cab, enum hand hand, const char *pin)
{
    driver_type(cab, hand, pin);
    driver_choose(cab, hand, "[done]");
}

TEST(a_new_card_is_set_up_with_either_hand)
{
    for (enum hand hand = BY_TOUCH; hand <= BY_STICK; hand++) {
        struct test_cabinet *cab = boot(text_format("hand-%d", hand).chars, true);
        driver_choose(cab, hand, "Guided set-up/English/90°");
        test_cabinet_run(cab, 16 * SECONDS); // nobody could see it
        assert_int_equal(cab->cabinet->settings.display.rotation, ROTATION_0);
        driver_choose(cab, hand, "180°/Keep it/They work");
        driver_step(cab, hand, "Volume", -2);
        driver_choose(
            cab, hand,
            "That is right/That is right/Paid play/[back]/Free play/At home/Choose a PIN");
        enter_pin(cab, hand, "2580");
        driver_choose(cab, hand, "Start playing");
        assert_true(test_cabinet_shows(cab, "attract") && test_cabinet_logged(cab, "set-up"));

        assert_string_equal(first_page(cab), "ENTER THE PIN");
        enter_pin(cab, hand, "2580");
        assert_string_equal(service_title(cab->cabinet), "Service");
        const struct settings *settings = &cab->cabinet->settings;
        assert_int_equal(settings->display.rotation, ROTATION_180);
        assert_int_equal(settings->audio.volume, 70);
        assert_true(settings->controls.at_home && settings->coins.mode == COINS_FREE);
        test_cabinet_destroy(cab);
    }
}

TEST(only_the_image_offers_it_and_goes_on_if_nobody_answers)
{
    struct test_cabinet *cab = boot("package", false);
    assert_true(test_cabinet_shows(cab, "attract"));
    assert_string_equal(first_page(cab), "ENTER THE PIN");
    test_cabinet_destroy(cab);

    cab = boot("unanswered", true);
    for (int boots = 0; boots < 2; boots++) {
        assert_string_equal(service_title(cab->cabinet), "A new cabinet!");
        test_cabinet_run_to(cab, "attract", 21);
        test_cabinet_run(cab, 5 * SECONDS);
        assert_true(test_cabinet_shows(cab, "attract"));
        test_cabinet_restart(cab, true);
        test_cabinet_run(cab, 2);
    }
    test_cabinet_destroy(cab);
}

static void play(struct test_cabinet *cab, int times)
{
    const struct game_setup setup = {.difficulty = DIFFICULTY_NORMAL, .lives = 3};
    const struct play_result result = {
        score_key_for(cab->cabinet, games_find("flap"), &setup), 1, {1}, .ticks = SECONDS};
    for (int i = 0; i < times; i++) {
        assert_true(ledger_start_play(cab->ledger, "flap", 1, 0));
        ledger_end_play(cab->ledger, &result);
        test_cabinet_run(cab, 2);
    }
}

TEST(the_offer_ends_for_good_with_a_coin_a_pin_or_ten_plays)
{
    for (int way = 0; way < 3; way++) {
        struct test_cabinet *cab = boot(text_format("ended-%d", way).chars, true);
        play(cab, 9);
        assert_string_equal(first_page(cab), "A new cabinet!");
        if (way == 0)
            test_cabinet_coin(cab);
        if (way == 1)
            ledger_set_pin(cab->ledger, "1234");
        play(cab, way == 2);
        test_cabinet_run(cab, 2);
        assert_true(test_cabinet_shows(cab, "attract"));
        ledger_reset(cab->ledger, RESET_AUDITS);
        test_cabinet_run(cab, 2);
        assert_string_equal(first_page(cab), "ENTER THE PIN");
        test_cabinet_destroy(cab);
    }
}

TEST(paid_play_begins_only_with_a_pin_that_the_owner_chose)
{
    struct test_cabinet *cab = boot("paid", true);
    driver_choose(cab, BY_TOUCH, TO_THE_PRICE "/Paid play");
    assert_false(driver_has(cab, "No PIN") || driver_has(cab, "Keep the PIN"));
    driver_choose(cab, BY_TOUCH, "Choose a PIN");
    enter_pin(cab, BY_TOUCH, "123"); // too short
    assert_int_equal(cab->cabinet->settings.coins.mode, COINS_FREE);
    enter_pin(cab, BY_TOUCH, "4");
    assert_int_equal(cab->cabinet->settings.coins.mode, COINS_PAID);
    driver_choose(cab, BY_TOUCH, "Cancel"); // the test coin
    assert_true(driver_has(cab, "Coins and prices"));
    assert_string_equal(ledger_pin(cab->ledger), "1234");
    test_cabinet_destroy(cab);
}

TEST(a_pin_that_is_off_comes_back_with_paid_play_and_the_owner_is_told_it)
{
    struct test_cabinet *cab = boot("off", true);
    driver_choose(cab, BY_STICK, TO_THE_PRICE "/Free play/In public/No PIN/Start playing");
    assert_string_equal(first_page(cab), "Service");
    live_settings_set(cab->cabinet, SETTING(coins.mode), "paid"); // as any page or an import does
    test_cabinet_run(cab, 2);
    assert_contains(service_menu(cab->cabinet)->message.chars, ledger_pin(cab->ledger));
    driver_choose(cab, BY_STICK, "Keep the PIN/Machine/Ask for the PIN");
    assert_string_equal(driver_value(cab, "Ask for the PIN"), "On");
    assert_string_equal(first_page(cab), "ENTER THE PIN");

    cab->overrides = text_format("cabinet.ask_for_pin=off");
    assert_string_equal(first_page(cab), "ENTER THE PIN");
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(a_new_card_is_set_up_with_either_hand),
          cmocka_unit_test(only_the_image_offers_it_and_goes_on_if_nobody_answers),
          cmocka_unit_test(the_offer_ends_for_good_with_a_coin_a_pin_or_ten_plays),
          cmocka_unit_test(paid_play_begins_only_with_a_pin_that_the_owner_chose),
          cmocka_unit_test(a_pin_that_is_off_comes_back_with_paid_play_and_the_owner_is_told_it))
