// Setting things in the service menu, by touch and by stick.
#include <string.h>

#include "base/rng.h"
#include "cabinet/service/page.h"
#include "cabinet/service/setting_changes.h"
#include "cabinet/service/setting_words.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND };

static struct test_cabinet *open_menu(const char *state, enum hand hand, const char *path)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", state);
    test_cabinet_service(cab);
    driver_choose(cab, hand, path);
    return cab;
}

static void type_on_keyboard(struct test_cabinet *cab, const char *keys)
{
    TEXT_COPY(cab->input.typed, keys);
    test_cabinet_run(cab, 2);
}

TEST(any_printable_text_can_be_entered_with_either_hand)
{
    for (enum hand hand = BY_TOUCH; hand <= BY_STICK; hand++) {
        struct rng rng = rng_seeded(7, hand);
        char text[2 + '~' - ' ' + 2] = "x"; // a text's spaces are trimmed from its ends
        for (int i = 0; i <= '~' - ' '; i++) {
            const int other = 1 + rng_int(&rng, 0, i);
            text[1 + i] = text[other];
            text[other] = (char)(' ' + i);
        }
        text[sizeof text - 2] = 'x';
        struct test_cabinet *cab = open_menu(NULL, hand, "Settings/Lamps/Start lamp 1/Type");
        driver_type(cab, hand, text);
        driver_type(cab, hand, "!");
        driver_choose(cab, hand, "[delete]/[done]");
        assert_string_equal(cab->cabinet->settings.lamps.start1.chars, text);
        test_cabinet_destroy(cab);
    }
}

TEST(one_button_reaches_every_key)
{
    struct test_cabinet *cab = open_menu(NULL, BY_STICK, "Settings/This cabinet/Name");
    const struct targets *keys = service_targets(cab->cabinet);
    cab->status.styles = 1u << STYLE_ONE_BUTTON;
    for (int key = 0; key < keys->count; key++) {
        assert_int_equal(keys->selected, key);
        if (text_equal(keys->items[key].label, "q") || key == keys->count - 1)
            test_cabinet_hold(cab, 0, BUTTON_A, SECONDS);
        if (service_menu(cab->cabinet))
            break;
        test_cabinet_press(cab, 0, BUTTON_A);
    }
    assert_string_equal(cab->cabinet->settings.cabinet.name.chars, "q");
    test_cabinet_destroy(cab);
}

TEST(a_wrong_text_stays_on_the_keyboard_to_be_mended)
{
    struct test_cabinet *cab = open_menu("url", BY_TOUCH, "Settings/Sharing/Address");
    type_on_keyboard(cab, "http://a.b/{x}\n");
    assert_null(service_menu(cab->cabinet));
    assert_string_equal(cab->cabinet->settings.share.url.chars, "");
    type_on_keyboard(cab, "\b\bcode}\n");
    driver_choose(cab, BY_TOUCH, "Address");
    test_cabinet_hold(cab, 0, BUTTON_B, 3 * SECONDS); // empties it, and does not leave
    assert_null(service_menu(cab->cabinet));
    type_on_keyboard(cab, "no\033");
    test_cabinet_restart(cab, true);
    assert_string_equal(cab->cabinet->settings.share.url.chars, "http://a.b/{code}");
    test_cabinet_destroy(cab);
}

TEST(the_event_log_learns_nothing_of_a_pin)
{
    struct test_cabinet *cab = open_menu(NULL, BY_STICK, "Machine/Change the PIN");
    test_cabinet_run(cab, 2);
    cab->log[0] = '\0';
    driver_type(cab, BY_STICK, "9061");
    assert_string_equal(cab->log, "");
    test_cabinet_destroy(cab);
}

TEST(every_setting_has_a_row_that_can_change_it)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    live_settings_set(cab->cabinet, SETTING(tickets.enabled), "on");
    test_cabinet_coin(cab);
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Settings");
    for (int i = 0; i < settings_count(); i++) {
        const struct setting *setting = settings_at(i);
        const struct text section = setting_section(setting);
        const bool is_game = games_find(section.chars);
        // These have pages of their own, with tests of their own.
        if (strstr("coins brand theme", section.chars) || strstr(setting->name, ".credits"))
            continue;
        if (is_game)
            driver_choose(cab, BY_TOUCH, "Games");
        driver_choose(
            cab, BY_TOUCH,
            scene_word(
                cab->cabinet,
                text_format(is_game ? "%s/title" : "service/section-%s", section.chars).chars));
        const int row = test_cabinet_find_row(cab, setting->label);
        const struct row *shown = &service_menu(cab->cabinet)->rows[row];
        assert_int_not_equal(shown->kind, ROW_NOTE);
        assert_true(shown->kind == ROW_SWITCH || *shown->value.chars);
        driver_choose(cab, BY_TOUCH, is_game ? "[back]/[back]" : "[back]");
    }
    test_cabinet_destroy(cab);
}

static bool has_theme(const struct test_cabinet *cab, const char *name)
{
    const struct theme_files art = theme_files(cab->app->assets.theme, THEME_ART);
    for (int i = 0; i < art.count; i++)
        if (strstr(art.items[i].path, text_format("/themes/%s/", name).chars))
            return true;
    return false;
}

TEST(a_theme_is_loaded_with_the_menu_still_open_and_again_at_the_next_start)
{
    struct test_cabinet *cab = open_menu("theme", BY_TOUCH, "Settings/Themes");
    assert_false(has_theme(cab, "sweets") || driver_has(cab, "deutsch"));
    driver_choose(cab, BY_TOUCH, "sweets");
    assert_true(has_theme(cab, "sweets"));
    assert_string_equal(service_title(cab->cabinet), "Themes");
    test_cabinet_restart(cab, true);
    test_cabinet_run(cab, 2);
    assert_true(has_theme(cab, "sweets") && test_cabinet_shows(cab, "attract"));
    test_cabinet_draw(cab);
    test_cabinet_service(cab);
    driver_choose(cab, BY_STICK, "Settings/Themes/sweets");
    assert_false(has_theme(cab, "sweets"));
    test_cabinet_destroy(cab);
}

TEST(a_reload_waits_for_the_end_of_a_play)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run_to(cab, "play", 30);
    app_reload(cab->app);
    test_cabinet_run(cab, SECONDS);
    assert_true(cab->app->reload_due);
    test_cabinet_run_to(cab, "attract", 180);
    test_cabinet_run(cab, 1);
    assert_false(cab->app->reload_due);
    test_cabinet_draw(cab);
    test_cabinet_destroy(cab);
}

TEST(hours_are_stepped_by_halves_and_never_to_nothing)
{
    struct test_cabinet *cab = open_menu(NULL, BY_TOUCH, "Settings/Event/Quiet hours/Every day");
    const char *hours = cab->cabinet->settings.event.quiet_hours.chars;
    driver_step(cab, BY_TOUCH, "From", 5);
    assert_string_equal(hours, "00:30-08:00");
    driver_step(cab, BY_STICK, "To", -15);
    assert_string_equal(hours, "00:30-00:00");
    driver_choose(cab, BY_TOUCH, "Every day");
    assert_string_equal(hours, "off");
    test_cabinet_destroy(cab);
}

TEST(a_time_zone_is_picked_by_region_and_city)
{
    struct test_cabinet *cab = open_menu(NULL, BY_TOUCH, "Machine");
    assert_false(driver_has(cab, "Time zone")); // only the unit can set it
    cab->status.under_unit = true;
    test_cabinet_run(cab, 2);
    driver_choose(cab, BY_TOUCH, "Keep the PIN/Time zone/The Americas/Argentina, Buenos Aires");
    assert_string_equal(cab->app->set_time_zone.chars, "America/Argentina/Buenos_Aires");
    assert_string_equal(service_title(cab->cabinet), "Machine");
    test_cabinet_destroy(cab);
}

TEST(a_tickets_worth_is_written_as_the_language_and_the_currency_expect)
{
    static const char *const cases[][4] = {
        {"en", "none", "0.01", "0.01"}, {"de", "none", "0.01", "0,01"},
        {"en", "EUR", "0,1", "€0.10"},  {"de", "EUR", "0.005", "0,005 €"},
        {"en", "JPY", "0.5", "¥0.5"},   {"en", "JPY", "1.000", "¥1,000"},
    };
    struct test_cabinet *cab = test_cabinet_create(NULL, "tickets.enabled=on", NULL);
    test_cabinet_service(cab);
    driver_choose(cab, BY_TOUCH, "Settings/Tickets");
    const int row = test_cabinet_find_row(cab, "A ticket is worth");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        live_settings_set(cab->cabinet, SETTING(cabinet.language), cases[i][0]);
        live_settings_set(cab->cabinet, SETTING(coins.currency), cases[i][1]);
        live_settings_set(cab->cabinet, SETTING(tickets.worth), cases[i][2]);
        test_cabinet_run(cab, 2);
        assert_string_equal(service_menu(cab->cabinet)->rows[row].value.chars, cases[i][3]);
    }
    test_cabinet_destroy(cab);
}

TEST(a_typed_name_is_never_taken_for_a_choice)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    assert_string_equal(setting_words_value_of(cab->cabinet, SETTING(cabinet.name), "de").chars,
                        "de");
    assert_string_equal(setting_words_value_of(cab->cabinet, SETTING(theme.dir), "board").chars,
                        "board");
    assert_string_equal(setting_words_value_of(cab->cabinet, SETTING(brand.logo), "off").chars,
                        "Off");
    test_cabinet_destroy(cab);
}

TEST(a_change_to_one_game_names_the_game)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    struct settings changed = cab->cabinet->settings;
    changed.games[games_index(games_find("hop"))].credits = 2;
    assert_string_equal(setting_changes_of(cab->cabinet, &changed).chars,
                        "HOP – Credits: 2 (now 1)\n");
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(a_change_to_one_game_names_the_game),
          cmocka_unit_test(a_tickets_worth_is_written_as_the_language_and_the_currency_expect),
          cmocka_unit_test(a_typed_name_is_never_taken_for_a_choice),
          cmocka_unit_test(any_printable_text_can_be_entered_with_either_hand),
          cmocka_unit_test(one_button_reaches_every_key),
          cmocka_unit_test(a_wrong_text_stays_on_the_keyboard_to_be_mended),
          cmocka_unit_test(the_event_log_learns_nothing_of_a_pin),
          cmocka_unit_test(every_setting_has_a_row_that_can_change_it),
          cmocka_unit_test(a_theme_is_loaded_with_the_menu_still_open_and_again_at_the_next_start),
          cmocka_unit_test(a_reload_waits_for_the_end_of_a_play),
          cmocka_unit_test(hours_are_stepped_by_halves_and_never_to_nothing),
          cmocka_unit_test(a_time_zone_is_picked_by_region_and_city))
