#include <string.h>

#include "base/rng.h"
#include "tests/unit/controls/rig.h"

static int player_of(struct rig *rig, int device)
{
    const struct panel panel = rig_tap(rig, device, BTN_TRIGGER);
    for (int player = 0; player < MAX_PLAYERS; player++)
        if (panel.pads[player].pressed)
            return player;
    return -1;
}

TEST(a_tap_shorter_than_a_tick_counts_once)
{
    struct rig rig = rig_start("");
    const int keyboard = rig_plug(&rig, fake_keyboard(1), "usb-1");
    rig_key(&rig, keyboard, KEY_SPACE, true);
    rig_key(&rig, keyboard, KEY_SPACE, false);
    const struct pad pad = rig_tick(&rig).pads[0];
    assert_true(pad.pressed == BUTTON_A && pad.released == BUTTON_A && !pad.held);
    assert_int_equal(rig_tick(&rig).pads[0].pressed, 0);
    rig_stop(&rig);
}

TEST(two_keys_for_one_button_each_press_and_the_last_lets_go)
{
    struct rig rig = rig_start("");
    const int keyboard = rig_plug(&rig, fake_keyboard(1), "usb-1");
    rig_key(&rig, keyboard, KEY_SPACE, true);
    rig_tick(&rig);
    const struct pad pad = rig_tap(&rig, keyboard, KEY_ENTER).pads[0];
    assert_true(pad.pressed == BUTTON_A && pad.held == BUTTON_A && !pad.released);
    rig_stop(&rig);
}

TEST(an_analogue_stick_leans_and_does_not_chatter_or_undo_the_hat)
{
    struct rig rig = rig_start("");
    const int board = rig_plug(&rig, fake_dragonrise(), "usb-1");
    rig_axis(&rig, board, ABS_X, 170);
    struct pad pad = rig_tick(&rig).pads[0];
    assert_true(!pad.held && pad.x == 27);
    rig_axis(&rig, board, ABS_X, 195);
    rig_axis(&rig, board, ABS_X, 185);
    pad = rig_tick(&rig).pads[0];
    assert_true(pad.held == BUTTON_RIGHT && !pad.released);
    rig_axis(&rig, board, ABS_X, 130);
    assert_int_equal(rig_tick(&rig).pads[0].x, 0);
    rig_axis(&rig, board, ABS_HAT0X, -1);
    rig_axis(&rig, board, ABS_X, 126);
    assert_int_equal(rig_tick(&rig).pads[0].x, -STICK_MAX);
    rig_stop(&rig);
}

TEST(twin_boards_keep_their_sides_whichever_comes_first_or_goes)
{
    for (int right_first = 0; right_first < 2; right_first++) {
        struct rig rig = rig_start("");
        const char *const ports[] = {"usb-1.2/input0", "usb-1.10/input0"};
        int boards[2];
        for (int i = 0; i < 2; i++)
            boards[i ^ right_first] = rig_plug(&rig, fake_dragonrise(), ports[i ^ right_first]);
        assert_int_equal(player_of(&rig, boards[0]), 0);
        assert_int_equal(player_of(&rig, boards[1]), 1);
        assert_int_equal(rig_tap(&rig, boards[1], BTN_BASE3).coin_pulses[1], 1);
        rig_unplug(&rig, boards[0]);
        rig_plug(&rig, fake_touch_panel(), "usb-2");
        assert_int_equal(player_of(&rig, boards[1]), 1);
        assert_int_equal(player_of(&rig, rig_plug(&rig, fake_dragonrise(), ports[0])), 0);
        rig_stop(&rig);
    }
}

TEST(binding_one_button_swaps_twins_for_good)
{
    struct rig rig = rig_start("");
    rig_plug(&rig, fake_dragonrise(), "usb-1");
    const int second = rig_plug(&rig, fake_dragonrise(), "usb-2");
    controls_bind(rig.controls, action_of_button(0, BUTTON_START), second, BTN_BASE5);
    rig_reboot(&rig);
    const int on_first_port = rig_plug(&rig, fake_dragonrise(), "usb-1");
    assert_int_equal(rig_tap(&rig, on_first_port, BTN_BASE5).pads[0].pressed, 0);
    assert_int_equal(player_of(&rig, rig_plug(&rig, fake_dragonrise(), "usb-2")), 0);
    assert_int_equal(player_of(&rig, on_first_port), 1);
    rig_stop(&rig);
}

TEST(any_key_axis_or_hat_can_be_bound_and_follows_a_lone_board_to_another_port)
{
    struct rig rig = rig_start("");
    struct device_info info = fake_dragonrise();
    TEXT_COPY(info.name, "Odd\tname\n");
    int board = rig_plug(&rig, info, "usb-1");
    controls_bind(rig.controls, action_of_button(0, BUTTON_A), board, contact_of_axis(ABS_Y, true));
    controls_bind(rig.controls, ACTION_QUIT, board, contact_of_axis(ABS_HAT0X, false));
    controls_bind(rig.controls, ACTION_DOOR, board, BTN_TOP);
    controls_bind(rig.controls, ACTION_COIN1, board, BTN_BASE6);
    rig_reboot(&rig);
    board = rig_plug(&rig, info, "usb-4");
    rig_axis(&rig, board, ABS_Y, 255);
    rig_axis(&rig, board, ABS_HAT0X, -1);
    const struct panel panel = rig_tap(&rig, board, BTN_TOP);
    assert_true(panel.pads[0].held == BUTTON_A && panel.pads[0].y == 0);
    assert_true(panel.quit && panel.service && panel.door_switch);
    assert_int_equal(rig_tap(&rig, board, BTN_BASE6).coin_pulses[0], 1);
    assert_int_equal(rig_tap(&rig, board, BTN_BASE3).coin_pulses[0], 0);

    controls_forget_bindings(rig.controls);
    assert_null(strstr(controls_saved(rig.controls), "bind"));
    assert_int_equal(rig_tap(&rig, board, BTN_BASE3).coin_pulses[0], 1);
    rig_stop(&rig);
}

TEST(the_power_key_can_be_rebound)
{
    struct rig rig = rig_start("");
    const int button = rig_plug(&rig, fake_device("button@3", 1, 1, KEYS(KEY_POWER)), "gpio");
    assert_true(rig_tap(&rig, button, KEY_POWER).power);
    controls_bind(rig.controls, action_of_button(0, BUTTON_A), button, KEY_POWER);
    const struct panel panel = rig_tap(&rig, button, KEY_POWER);
    assert_true(!panel.power && panel.pads[0].pressed == BUTTON_A);
    assert_int_equal(rig_status(&rig).pads, 1);
    rig_stop(&rig);
}

TEST(a_captured_press_does_nothing_else)
{
    struct rig rig = rig_start("");
    const int keyboard = rig_plug(&rig, fake_keyboard(1), "usb-1");
    controls_capture(rig.controls, true);
    assert_false(rig_tap(&rig, keyboard, KEY_POWER).power);
    assert_int_equal(controls_activity(rig.controls)->contact, KEY_POWER);
    assert_int_equal(rig_tap(&rig, keyboard, KEY_5).coin_pulses[0], 1);
    rig_stop(&rig);
}

TEST(keys_wait_for_the_bindings)
{
    struct problems problems = {0};
    struct rig rig = {controls_create(test_share(), &problems), SECOND, 0};
    const int line = rig_plug(&rig, fake_device("button@4", 1, 1, KEYS(BTN_0)), "gpio");
    assert_int_equal(rig_tap(&rig, line, BTN_0).pads[0].pressed, 0);
    controls_restore(rig.controls, STORE_READY,
                     "junk\n\nbind\tcoin2\tBTN_0\t0001:0001/1 button@4\tgpio\talone\n",
                     (const int64_t[COIN_CHUTES]){0});
    assert_int_equal(rig_tick(&rig).coin_pulses[1], 1);
    rig_stop(&rig);
}

static void meddle(struct rig *rig, struct rng *rng)
{
    const int device = rig->devices - rng_int(rng, 0, 4), key = BTN_TRIGGER + rng_int(rng, 0, 11);
    const int axis = rng_int(rng, 0, 1) * ABS_HAT0X + rng_int(rng, 0, 1),
              what = rng_int(rng, 0, 99);
    if (what < 2)
        rig_plug(rig, what ? fake_dragonrise() : fake_touch_panel(),
                 text_format("usb-%d", rng_int(rng, 0, 2)).chars);
    else if (what < 4)
        rig_unplug(rig, device);
    else if (what < 6)
        controls_bind(rig->controls, rng_int(rng, 1, ACTION_COUNT - 1), device,
                      what % 2 ? key : contact_of_axis(axis, rng_int(rng, 0, 1)));
    else if (what < 8)
        controls_capture(rig->controls, rng_int(rng, 0, 3) == 0);
    else if (what < 40)
        rig_key(rig, device, key, what % 2);
    else if (what < 70)
        rig_axis(rig, device, axis, rng_int(rng, 0, 259) - 2);
    else if (what < 90)
        rig_touch(rig, device, rng_int(rng, 0, 15), vec(0.5f, 0.5f), what % 3);
    else
        rig_tick(rig);
}

TEST(whatever_happened_unplugging_leaves_nothing_held)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct rig rig = rig_start("");
        for (int step = 0; step < 600; step++)
            meddle(&rig, &rng);
        for (int device = 1; device <= rig.devices; device++)
            rig_unplug(&rig, device);
        const struct panel panel = rig_tick(&rig);
        for (int i = 0; i < MAX_PLAYERS; i++)
            assert_false(panel.pads[i].held || panel.pads[i].x || panel.pads[i].y);
        for (int i = 0; i < MAX_FINGERS; i++)
            assert_false(panel.fingers[i].held);
        rig_stop(&rig);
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
