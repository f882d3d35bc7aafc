#include <string.h>

#include "base/rng.h"
#include "tests/unit/controls/fixture.h"

static int player_of(struct controls_fixture *fixture, int device)
{
    const struct input_frame input = fixture_tap(fixture, device, BTN_TRIGGER);
    for (int player = 0; player < MAX_PLAYERS; player++)
        if (input.pads[player].pressed)
            return player;
    return -1;
}

TEST(a_tap_shorter_than_a_tick_counts_once)
{
    struct controls_fixture fixture = fixture_start("");
    const int keyboard = fixture_plug(&fixture, fake_keyboard(1), "usb-1");
    fixture_key(&fixture, keyboard, KEY_SPACE, true);
    fixture_key(&fixture, keyboard, KEY_SPACE, false);
    const struct pad pad = fixture_tick(&fixture).pads[0];
    assert_true(pad.pressed == BUTTON_A && pad.released == BUTTON_A && !pad.held);
    assert_int_equal(fixture_tick(&fixture).pads[0].pressed, 0);
    fixture_stop(&fixture);
}

TEST(two_keys_for_one_button_each_press_and_the_last_lets_go)
{
    struct controls_fixture fixture = fixture_start("");
    const int keyboard = fixture_plug(&fixture, fake_keyboard(1), "usb-1");
    fixture_key(&fixture, keyboard, KEY_SPACE, true);
    fixture_tick(&fixture);
    const struct pad pad = fixture_tap(&fixture, keyboard, KEY_ENTER).pads[0];
    assert_true(pad.pressed == BUTTON_A && pad.held == BUTTON_A && !pad.released);
    fixture_stop(&fixture);
}

TEST(an_analogue_stick_leans_and_does_not_chatter_or_undo_the_hat)
{
    struct controls_fixture fixture = fixture_start("");
    const int board = fixture_plug(&fixture, fake_dragonrise(), "usb-1");
    fixture_axis(&fixture, board, ABS_X, 170);
    struct pad pad = fixture_tick(&fixture).pads[0];
    assert_true(!pad.held && pad.x == 27);
    fixture_axis(&fixture, board, ABS_X, 195);
    fixture_axis(&fixture, board, ABS_X, 185);
    pad = fixture_tick(&fixture).pads[0];
    assert_true(pad.held == BUTTON_RIGHT && !pad.released);
    fixture_axis(&fixture, board, ABS_X, 130);
    assert_int_equal(fixture_tick(&fixture).pads[0].x, 0);
    fixture_axis(&fixture, board, ABS_HAT0X, -1);
    fixture_axis(&fixture, board, ABS_X, 126);
    assert_int_equal(fixture_tick(&fixture).pads[0].x, -STICK_MAX);
    fixture_stop(&fixture);
}

TEST(twin_boards_keep_their_sides_whichever_comes_first_or_goes)
{
    for (int right_first = 0; right_first < 2; right_first++) {
        struct controls_fixture fixture = fixture_start("");
        const char *const ports[] = {"usb-1.2/input0", "usb-1.10/input0"};
        int boards[2];
        for (int i = 0; i < 2; i++)
            boards[i ^ right_first] =
                fixture_plug(&fixture, fake_dragonrise(), ports[i ^ right_first]);
        assert_int_equal(player_of(&fixture, boards[0]), 0);
        assert_int_equal(player_of(&fixture, boards[1]), 1);
        assert_int_equal(fixture_tap(&fixture, boards[1], BTN_BASE3).coin_pulses[1], 1);
        fixture_unplug(&fixture, boards[0]);
        fixture_plug(&fixture, fake_touchscreen(), "usb-2");
        assert_int_equal(player_of(&fixture, boards[1]), 1);
        assert_int_equal(player_of(&fixture, fixture_plug(&fixture, fake_dragonrise(), ports[0])),
                         0);
        fixture_stop(&fixture);
    }
}

TEST(binding_one_button_swaps_twins_for_good)
{
    struct controls_fixture fixture = fixture_start("");
    fixture_plug(&fixture, fake_dragonrise(), "usb-1");
    const int second = fixture_plug(&fixture, fake_dragonrise(), "usb-2");
    controls_bind(fixture.controls, action_of_button(0, BUTTON_START), second, BTN_BASE5);
    fixture_reboot(&fixture);
    const int on_first_port = fixture_plug(&fixture, fake_dragonrise(), "usb-1");
    assert_int_equal(fixture_tap(&fixture, on_first_port, BTN_BASE5).pads[0].pressed, 0);
    assert_int_equal(player_of(&fixture, fixture_plug(&fixture, fake_dragonrise(), "usb-2")), 0);
    assert_int_equal(player_of(&fixture, on_first_port), 1);
    fixture_stop(&fixture);
}

TEST(any_key_axis_or_hat_can_be_bound_and_follows_a_lone_board_to_another_port)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info info = fake_dragonrise();
    TEXT_COPY(info.name, "Odd\tname\n");
    int board = fixture_plug(&fixture, info, "usb-1");
    controls_bind(fixture.controls, action_of_button(0, BUTTON_A), board,
                  input_code_of_axis(ABS_Y, true));
    controls_bind(fixture.controls, ACTION_QUIT, board, input_code_of_axis(ABS_HAT0X, false));
    controls_bind(fixture.controls, ACTION_DOOR, board, BTN_TOP);
    controls_bind(fixture.controls, ACTION_COIN1, board, BTN_BASE6);
    fixture_reboot(&fixture);
    board = fixture_plug(&fixture, info, "usb-4");
    fixture_axis(&fixture, board, ABS_Y, 255);
    fixture_axis(&fixture, board, ABS_HAT0X, -1);
    const struct input_frame input = fixture_tap(&fixture, board, BTN_TOP);
    assert_true(input.pads[0].held == BUTTON_A && input.pads[0].y == 0);
    assert_true(input.quit && input.service && input.door_switch);
    assert_int_equal(fixture_tap(&fixture, board, BTN_BASE6).coin_pulses[0], 1);
    assert_int_equal(fixture_tap(&fixture, board, BTN_BASE3).coin_pulses[0], 0);

    controls_forget_bindings(fixture.controls);
    assert_null(strstr(controls_saved(fixture.controls), "bind"));
    assert_int_equal(fixture_tap(&fixture, board, BTN_BASE3).coin_pulses[0], 1);
    fixture_stop(&fixture);
}

TEST(the_power_key_can_be_rebound)
{
    struct controls_fixture fixture = fixture_start("");
    const int button =
        fixture_plug(&fixture, fake_device("button@3", 1, 1, KEYS(KEY_POWER)), "gpio");
    assert_true(fixture_tap(&fixture, button, KEY_POWER).power);
    controls_bind(fixture.controls, action_of_button(0, BUTTON_A), button, KEY_POWER);
    const struct input_frame input = fixture_tap(&fixture, button, KEY_POWER);
    assert_true(!input.power && input.pads[0].pressed == BUTTON_A);
    assert_int_equal(fixture_status(&fixture).pads, 1);
    fixture_stop(&fixture);
}

TEST(a_captured_press_does_nothing_else)
{
    struct controls_fixture fixture = fixture_start("");
    const int keyboard = fixture_plug(&fixture, fake_keyboard(1), "usb-1");
    controls_capture(fixture.controls, true);
    assert_false(fixture_tap(&fixture, keyboard, KEY_POWER).power);
    assert_int_equal(controls_activity(fixture.controls)->code, KEY_POWER);
    assert_int_equal(fixture_tap(&fixture, keyboard, KEY_5).coin_pulses[0], 1);
    fixture_stop(&fixture);
}

TEST(keys_wait_for_the_bindings)
{
    struct problems problems = {0};
    struct controls_fixture fixture = {controls_create(test_share(), &problems), SECOND, 0};
    const int line = fixture_plug(&fixture, fake_device("button@4", 1, 1, KEYS(BTN_0)), "gpio");
    assert_int_equal(fixture_tap(&fixture, line, BTN_0).pads[0].pressed, 0);
    controls_restore(fixture.controls, STORE_READY,
                     "junk\n\nbind\tcoin2\tBTN_0\t0001:0001/1 button@4\tgpio\talone\n",
                     (const int64_t[COIN_CHUTES]){0});
    assert_int_equal(fixture_tick(&fixture).coin_pulses[1], 1);
    fixture_stop(&fixture);
}

static void random_event(struct controls_fixture *fixture, struct rng *rng)
{
    const int device = fixture->devices - rng_int(rng, 0, 4),
              key = BTN_TRIGGER + rng_int(rng, 0, 11);
    const int axis = rng_int(rng, 0, 1) * ABS_HAT0X + rng_int(rng, 0, 1),
              what = rng_int(rng, 0, 99);
    if (what < 2)
        fixture_plug(fixture, what ? fake_dragonrise() : fake_touchscreen(),
                     text_format("usb-%d", rng_int(rng, 0, 2)).chars);
    else if (what < 4)
        fixture_unplug(fixture, device);
    else if (what < 6)
        controls_bind(fixture->controls, rng_int(rng, 1, ACTION_COUNT - 1), device,
                      what % 2 ? key : input_code_of_axis(axis, rng_int(rng, 0, 1)));
    else if (what < 8)
        controls_capture(fixture->controls, rng_int(rng, 0, 3) == 0);
    else if (what < 40)
        fixture_key(fixture, device, key, what % 2);
    else if (what < 70)
        fixture_axis(fixture, device, axis, rng_int(rng, 0, 259) - 2);
    else if (what < 90)
        fixture_touch(fixture, device, rng_int(rng, 0, 15), vec(0.5f, 0.5f), what % 3);
    else
        fixture_tick(fixture);
}

TEST(whatever_happened_unplugging_leaves_nothing_held)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct controls_fixture fixture = fixture_start("");
        for (int step = 0; step < 600; step++)
            random_event(&fixture, &rng);
        for (int device = 1; device <= fixture.devices; device++)
            fixture_unplug(&fixture, device);
        const struct input_frame input = fixture_tick(&fixture);
        for (int i = 0; i < MAX_PLAYERS; i++)
            assert_false(input.pads[i].held || input.pads[i].x || input.pads[i].y);
        for (int i = 0; i < MAX_FINGERS; i++)
            assert_false(input.fingers[i].held);
        fixture_stop(&fixture);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_tap_shorter_than_a_tick_counts_once),
    cmocka_unit_test(two_keys_for_one_button_each_press_and_the_last_lets_go),
    cmocka_unit_test(an_analogue_stick_leans_and_does_not_chatter_or_undo_the_hat),
    cmocka_unit_test(twin_boards_keep_their_sides_whichever_comes_first_or_goes),
    cmocka_unit_test(binding_one_button_swaps_twins_for_good),
    cmocka_unit_test(any_key_axis_or_hat_can_be_bound_and_follows_a_lone_board_to_another_port),
    cmocka_unit_test(the_power_key_can_be_rebound),
    cmocka_unit_test(a_captured_press_does_nothing_else),
    cmocka_unit_test(keys_wait_for_the_bindings),
    cmocka_unit_test(whatever_happened_unplugging_leaves_nothing_held))
