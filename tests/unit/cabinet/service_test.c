#include "base/hash.h"
#include "cabinet/offer.h"
#include "controls/controls.h"
#include "gfx/bitmap.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND };
enum { HOME_SETTINGS, HOME_TESTS, HOME_AUDITS, HOME_SCORES, HOME_CREDIT, HOME_FAULTS, HOME_RESETS };
enum { SECTION_COINS = 2, SECTION_DISPLAY = 6 };

// Goes down that many rows with the stick, and chooses.
static void choose(struct booth *booth, int down)
{
    for (int i = 0; i < down; i++)
        booth_press(booth, 0, BUTTON_DOWN);
    booth_press(booth, 0, BUTTON_A);
    booth_draw(booth);
}

static void touch_row(struct booth *booth, int row, float x)
{
    booth_touch(booth, x, 95 + 48 * row);
}

static void enter_pin(struct booth *booth, const char *pin)
{
    for (const char *digit = pin;; digit++) {
        const int key = !*digit ? 11 : *digit == '0' ? 10 : *digit - '1';
        const int row = key / 3, column = key % 3;
        booth_touch(booth, 294 + column * 106, 190 + row * 68);
        if (!*digit)
            return;
    }
}

static const struct settings *settings(const struct booth *booth)
{
    return cabinet_settings(booth->cabinet);
}

TEST(two_buttons_or_a_corner_held_from_attract_open_it_and_cost_nothing)
{
    for (int by_touch = 0; by_touch <= 1; by_touch++) {
        struct booth *booth = booth_create("flap", "coins.mode=paid game.lives=1", NULL);
        booth_coin(booth);
        finger_set(&booth->panel.fingers[0], vec(0.97f, 0.03f), by_touch);
        pad_set(&booth->panel.pads[0], BUTTON_START, !by_touch);
        booth_run(booth, by_touch ? 0 : 10);
        pad_set(&booth->panel.pads[0], BUTTON_A, !by_touch);
        booth_run(booth, 5 * SECONDS - 1);
        assert_false(booth_shows(booth, "service"));
        booth_run(booth, 1);
        assert_true(booth_shows(booth, "service"));
        assert_int_equal(ledger_credits(booth->ledger).count, 1);
        assert_int_equal(booth_counter(booth, "plays"), 0);
        booth_destroy(booth);
    }
}

TEST(under_the_unit_nothing_but_the_door_switch_ends_a_play)
{
    struct booth *booth = booth_create("flap", "", NULL);
    booth->status.under_unit = true;
    booth_press(booth, 0, BUTTON_START);
    booth_press(booth, 0, BUTTON_A);
    pad_set(&booth->panel.pads[0], BUTTONS_PUSH, true);
    finger_set(&booth->panel.fingers[0], vec(0, 0), true);
    booth_run(booth, 6 * SECONDS);
    booth_service(booth);
    assert_true(booth_shows(booth, "play"));

    crowd_leave(&booth->panel);
    booth->panel.door_switch = true;
    booth_service(booth);
    choose(booth, HOME_CREDIT);
    assert_int_equal(booth_counter(booth, "credits_service"), 1);
    booth_destroy(booth);
}

TEST(wrong_pins_are_slowed_even_across_a_power_cut)
{
    struct booth *booth = booth_create("flap", "", "pin");
    booth->status.under_unit = true;
    ledger_set_pin(booth->ledger, "4071");
    booth_service(booth);
    for (int i = 0; i < 3; i++)
        enter_pin(booth, "1111");
    booth_restart(booth, true);
    booth_service(booth);
    enter_pin(booth, "4071");
    booth_draw(booth);
    assert_false(booth_logged(booth, "pin right=yes"));

    booth_run(booth, 5 * SECONDS);
    enter_pin(booth, "");
    assert_true(booth_logged(booth, "pin right=yes"));
    touch_row(booth, HOME_CREDIT, 300);
    assert_int_equal(booth_counter(booth, "credits_service"), 1);
    booth_destroy(booth);
}

TEST(a_setting_changed_by_touch_survives_a_power_cut)
{
    struct booth *booth = booth_create("flap", "coins.per_credit=3", "setting");
    booth_service(booth);
    touch_row(booth, HOME_SETTINGS, 300);
    touch_row(booth, SECTION_COINS, 300);
    touch_row(booth, 0, 765);
    touch_row(booth, 1, 765);
    booth_restart(booth, true);
    assert_int_equal(settings(booth)->coins.mode, COINS_PAID);
    assert_int_equal(settings(booth)->coins.per_credit, 3);
    booth_destroy(booth);
}

static void try_rotation(struct booth *booth)
{
    booth_service(booth);
    choose(booth, HOME_SETTINGS);
    choose(booth, SECTION_DISPLAY);
    choose(booth, 0);
    choose(booth, ROTATION_90);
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
    choose(booth, 1);
    booth_restart(booth, true);
    assert_int_equal(settings(booth)->display.rotation, ROTATION_90);
    booth_destroy(booth);
}

TEST(a_reset_must_be_chosen_twice_and_clears_only_its_own)
{
    struct booth *booth = booth_create("flap", "", NULL);
    booth_coin(booth);
    booth_service(booth);
    choose(booth, HOME_RESETS);
    choose(booth, RESET_CREDITS);
    assert_int_equal(ledger_credits(booth->ledger).count, 1);
    choose(booth, 0);
    assert_int_equal(ledger_credits(booth->ledger).count, 0);
    assert_int_equal(booth_counter(booth, "coins"), 1);
    booth_run_to(booth, "attract", 121);
    booth_destroy(booth);
}

TEST(one_score_can_be_deleted)
{
    struct booth *booth = booth_create("flap", "", NULL);
    const struct play_result result = {table_key_of("flap", "easy"), 2, {5, 9}, .ticks = 60};
    assert_true(ledger_start_play(booth->ledger, "flap", 2, false));
    ledger_end_play(booth->ledger, &result);
    booth_service(booth);
    choose(booth, HOME_SCORES);
    for (int i = 0; i < 3; i++)
        choose(booth, 0);
    const struct table table = ledger_table(booth->ledger, &result.key, SPAN_ALL_TIME);
    assert_int_equal(table.count, 1);
    assert_int_equal(table.rows[0].points, 5);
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
    enum { DAY = 24 * 60 * 60 };
    struct booth *booth = booth_create("flap", "", "clock");
    booth_service(booth);
    choose(booth, HOME_RESETS + 1);
    choose(booth, 0);
    choose(booth, 2);
    choose(booth, 3);
    booth_restart(booth, true);
    booth_run(booth, 2);
    assert_in_range(booth->cabinet->status.calendar - booth->status.calendar, DAY - 2, DAY);
    booth->status.calendar += 400 * DAY;
    booth_run(booth, 2);
    assert_int_equal(booth->cabinet->status.calendar, booth->status.calendar);
    booth_destroy(booth);
}

static uint64_t faults_page_with(const struct device_info *device)
{
    struct booth *booth = booth_create("flap", "", NULL);
    if (device)
        controls_event(booth->controls, &(struct event){EVENT_ADDED, 1, .info = device});
    booth_service(booth);
    booth_run(booth, SECONDS);
    choose(booth, HOME_FAULTS);
    struct surface picture = booth_paint(booth);
    const uint64_t hash = hash_bytes(0, picture.pixels, (size_t)picture.pitch * picture.height);
    bitmap_destroy(&picture);
    booth_destroy(booth);
    return hash;
}

TEST(a_device_that_no_profile_knows_is_listed_with_the_faults)
{
    const struct device_info stranger = {"Stick", .keys[BTN_TRIGGER] = true};
    const struct device_info lid = {"Lid", .keys[KEY_SLEEP] = true};
    assert_int_not_equal(faults_page_with(&stranger), faults_page_with(NULL));
    assert_int_equal(faults_page_with(&lid), faults_page_with(NULL));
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

RUN_TESTS(cmocka_unit_test(two_buttons_or_a_corner_held_from_attract_open_it_and_cost_nothing),
          cmocka_unit_test(under_the_unit_nothing_but_the_door_switch_ends_a_play),
          cmocka_unit_test(wrong_pins_are_slowed_even_across_a_power_cut),
          cmocka_unit_test(a_setting_changed_by_touch_survives_a_power_cut),
          cmocka_unit_test(a_change_of_picture_reverts_unless_it_is_confirmed),
          cmocka_unit_test(a_reset_must_be_chosen_twice_and_clears_only_its_own),
          cmocka_unit_test(one_score_can_be_deleted), cmocka_unit_test(a_table_is_named_in_words),
          cmocka_unit_test(the_operators_clock_holds_until_the_machines_is_set),
          cmocka_unit_test(a_device_that_no_profile_knows_is_listed_with_the_faults),
          cmocka_unit_test(a_device_that_is_late_at_boot_is_not_booked_as_a_fault),
          cmocka_unit_test(no_wandering_through_the_menu_breaks_it))
