#include <linux/input.h>
#include <string.h>

#include "cabinet/score_key.h"
#include "cabinet/service/page.h"
#include "cabinet/wall_clock.h"
#include "controls/controls.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { SECONDS = TICKS_PER_SECOND, DAY = 24 * 60 * 60 };

static void touch_row(struct test_cabinet *cab, const char *label, float across)
{
    const struct rect row = driver_find(cab, BY_STICK, label);
    const vec2 at = rect_point(row, across, 0.5f);
    test_cabinet_touch(cab, at.x, at.y);
}

static bool is_asking(const struct test_cabinet *cab)
{
    return service_menu(cab->cabinet)->dialog.open;
}

static const char *warning(const struct test_cabinet *cab)
{
    assert_true(is_asking(cab));
    return service_menu(cab->cabinet)->dialog.warning;
}

static const struct settings *settings(const struct test_cabinet *cab)
{
    return cabinet_settings(cab->cabinet);
}

TEST(a_setting_changed_by_touch_is_stored)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", "setting");
    test_cabinet_service(cab);
    touch_row(cab, "Settings", 0.4f);
    touch_row(cab, "Sound", 0.4f);
    touch_row(cab, "Volume", 0.97f);
    test_cabinet_restart(cab, true);
    assert_int_equal(settings(cab)->audio.volume, 85);
    test_cabinet_destroy(cab);
}

TEST(prices_change_together_and_only_once_they_are_confirmed)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Settings/Coins/Play is/Bonus credit/Bonus credit");
    assert_int_equal(settings(cab)->coins.mode, COINS_FREE);
    test_cabinet_press(cab, 0, BUTTON_B); // going back asks, rather than drop the changes
    assert_contains(warning(cab), "Plays will cost credits.");
    assert_contains(warning(cab), "Bonus credit every: 2 (now 0)");
    test_cabinet_press(cab, 0, BUTTON_B);
    assert_int_equal(settings(cab)->coins.bonus_every, 0);

    test_cabinet_choose(cab, "Use these prices");
    test_cabinet_confirm(cab);
    assert_int_equal(settings(cab)->coins.mode, COINS_PAID);
    assert_int_equal(settings(cab)->coins.bonus_every, 2);
    assert_null(service_menu(cab->cabinet)); // it is asking for a coin
    test_cabinet_destroy(cab);
}

TEST(going_back_to_the_files_settings_says_that_play_becomes_free)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    live_settings_set(cab->cabinet, SETTING(audio.volume), "35");
    live_settings_set(cab->cabinet, SETTING(coins.mode), "paid");
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Resets/Go back");
    assert_string_equal(warning(cab), "Every play will be FREE.\nPlay is: Free (now Paid)\n"
                                      "Volume: 80 (now 35)\n");
    assert_int_equal(settings(cab)->coins.mode, COINS_PAID);
    test_cabinet_confirm(cab);
    assert_int_equal(settings(cab)->coins.mode, COINS_FREE);
    test_cabinet_destroy(cab);
}

static void try_rotation(struct test_cabinet *cab)
{
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Settings/Picture/Rotation/90");
    assert_int_equal(settings(cab)->display.rotation, ROTATION_90);
}

TEST(a_change_of_picture_reverts_unless_it_is_confirmed)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", "trial");
    try_rotation(cab);
    test_cabinet_run(cab, 15 * SECONDS);
    assert_int_equal(settings(cab)->display.rotation, ROTATION_0);

    test_cabinet_restart(cab, false);
    try_rotation(cab);
    test_cabinet_restart(cab, true);
    assert_int_equal(settings(cab)->display.rotation, ROTATION_0);

    try_rotation(cab);
    test_cabinet_choose(cab, "Keep it");
    test_cabinet_restart(cab, true);
    assert_int_equal(settings(cab)->display.rotation, ROTATION_90);
    test_cabinet_destroy(cab);
}

TEST(a_reset_must_be_confirmed_and_clears_only_its_own)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_coin(cab);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Resets/Clear the credits");
    assert_int_equal(ledger_credits(cab->ledger).count, 1);
    test_cabinet_confirm(cab);
    assert_int_equal(ledger_credits(cab->ledger).count, 0);
    assert_int_equal(test_cabinet_counter(cab, "coins"), 1);
    test_cabinet_run_to(cab, "attract", 121);
    test_cabinet_destroy(cab);
}

static struct table_key add_scores(struct test_cabinet *cab)
{
    const struct play_result result = {test_table_key("flap", "easy"), 2, {5, 9}, .ticks = 60};
    assert_true(ledger_start_play(cab->ledger, "flap", 2, false));
    ledger_end_play(cab->ledger, &result);
    return result.key;
}

TEST(no_repeating_of_one_tap_or_press_destroys_anything)
{
    static const char *const pages[] = {"Scores/Today/FLAP/1.", "Resets", "Audits", "Machine"};
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    struct rng rng = rng_seeded(3, 0);
    const struct table_key key = add_scores(cab);
    test_cabinet_coin(cab);
    int questions = 0;
    for (int round = 0; round < 120; round++) {
        cab->status.width = round % 3 ? 800 : 480;
        cab->status.height = round % 3 ? 480 : 853;
        test_cabinet_service(cab);
        test_cabinet_choose(cab, pages[round % COUNT_OF(pages)]);
        const vec2 at = rect_point(scene_screen(cab->cabinet).bounds, rng_float(&rng, 0, 1),
                                   rng_float(&rng, 0.15f, 1));
        const bool by_touch = rng_chance(&rng, 0.8f);
        for (int tap = 0; tap < 6; tap++) {
            if (by_touch)
                test_cabinet_touch(cab, at.x + rng_float(&rng, -12, 12),
                                   at.y + rng_float(&rng, -12, 12));
            else
                test_cabinet_press(cab, 0, BUTTON_A);
            questions += service_menu(cab->cabinet) && is_asking(cab);
        }
        test_cabinet_run_to(cab, "attract", 121);
    }
    assert_true(questions > 100);
    assert_int_equal(ledger_table(cab->ledger, &key, SPAN_TODAY).count, 2);
    assert_int_equal(ledger_credits(cab->ledger).count, 1);
    assert_int_equal(money_counter(&ledger_books(cab->ledger)->money, "coins").period, 1);
    test_cabinet_destroy(cab);
}

TEST(exit_to_login_needs_a_keyboard_and_says_how_to_return)
{
    struct device_info keyboard = {"Keyboard", .bus = BUS_USB, .vendor = 0x46d, .product = 0xc31c};
    memset(keyboard.keys + KEY_ESC, true, KEY_MUTE);
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Machine");
    const int rows = service_menu(cab->cabinet)->count;
    controls_event(cab->controls, &(struct device_event){EVENT_ADDED, 1, .info = &keyboard});
    test_cabinet_run(cab, 1);
    assert_int_equal(service_menu(cab->cabinet)->count, rows + 1);
    test_cabinet_choose(cab, "Exit to login");
    assert_contains(warning(cab), "sudo systemctl start flapcade");
    test_cabinet_confirm(cab);
    test_cabinet_run(cab, 2 * SECONDS);
    assert_int_equal(cab->requests->exit, EXIT_TO_LOGIN);
    test_cabinet_destroy(cab);
}

TEST(a_table_is_named_in_words)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    const struct game_setup setup = {.difficulty = DIFFICULTY_HARD, .lives = 2, .variant = 1};
    struct table_key key = score_key_for(cab->cabinet, games_find("flap"), &setup);
    assert_string_equal(score_key_words(cab->cabinet, &key).chars, "Hard, Lives: 2, Variant 1");
    key = score_key_for(cab->cabinet, games_find("race"), &(struct game_setup){0});
    assert_string_equal(score_key_words(cab->cabinet, &key).chars, "Easy, LAUNCH LOOP");
    key = (struct table_key){"race", "normal", "gone", 1};
    assert_string_equal(score_key_words(cab->cabinet, &key).chars, "Normal, gone");
    test_cabinet_destroy(cab);
}

TEST(a_night_in_suspend_leaves_yesterdays_scores_in_yesterday)
{
    enum { NIGHT_SECONDS = 24 * 60 * 60 };
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_run(cab, 1);
    const struct play_result result = {test_table_key("flap", "easy"), 1, .points = {5}};
    ledger_end_play(cab->ledger, &result);
    cab->status.calendar += NIGHT_SECONDS;
    cab->status.suspended += NIGHT_SECONDS * SECOND;
    test_cabinet_run(cab, 2);
    assert_int_equal(ledger_table(cab->ledger, &result.key, SPAN_TODAY).count, 0);
    test_cabinet_destroy(cab);
}

TEST(the_operators_clock_holds_until_the_machines_is_set)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", "clock");
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Machine/Clock/Day/Set the clock");
    test_cabinet_restart(cab, true);
    test_cabinet_run(cab, 2);
    assert_in_range(cab->cabinet->status.calendar - cab->status.calendar, DAY - 2, DAY);
    cab->status.calendar += 400 * DAY;
    test_cabinet_run(cab, 2);
    assert_int_equal(cab->cabinet->status.calendar, cab->status.calendar);
    test_cabinet_destroy(cab);
}

TEST(the_clock_offers_only_the_days_that_a_month_has)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_service(cab);
    driver_choose(cab, BY_STICK, "Machine/Clock");
    while (!text_equal(driver_value(cab, "Day"), "01"))
        driver_step(cab, BY_STICK, "Day", -1);
    driver_step(cab, BY_STICK, "Day", -1);
    assert_string_equal(driver_value(cab, "Day"), "30");
    driver_step(cab, BY_STICK, "Month", -4);
    assert_string_equal(driver_value(cab, "Day"), "28");
    test_cabinet_destroy(cab);
}

TEST(a_clock_put_right_while_the_cabinet_is_off_is_not_corrected_twice)
{
    static const int64_t errors[] = {-400 * DAY, -3 * DAY, 3600, 400 * DAY};
    for (int i = 0; i < COUNT_OF(errors); i++) {
        struct test_cabinet *cab = test_cabinet_create("flap", "", text_format("clock%d", i).chars);
        wall_clock_set(cab->cabinet, cab->status.calendar - errors[i]);
        test_cabinet_run(cab, 1);
        cab->status.calendar += 600;
        test_cabinet_restart(cab, false);
        assert_int_equal(cab->cabinet->status.calendar, cab->status.calendar - errors[i]);
        assert_int_equal(cab->requests->set_clock, cab->cabinet->status.calendar);

        cab->status.calendar += 600 - errors[i];
        test_cabinet_restart(cab, false);
        assert_int_equal(cab->cabinet->status.calendar, cab->status.calendar);
        test_cabinet_destroy(cab);
    }
}

static struct text first_fault_with(const struct device_info *device)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    controls_event(cab->controls, &(struct device_event){EVENT_ADDED, 1, .info = device});
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Faults");
    const struct text label = service_menu(cab->cabinet)->rows[0].label;
    test_cabinet_destroy(cab);
    return label;
}

TEST(a_device_that_no_profile_knows_is_listed_with_the_faults)
{
    const struct device_info stranger = {"Stick", .keys[BTN_TRIGGER] = true};
    const struct device_info lid = {"Lid", .keys[KEY_SLEEP] = true};
    assert_string_equal(first_fault_with(&stranger).chars, "Stick");
    assert_string_equal(first_fault_with(&lid).chars, "All is well");
}

TEST(a_device_that_is_late_at_boot_is_not_booked_as_a_fault)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    cab->status.under_unit = true;
    TEXT_COPY(cab->status.faults[PART_INPUT].chars, "No buttons");
    TEXT_COPY(cab->status.faults[PART_SOUND].chars, "No sound card");
    TEXT_COPY(cab->status.faults[PART_COINS].chars, "Coin line 1 is stuck");
    test_cabinet_run(cab, 5 * TICKS_PER_SECOND);
    assert_int_equal(test_cabinet_counter(cab, "faults_coins"), 1);
    cab->status.faults[PART_INPUT] = (struct text){0};
    test_cabinet_run(cab, 20 * TICKS_PER_SECOND);
    assert_int_equal(test_cabinet_counter(cab, "faults_input"), 0);
    assert_int_equal(test_cabinet_counter(cab, "faults_sound"), 1);
    test_cabinet_destroy(cab);
}

TEST(no_wandering_through_the_menu_breaks_it)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    struct rng rng = rng_seeded(1, 0);
    TEXT_COPY(cab->status.faults[PART_SOUND].chars, "No sound card");
    for (int tick = 0; tick < 20000; tick++) {
        crowd_fidget(&rng, &cab->input, 0.8f);
        if (test_cabinet_shows(cab, "goodbye"))
            test_cabinet_restart(cab, false);
        cab->input.service = true;
        cab->input.coin_pulses[0] = tick % 1000 == 0;
        test_cabinet_run(cab, 1);
        if (tick % 16 == 0 && test_cabinet_shows(cab, "service"))
            test_cabinet_draw(cab);
    }
    assert_true(money_balances(&ledger_books(cab->ledger)->money));
    crowd_leave(&cab->input);
    test_cabinet_run_to(cab, "attract", 200);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(a_setting_changed_by_touch_is_stored),
          cmocka_unit_test(prices_change_together_and_only_once_they_are_confirmed),
          cmocka_unit_test(going_back_to_the_files_settings_says_that_play_becomes_free),
          cmocka_unit_test(a_change_of_picture_reverts_unless_it_is_confirmed),
          cmocka_unit_test(a_reset_must_be_confirmed_and_clears_only_its_own),

          cmocka_unit_test(no_repeating_of_one_tap_or_press_destroys_anything),
          cmocka_unit_test(exit_to_login_needs_a_keyboard_and_says_how_to_return),
          cmocka_unit_test(a_table_is_named_in_words),
          cmocka_unit_test(a_night_in_suspend_leaves_yesterdays_scores_in_yesterday),
          cmocka_unit_test(the_operators_clock_holds_until_the_machines_is_set),
          cmocka_unit_test(the_clock_offers_only_the_days_that_a_month_has),
          cmocka_unit_test(a_clock_put_right_while_the_cabinet_is_off_is_not_corrected_twice),
          cmocka_unit_test(a_device_that_no_profile_knows_is_listed_with_the_faults),
          cmocka_unit_test(a_device_that_is_late_at_boot_is_not_booked_as_a_fault),
          cmocka_unit_test(no_wandering_through_the_menu_breaks_it))
