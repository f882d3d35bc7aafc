// The link's pages in the service menu, and the fixed course. Without a state folder the cabinet
// has no link thread, so a test can set its view and read its requests.
#include <stdlib.h>
#include <unistd.h>

#include "cabinet/course.h"
#include "cabinet/score_key.h"
#include "tests/unit/support/menu_driver.h"
#include "tests/unit/support/test.h"
#define KEY "K7QM-2X9D-04TB-WH1E"

static struct test_cabinet *open_menu(const char *folder)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", folder);
    test_cabinet_run(cab, 2);
    test_cabinet_service(cab);
    test_cabinet_run(cab, WIPE_TICKS + 1);
    return cab;
}

static void await_role(struct test_cabinet *cab, enum link_role role)
{
    for (int ms = 0; cab->cabinet->link.config.role != role; ms += 10) {
        assert_true(ms < 60000);
        usleep(10000);
        test_cabinet_run(cab, 1);
    }
    test_cabinet_run(cab, 2);
}

TEST(the_menu_hosts_stops_and_joins)
{
    struct test_cabinet *cab = open_menu("state");
    assert_false(driver_has(cab, "Link"));
    cab->cabinet->link.installed = true;
    driver_choose(cab, BY_STICK, "Machine/Link");
    driver_choose(cab, BY_STICK, "Make this the hub");
    await_role(cab, LINK_ROLE_HUB);
    struct link_config saved;
    assert_true(
        link_config_load(&saved, link_config_path(cab->state.chars).chars, &(struct error){0}));
    assert_string_equal(driver_value(cab, "Key"), saved.key);

    driver_choose(cab, BY_TOUCH, "Stop being the hub/[confirm]");
    await_role(cab, LINK_ROLE_OFF);
    driver_choose(cab, BY_TOUCH, "Join a hub");
    driver_type(cab, BY_TOUCH, "K7QM2X9DO4TBWHI");
    driver_choose(cab, BY_TOUCH, "[done]");
    driver_type(cab, BY_TOUCH, "E");
    driver_choose(cab, BY_TOUCH, "[done]");
    await_role(cab, LINK_ROLE_CABINET);
    assert_string_equal(driver_value(cab, "Key"), KEY);
    test_cabinet_destroy(cab);
}

static void fill_hub(struct link_view *link)
{
    *link = (struct link_view){{LINK_ROLE_HUB, KEY, {""}, {""}, 0, 0},
                               .state = LINK_UP,
                               .address = {"192.168.1.20"},
                               .page = {"http://192.168.1.20:8080/"},
                               .has_wifi = true,
                               .has_tables = true,
                               .cabinet_count = 40,
                               .cabinets = allocate(40, sizeof *link->cabinets)};
    for (int i = 0; i < link->cabinet_count; i++) {
        struct linked_cabinet *linked = &link->cabinets[i];
        *linked =
            (struct linked_cabinet){.online = i != 2 && i != 39,
                                    .seen = 1800000000,
                                    .status = {.version = "0.1.0",
                                               .activity = i % 2,
                                               .currency = "EUR",
                                               .takings = {123450, 4150 + 50 * i},
                                               .coins = {9, 9},
                                               .plays = {900, 83},
                                               .tickets_owed = i == 1 ? 35 : 0,
                                               .fault_count = i == 1,
                                               .faults = {{"The ticket dispenser is empty"}}}};
        TEXT_COPY(linked->node, text_format("%012x", i).chars);
        TEXT_COPY(linked->status.name, text_format("hall-%d", i).chars);
    }
    shared_table_insert(
        &shared_boards_find_or_add(&link->boards, &(struct table_key){.game = "flap"})->tables[0],
        &(struct shared_score){.name = "BUM", .points = 5});
}

static void check_command(struct test_cabinet *cab, enum hub_command_kind kind, const char *name,
                          int course)
{
    const struct link_request request = link_exchange_take_request(cab->cabinet);
    assert_int_equal(request.kind, REQUEST_HUB);
    assert_int_equal(request.command.kind, kind);
    assert_string_equal(request.command.name.chars, name);
    assert_int_equal(request.command.course, course);
}

TEST(the_hub_shows_each_cabinet_and_runs_the_event)
{
    struct test_cabinet *cab = open_menu(NULL);
    fill_hub(&cab->cabinet->link);
    test_cabinet_run(cab, 1);
    driver_choose(cab, BY_TOUCH, "Link");
    assert_string_equal(driver_value(cab, "Cabinets"), "38 of 40 up");
    driver_choose(cab, BY_TOUCH, "Cabinets");
    assert_string_equal(driver_value(cab, "hall-1"), "In play\t€42.00\t35");
    driver_choose(cab, BY_TOUCH, "hall-1");
    assert_true(driver_has(cab, "The ticket dispenser is empty"));
    assert_false(driver_has(cab, "Forget"));
    driver_choose(cab, BY_STICK, "[back]/hall-39/Forget/[confirm]");
    check_command(cab, HUB_FORGET, "000000000027", 0);

    driver_choose(cab, BY_TOUCH, "[back]/[back]/Start a new event/[confirm]");
    check_command(cab, HUB_NEW_EVENT, "", 0);
    driver_choose(cab, BY_TOUCH, "One course for all/4/2/[done]");
    check_command(cab, HUB_COURSE, "", 42);
    driver_choose(cab, BY_TOUCH, "Hide a name/BUM");
    check_command(cab, HUB_HIDE, "BUM", 0);
    link_event_hide(&cab->cabinet->link.event, "BUM");
    driver_choose(cab, BY_TOUCH, "BUM");
    check_command(cab, HUB_UNHIDE, "BUM", 0);
    test_cabinet_destroy(cab);
}

TEST(wifi_asks_for_a_password_only_when_it_needs_one)
{
    struct test_cabinet *cab = open_menu(NULL);
    fill_hub(&cab->cabinet->link);
    cab->cabinet->link.wifi = (struct wifi_status){WIFI_DONE,
                                                   3,
                                                   {{"Stand", -40, true, true, true},
                                                    {"Venue", -70, true, false, false},
                                                    {"Cafe", -80, false, false, false}}};
    test_cabinet_run(cab, 1);
    driver_choose(cab, BY_TOUCH, "Link/Wi-Fi");
    assert_int_equal(link_exchange_take_request(cab->cabinet).kind, REQUEST_WIFI);
    driver_choose(cab, BY_TOUCH, "Cafe");
    assert_string_equal(cab->cabinet->link_request.wifi.network, "Cafe");
    driver_choose(cab, BY_TOUCH, "Venue");
    driver_type(cab, BY_TOUCH, "seven77");
    driver_choose(cab, BY_TOUCH, "[done]/8/[done]");
    assert_string_equal(cab->cabinet->link_request.wifi.network, "Venue");
    assert_string_equal(cab->cabinet->link_request.wifi.password, "seven778");
    driver_choose(cab, BY_TOUCH, "Stand/[confirm]");
    assert_int_equal(cab->cabinet->link_request.wifi.action, WIFI_FORGET);
    driver_choose(cab, BY_TOUCH, "Another network/x/[done]");
    test_cabinet_run(cab, 2);
    driver_choose(cab, BY_TOUCH, "[done]");
    assert_int_equal(cab->cabinet->link_request.wifi.action, WIFI_SAVE);
    assert_string_equal(cab->cabinet->link_request.wifi.network, "x");
    test_cabinet_destroy(cab);
}

TEST(a_currency_is_reported_only_while_takings_are_booked_in_it)
{
    const char *const settings[] = {"coins.currency=EUR",
                                    "coins.currency=EUR coins.pulse_worth=0.50"};
    for (int in_use = 0; in_use < COUNT_OF(settings); in_use++) {
        struct test_cabinet *cab = test_cabinet_create("flap", settings[in_use], NULL);
        struct link_report report;
        test_cabinet_run(cab, 2);
        assert_true(link_exchange_report(cab->cabinet, &report));
        assert_string_equal(report.status.currency, in_use ? "EUR" : "");
        test_cabinet_destroy(cab);
    }
}

static struct game_setup play_once(struct test_cabinet *cab)
{
    test_cabinet_run_to(cab, "attract", 120);
    test_cabinet_run(cab, TICKS_PER_SECOND);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_run_to(cab, "play", 5);
    const struct game_setup setup = cabinet_session(cab->cabinet)->setup;
    test_cabinet_run(cab, TICKS_PER_SECOND);
    test_cabinet_press(cab, 0, BUTTON_A);
    return setup;
}

TEST(a_fixed_course_repeats_and_has_its_own_table)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "game.course=7 game.lives=1", NULL);
    const struct game_setup first = play_once(cab), second = play_once(cab);
    assert_int_equal(first.seed, second.seed);
    assert_string_equal(score_key_for(cab->cabinet, games_find("flap"), &first).rules,
                        "normal,lives=1,course=7");
    cab->cabinet->link.event.course = 8;
    const struct game_setup hubs = play_once(cab);
    assert_int_equal(course_of(&hubs), 8);
    test_cabinet_destroy(cab);

    cab = test_cabinet_create("flap", "game.lives=1", NULL);
    const struct game_setup one = play_once(cab), another = play_once(cab);
    assert_int_not_equal(one.seed, another.seed);
    assert_int_equal(course_of(&one), 0);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(the_menu_hosts_stops_and_joins),
          cmocka_unit_test(the_hub_shows_each_cabinet_and_runs_the_event),
          cmocka_unit_test(wifi_asks_for_a_password_only_when_it_needs_one),
          cmocka_unit_test(a_currency_is_reported_only_while_takings_are_booked_in_it),
          cmocka_unit_test(a_fixed_course_repeats_and_has_its_own_table))
