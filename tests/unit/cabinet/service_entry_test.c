// The ways into the service menu, its PIN, and the power key.
#include <string.h>

#include "app/cli/commands.h"
#include "cabinet/service/page.h"
#include "tests/unit/support/crowd.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { SECONDS = TICKS_PER_SECOND, MINUTES = 60 * SECONDS };

static const vec2 CORNER = {0.02f, 0.98f};

static struct test_cabinet *paid_test_cabinet(void)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid game.lives=1", NULL);
    test_cabinet_coin(cab);
    test_cabinet_coin(cab);
    return cab;
}

static void expect_no_service(struct test_cabinet *cab, int seconds)
{
    test_cabinet_run(cab, seconds * SECONDS);
    assert_false(test_cabinet_logged(cab, "screen name=service"));
}

TEST(two_buttons_together_or_one_finger_in_a_corner_open_it_once_and_cost_nothing)
{
    for (int by_touch = 0; by_touch <= 1; by_touch++) {
        struct test_cabinet *cab = paid_test_cabinet();
        finger_set(&cab->input.fingers[0], CORNER, by_touch);
        pad_set(&cab->input.pads[0], BUTTON_START, !by_touch);
        test_cabinet_run(cab, by_touch ? 0 : TICKS_FROM_MS(100));
        pad_set(&cab->input.pads[0], BUTTON_A, !by_touch);
        test_cabinet_run(cab, 5 * SECONDS - 1);
        test_cabinet_draw(cab);
        assert_false(test_cabinet_shows(cab, "service"));
        test_cabinet_run(cab, 1);
        assert_true(test_cabinet_shows(cab, "service"));
        assert_int_equal(ledger_credits(cab->ledger).count, 2);

        test_cabinet_run_to(cab, "attract", 121);
        *cab->log = '\0';
        expect_no_service(cab, 20);
        assert_int_equal(test_cabinet_counter(cab, "plays"), 0);
        test_cabinet_destroy(cab);
    }
}

TEST(a_palm_in_a_corner_ends_no_play)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", NULL);
    finger_set(&cab->input.fingers[9], CORNER, true);
    test_cabinet_run(cab, 10);
    test_cabinet_coin(cab);
    for (int i = 0; i < 7; i++) {
        test_cabinet_run(cab, 43);
        test_cabinet_touch(cab, 400, 240);
    }
    expect_no_service(cab, 90);
    assert_true(test_cabinet_logged(cab, "screen name=result"));
    test_cabinet_destroy(cab);
}

TEST(two_children_who_each_hold_a_button_get_their_play)
{
    struct test_cabinet *cab = paid_test_cabinet();
    pad_set(&cab->input.pads[0], BUTTON_A, true);
    test_cabinet_run(cab, TICKS_FROM_MS(100) + 1);
    pad_set(&cab->input.pads[1], BUTTON_A, true);
    expect_no_service(cab, 60);
    assert_true(test_cabinet_logged(cab, "start game=flap players=2"));
    assert_true(test_cabinet_logged(cab, "screen name=result"));
    test_cabinet_destroy(cab);
}

TEST(any_new_press_cancels_the_hold_and_the_play_is_whole)
{
    struct test_cabinet *cab = paid_test_cabinet();
    pad_set(&cab->input.pads[0], BUTTON_START | BUTTON_B, true);
    test_cabinet_run(cab, 4 * SECONDS);
    assert_int_equal(cabinet_session(cab->cabinet)->ticks, 0);
    test_cabinet_press(cab, 0, BUTTON_A);
    expect_no_service(cab, 20);
    assert_true(test_cabinet_logged(cab, "start game=flap players=1"));
    test_cabinet_destroy(cab);
}

TEST(a_stuck_switch_is_no_part_of_a_hold_and_hinders_none)
{
    struct test_cabinet *cab =
        test_cabinet_create("flap", "coins.mode=paid controls.style=button", NULL);
    cab->status.under_unit = true;
    pad_set(&cab->input.pads[1], BUTTON_B | BUTTON_RIGHT, true);
    test_cabinet_run(cab, SECONDS);
    test_cabinet_hold(cab, 0, BUTTON_A, 6 * SECONDS);
    expect_no_service(cab, 0);
    test_cabinet_hold(cab, 0, BUTTON_A | BUTTON_START, 5 * SECONDS);
    assert_true(test_cabinet_shows(cab, "service"));

    // Twelve taps lead to Cancel, if nothing else moves the cursor.
    for (int taps = 0; taps < 12; taps++)
        test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_hold(cab, 0, BUTTON_A, 40);
    assert_true(test_cabinet_shows(cab, "attract"));
    test_cabinet_destroy(cab);
}

TEST(under_the_unit_nothing_but_the_door_switch_ends_a_play)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    cab->status.under_unit = true;
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 0, BUTTON_A);
    pad_set(&cab->input.pads[0], BUTTON_A | BUTTON_B, true);
    test_cabinet_run(cab, 6 * SECONDS);
    test_cabinet_service(cab);
    assert_true(test_cabinet_shows(cab, "play"));

    crowd_leave(&cab->input);
    cab->input.door_switch = true;
    test_cabinet_service(cab);
    test_cabinet_coin(cab);
    test_cabinet_choose(cab, "Give a credit");
    assert_int_equal(test_cabinet_counter(cab, "credits_service"), 1);
    test_cabinet_destroy(cab);
}

TEST(outside_the_unit_only_a_paid_cabinet_on_kms_asks_for_the_pin)
{
    for (int i = 0; i < 4; i++) {
        const bool paid = i & 1, on_kms = i & 2;
        struct test_cabinet *cab = test_cabinet_create("flap", paid ? "coins.mode=paid" : "", NULL);
        cab->status.on_kms = on_kms;
        test_cabinet_service(cab);
        assert_int_equal(service_menu(cab->cabinet) == NULL, paid && on_kms);
        test_cabinet_destroy(cab);
    }
}

static struct test_cabinet *locked_test_cabinet(const char *state)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", state);
    cab->status.under_unit = true;
    ledger_set_pin(cab->ledger, "4056");
    test_cabinet_run(cab, 2);
    return cab;
}

static void type(struct test_cabinet *cab, const char *keys)
{
    TEXT_COPY(cab->input.typed, keys);
    test_cabinet_run(cab, 1);
}

// Opens the keypad, types, and leaves again. Returns whether the menu opened.
static bool pin_opens(struct test_cabinet *cab, const char *pin)
{
    test_cabinet_service(cab);
    type(cab, pin);
    type(cab, "\n");
    test_cabinet_draw(cab);
    const bool opened = service_menu(cab->cabinet) != NULL;
    if (opened)
        test_cabinet_press(cab, 0, BUTTON_B);
    else
        type(cab, "\033");
    assert_true(test_cabinet_shows(cab, "attract"));
    return opened;
}

static void guess_wrongly(struct test_cabinet *cab, int times)
{
    for (int i = 0; i < times; i++) {
        test_cabinet_run(cab, pin_guard_wait(cab->cabinet) * SECONDS);
        assert_false(pin_opens(cab, "1111"));
    }
}

TEST(the_keypad_works_by_touch_and_takes_no_coins_meanwhile)
{
    struct test_cabinet *cab = locked_test_cabinet(NULL);
    test_cabinet_service(cab);
    assert_false(cab->requests->lamps.accept_coins);
    test_cabinet_touch(cab, 400, 451);
    assert_true(test_cabinet_shows(cab, "attract") && cab->requests->lamps.accept_coins);

    test_cabinet_service(cab);
    static const vec2 keys[] = {{294, 258}, {400, 394}, {400, 258}, {506, 258}, {506, 394}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        test_cabinet_touch(cab, keys[i].x, keys[i].y);
    assert_true(test_cabinet_logged(cab, "pin right=yes"));
    test_cabinet_destroy(cab);
}

TEST(the_door_switch_opens_the_menu_from_the_keypad_too)
{
    struct test_cabinet *cab = locked_test_cabinet(NULL);
    test_cabinet_service(cab);
    cab->input.door_switch = true;
    test_cabinet_service(cab);
    assert_non_null(service_menu(cab->cabinet));
    test_cabinet_destroy(cab);
}

TEST(no_stray_key_costs_a_paid_play_or_its_name)
{
    struct test_cabinet *cab = test_cabinet_create("hop", "coins.mode=paid", NULL);
    test_cabinet_coin(cab);
    cab->status.on_kms = true;
    for (int ticks = 0; !test_cabinet_shows(cab, "initials"); ticks++) {
        assert_true(ticks < MINUTES);
        pad_set(&cab->input.pads[0], BUTTON_A, ticks < 300 && ticks % 48 == 0);
        cab->input.service = cab->input.quit = cab->input.power = ticks % 2;
        test_cabinet_run(cab, 1);
        assert_int_equal(cab->requests->exit, EXIT_NONE);
    }
    test_cabinet_destroy(cab);
}

TEST(a_restart_shortens_no_wait_and_brings_back_none)
{
    struct test_cabinet *cab = locked_test_cabinet("pin");
    guess_wrongly(cab, 12);
    assert_in_range(pin_guard_wait(cab->cabinet), 300, 320);
    test_cabinet_restart(cab, true);
    assert_false(pin_opens(cab, "4056"));
    test_cabinet_run(cab, 320 * SECONDS);
    test_cabinet_restart(cab, true);
    assert_true(pin_opens(cab, "4056"));
    test_cabinet_destroy(cab);
}

TEST(wrong_tries_decay_and_a_new_pin_clears_them)
{
    struct test_cabinet *cab = locked_test_cabinet(NULL);
    for (int i = 0; i < 6; i++)
        assert_false(pin_opens(cab, "1"));
    assert_int_equal(pin_guard_wait(cab->cabinet), 0);

    guess_wrongly(cab, 3);
    assert_int_equal(pin_guard_wait(cab->cabinet), 5);
    test_cabinet_run(cab, 21 * MINUTES);
    guess_wrongly(cab, 1);
    assert_int_equal(pin_guard_wait(cab->cabinet), 0);

    guess_wrongly(cab, 4);
    ledger_set_pin(cab->ledger, "2468");
    test_cabinet_run(cab, 2);
    assert_true(pin_opens(cab, "2468"));
    test_cabinet_destroy(cab);
}

TEST(a_pin_set_while_the_cabinet_is_stopped_clears_them_too)
{
    struct test_cabinet *cab = locked_test_cabinet("stopped");
    guess_wrongly(cab, 5);
    struct text folder = cab->state;
    test_cabinet_destroy(cab);
    const struct options options = {
        .arguments = {"2468"}, .argument_count = 1, .state = folder.chars, .state_given = true};
    assert_int_equal(command_pin(&options), STATUS_OK);

    cab = test_cabinet_create("flap", "", "stopped");
    cab->status.under_unit = true;
    assert_true(pin_opens(cab, "2468"));
    test_cabinet_destroy(cab);
}

static void hold_power(struct test_cabinet *cab, int ticks)
{
    cab->input.power = cab->input.power_held = true;
    test_cabinet_run(cab, ticks);
    cab->input.power_held = false;
    test_cabinet_run(cab, 1);
    test_cabinet_draw(cab);
}

TEST(the_power_key_must_be_held_during_a_play_and_the_screen_says_so_first)
{
    for (int playing = 0; playing <= 1; playing++) {
        struct test_cabinet *cab = paid_test_cabinet();
        for (int i = 0; playing && i < 2; i++)
            test_cabinet_press(cab, 0, BUTTON_A);
        hold_power(cab, SECONDS / 2);
        assert_true(test_cabinet_shows(cab, playing ? "play" : "goodbye"));
        if (playing)
            hold_power(cab, 2 * SECONDS);
        assert_true(test_cabinet_shows(cab, "goodbye"));
        assert_int_equal(cab->requests->exit, EXIT_NONE);
        assert_false(cab->requests->lamps.accept_coins);
        test_cabinet_run(cab, 2 * SECONDS);
        assert_int_equal(cab->requests->exit, EXIT_POWER_OFF);
        assert_int_equal(ledger_credits(cab->ledger).count, 2);
        test_cabinet_destroy(cab);
    }
}

RUN_TESTS(
    cmocka_unit_test(the_door_switch_opens_the_menu_from_the_keypad_too),
    cmocka_unit_test(no_stray_key_costs_a_paid_play_or_its_name),
    cmocka_unit_test(a_pin_set_while_the_cabinet_is_stopped_clears_them_too),
    cmocka_unit_test(two_buttons_together_or_one_finger_in_a_corner_open_it_once_and_cost_nothing),
    cmocka_unit_test(a_palm_in_a_corner_ends_no_play),
    cmocka_unit_test(two_children_who_each_hold_a_button_get_their_play),
    cmocka_unit_test(any_new_press_cancels_the_hold_and_the_play_is_whole),
    cmocka_unit_test(a_stuck_switch_is_no_part_of_a_hold_and_hinders_none),
    cmocka_unit_test(under_the_unit_nothing_but_the_door_switch_ends_a_play),
    cmocka_unit_test(outside_the_unit_only_a_paid_cabinet_on_kms_asks_for_the_pin),
    cmocka_unit_test(the_keypad_works_by_touch_and_takes_no_coins_meanwhile),
    cmocka_unit_test(a_restart_shortens_no_wait_and_brings_back_none),
    cmocka_unit_test(wrong_tries_decay_and_a_new_pin_clears_them),
    cmocka_unit_test(the_power_key_must_be_held_during_a_play_and_the_screen_says_so_first))
