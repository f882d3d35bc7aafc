#include <linux/input.h>
#include <string.h>

#include "cabinet/score_key.h"
#include "cabinet/service/menu_layout.h"
#include "cabinet/service/page.h"
#include "cabinet/wall_clock.h"
#include "controls/controls.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND, DAY = 24 * 60 * 60 };

static void touch_row(struct booth *booth, const char *label, float across)
{
    const struct menu_layout layout = menu_lay_out(scene_screen(booth->cabinet).bounds);
    const vec2 at = rect_point(menu_row_area(&layout, booth_find_row(booth, label)), across, 0.5f);
    booth_touch(booth, at.x, at.y);
}

static bool is_asking(const struct booth *booth)
{
    return service_menu(booth->cabinet)->dialog.open;
}

static const char *warning(const struct booth *booth)
{
    assert_true(is_asking(booth));
    return service_menu(booth->cabinet)->dialog.warning;
}

static const struct settings *settings(const struct booth *booth)
{
    return cabinet_settings(booth->cabinet);
}

TEST(a_setting_changed_by_touch_is_stored)
{
    struct booth *booth = booth_create("flap", "", "setting");
    booth_service(booth);
    touch_row(booth, "Settings", 0.4f);
    touch_row(booth, "Sound", 0.4f);
    touch_row(booth, "Volume", 0.97f);
    booth_restart(booth, true);
    assert_int_equal(settings(booth)->audio.volume, 85);
    booth_destroy(booth);
}

TEST(prices_change_together_and_only_once_they_are_confirmed)
{
    struct booth *booth = booth_create("flap", "", NULL);
    booth_service(booth);
    booth_choose(booth, "Settings/Coins/Play is/Pulses per credit/Pulses per credit");
    assert_int_equal(settings(booth)->coins.mode, COINS_FREE);
    booth_press(booth, 0, BUTTON_B); // going back asks, rather than drop the changes
    assert_contains(warning(booth), "Every play will cost a credit.");
    assert_contains(warning(booth), "Pulses per credit: 3 (now 1)");
    booth_press(booth, 0, BUTTON_B);
    assert_int_equal(settings(booth)->coins.per_credit, 1);

    booth_choose(booth, "Use these prices");
    booth_confirm(booth);
    assert_int_equal(settings(booth)->coins.mode, COINS_PAID);
    assert_int_equal(settings(booth)->coins.per_credit, 3);
    assert_null(service_menu(booth->cabinet)); // it is asking for a coin
    booth_destroy(booth);
}

TEST(going_back_to_the_files_settings_says_that_play_becomes_free)
{
    struct booth *booth = booth_create("flap", "", NULL);
    tuning_choose(booth->cabinet, SETTING(audio.volume), "35");
    tuning_choose(booth->cabinet, SETTING(coins.mode), "paid");
    booth_service(booth);
    booth_choose(booth, "Resets/Go back");
    assert_string_equal(warning(booth), "Every play will be FREE.\nPlay is: Free (now Paid)\n"
                                        "Volume: 80 (now 35)\n");
    assert_int_equal(settings(booth)->coins.mode, COINS_PAID);
    booth_confirm(booth);
    assert_int_equal(settings(booth)->coins.mode, COINS_FREE);
    booth_destroy(booth);
}

static void try_rotation(struct booth *booth)
{
    booth_service(booth);
    booth_choose(booth, "Settings/Picture/Rotation/90");
    assert_int_equal(settings(booth)->display.rotation, ROTATION_90);
}

TEST(a_change_of_picture_reverts_unless_it_is_confirmed)
{
    struct booth *booth = booth_create("flap", "", "trial");
    try_rotation(booth);
    booth_run(booth, 15 * SECONDS);
    assert_int_equal(settings(booth)->display.rotation, ROTATION_0);

    booth_restart(booth, false);
    try_rotation(booth);
    booth_restart(booth, true);
    assert_int_equal(settings(booth)->display.rotation, ROTATION_0);

    try_rotation(booth);
    booth_choose(booth, "Keep it");
    booth_restart(booth, true);
    assert_int_equal(settings(booth)->display.rotation, ROTATION_90);
    booth_destroy(booth);
}

TEST(a_reset_must_be_confirmed_and_clears_only_its_own)
{
    struct booth *booth = booth_create("flap", "", NULL);
    booth_coin(booth);
    booth_service(booth);
    booth_choose(booth, "Resets/Clear the credits");
    assert_int_equal(ledger_credits(booth->ledger).count, 1);
    booth_confirm(booth);
    assert_int_equal(ledger_credits(booth->ledger).count, 0);
    assert_int_equal(booth_counter(booth, "coins"), 1);
    booth_run_to(booth, "attract", 121);
    booth_destroy(booth);
}

static struct table_key add_scores(struct booth *booth)
{
    const struct play_result result = {table_key_of("flap", "easy"), 2, {5, 9}, .ticks = 60};
    assert_true(ledger_start_play(booth->ledger, "flap", 2, false));
    ledger_end_play(booth->ledger, &result);
    return result.key;
}

TEST(one_score_can_be_deleted)
{
    struct booth *booth = booth_create("flap", "", NULL);
    const struct table_key key = add_scores(booth);
    booth_service(booth);
    booth_choose(booth, "Scores/FLAP/1.");
    booth_confirm(booth);
    const struct table table = ledger_table(booth->ledger, &key, SPAN_ALL_TIME);
    assert_int_equal(table.count, 1);
    assert_int_equal(table.rows[0].points, 5);
    booth_destroy(booth);
}

TEST(no_repeating_of_one_tap_or_press_destroys_anything)
{
    static const char *const pages[] = {"Scores/FLAP", "Resets", "Audits", "Machine"};
    struct booth *booth = booth_create("flap", "", NULL);
    struct rng rng = rng_seeded(3, 0);
    const struct table_key key = add_scores(booth);
    booth_coin(booth);
    int questions = 0;
    for (int round = 0; round < 120; round++) {
        booth->status.width = round % 3 ? 800 : 480;
        booth->status.height = round % 3 ? 480 : 853;
        booth_service(booth);
        booth_choose(booth, pages[round % COUNT_OF(pages)]);
        const vec2 at = rect_point(scene_screen(booth->cabinet).bounds, rng_float(&rng, 0, 1),
                                   rng_float(&rng, 0.15f, 1));
        const bool by_touch = rng_chance(&rng, 0.8f);
        for (int tap = 0; tap < 6; tap++) {
            if (by_touch)
                booth_touch(booth, at.x + rng_float(&rng, -12, 12),
                            at.y + rng_float(&rng, -12, 12));
            else
                booth_press(booth, 0, BUTTON_A);
            questions += service_menu(booth->cabinet) && is_asking(booth);
        }
        booth_run_to(booth, "attract", 121);
    }
    assert_true(questions > 100);
    assert_int_equal(ledger_table(booth->ledger, &key, SPAN_TODAY).count, 2);
    assert_int_equal(ledger_credits(booth->ledger).count, 1);
    assert_int_equal(money_counter(&ledger_books(booth->ledger)->money, "coins").period, 1);
    booth_destroy(booth);
}

TEST(exit_to_login_needs_a_keyboard_and_says_how_to_return)
{
    struct device_info keyboard = {"Keyboard", .bus = BUS_USB, .vendor = 0x46d, .product = 0xc31c};
    memset(keyboard.keys + KEY_ESC, true, KEY_MUTE);
    struct booth *booth = booth_create("flap", "", NULL);
    booth_service(booth);
    booth_choose(booth, "Machine");
    const int rows = service_menu(booth->cabinet)->count;
    controls_event(booth->controls, &(struct event){EVENT_ADDED, 1, .info = &keyboard});
    booth_run(booth, 1);
    assert_int_equal(service_menu(booth->cabinet)->count, rows + 1);
    booth_choose(booth, "Exit to login");
    assert_contains(warning(booth), "sudo systemctl start flapcade");
    booth_confirm(booth);
    booth_run(booth, 2 * SECONDS);
    assert_int_equal(booth->requests->exit, EXIT_TO_LOGIN);
    booth_destroy(booth);
}

TEST(a_table_is_named_in_words)
{
    struct booth *booth = booth_create(NULL, "", NULL);
    const struct game_setup setup = {.difficulty = DIFFICULTY_HARD, .lives = 2, .variant = 1};
    struct table_key key = offer_table(booth->cabinet, games_find("flap"), &setup);
    assert_string_equal(offer_table_words(booth->cabinet, &key).chars, "Hard, Lives: 2, Variant 1");
    key = offer_table(booth->cabinet, games_find("race"), &(struct game_setup){0});
    assert_string_equal(offer_table_words(booth->cabinet, &key).chars, "Easy, LAUNCH LOOP");
    key = table_key_of("race", "normal,gone");
    assert_string_equal(offer_table_words(booth->cabinet, &key).chars, "Normal, gone");
    booth_destroy(booth);
}

TEST(the_operators_clock_holds_until_the_machines_is_set)
{
    struct booth *booth = booth_create("flap", "", "clock");
    booth_service(booth);
    booth_choose(booth, "Machine/Clock/Day/Set the clock");
    booth_restart(booth, true);
    booth_run(booth, 2);
    assert_in_range(booth->cabinet->status.calendar - booth->status.calendar, DAY - 2, DAY);
    booth->status.calendar += 400 * DAY;
    booth_run(booth, 2);
    assert_int_equal(booth->cabinet->status.calendar, booth->status.calendar);
    booth_destroy(booth);
}

TEST(a_clock_put_right_while_the_cabinet_is_off_is_not_corrected_twice)
{
    static const int64_t errors[] = {-400 * DAY, -3 * DAY, 3600, 400 * DAY};
    for (int i = 0; i < COUNT_OF(errors); i++) {
        struct booth *booth = booth_create("flap", "", text_format("clock%d", i).chars);
        wall_clock_set(booth->cabinet, booth->status.calendar - errors[i]);
        booth_run(booth, 1);
        booth->status.calendar += 600;
        booth_restart(booth, false);
        assert_int_equal(booth->cabinet->status.calendar, booth->status.calendar - errors[i]);
        assert_int_equal(booth->requests->set_clock, booth->cabinet->status.calendar);

        booth->status.calendar += 600 - errors[i];
        booth_restart(booth, false);
        assert_int_equal(booth->cabinet->status.calendar, booth->status.calendar);
        booth_destroy(booth);
    }
}

static struct text first_fault_with(const struct device_info *device)
{
    struct booth *booth = booth_create("flap", "", NULL);
    controls_event(booth->controls, &(struct event){EVENT_ADDED, 1, .info = device});
    booth_service(booth);
    booth_choose(booth, "Faults");
    const struct text label = service_menu(booth->cabinet)->rows[0].label;
    booth_destroy(booth);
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
    struct booth *booth = booth_create(NULL, "", NULL);
    booth->status.under_unit = true;
    TEXT_COPY(booth->status.faults[PART_INPUT].chars, "No buttons");
    TEXT_COPY(booth->status.faults[PART_SOUND].chars, "No sound card");
    TEXT_COPY(booth->status.faults[PART_COINS].chars, "Coin line 1 is stuck");
    booth_run(booth, 5 * TICKS_PER_SECOND);
    assert_int_equal(booth_counter(booth, "faults_coins"), 1);
    booth->status.faults[PART_INPUT] = (struct text){0};
    booth_run(booth, 20 * TICKS_PER_SECOND);
    assert_int_equal(booth_counter(booth, "faults_input"), 0);
    assert_int_equal(booth_counter(booth, "faults_sound"), 1);
    booth_destroy(booth);
}

TEST(no_wandering_through_the_menu_breaks_it)
{
    struct booth *booth = booth_create(NULL, "", NULL);
    struct rng rng = rng_seeded(1, 0);
    TEXT_COPY(booth->status.faults[PART_SOUND].chars, "No sound card");
    for (int tick = 0; tick < 20000; tick++) {
        crowd_fidget(&rng, &booth->panel, 0.8f);
        if (booth_shows(booth, "goodbye"))
            booth_restart(booth, false);
        booth->panel.service = true;
        booth->panel.coin_pulses[0] = tick % 1000 == 0;
        booth_run(booth, 1);
        if (tick % 16 == 0 && booth_shows(booth, "service"))
            booth_draw(booth);
    }
    assert_true(money_balances(&ledger_books(booth->ledger)->money));
    crowd_leave(&booth->panel);
    booth_run_to(booth, "attract", 200);
    booth_destroy(booth);
}

RUN_TESTS(cmocka_unit_test(a_setting_changed_by_touch_is_stored),
          cmocka_unit_test(prices_change_together_and_only_once_they_are_confirmed),
          cmocka_unit_test(going_back_to_the_files_settings_says_that_play_becomes_free),
          cmocka_unit_test(a_change_of_picture_reverts_unless_it_is_confirmed),
          cmocka_unit_test(a_reset_must_be_confirmed_and_clears_only_its_own),
          cmocka_unit_test(one_score_can_be_deleted),
          cmocka_unit_test(no_repeating_of_one_tap_or_press_destroys_anything),
          cmocka_unit_test(exit_to_login_needs_a_keyboard_and_says_how_to_return),
          cmocka_unit_test(a_table_is_named_in_words),
          cmocka_unit_test(the_operators_clock_holds_until_the_machines_is_set),
          cmocka_unit_test(a_clock_put_right_while_the_cabinet_is_off_is_not_corrected_twice),
          cmocka_unit_test(a_device_that_no_profile_knows_is_listed_with_the_faults),
          cmocka_unit_test(a_device_that_is_late_at_boot_is_not_booked_as_a_fault),
          cmocka_unit_test(no_wandering_through_the_menu_breaks_it))
