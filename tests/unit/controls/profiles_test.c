#include <linux/input.h>

#include "tests/unit/controls/fixture.h"

enum { ONE_BUTTON = 1 << STYLE_ONE_BUTTON, STICK = 1 << STYLE_STICK, TOUCH = 1 << STYLE_TOUCH };

static struct device_info picade(void)
{
    return fake_device("gpio_keys", 1, 1,
                       KEYS(KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_LEFTCTRL, KEY_LEFTALT, KEY_I,
                            KEY_O, KEY_ENTER, KEY_ESC, KEY_POWER));
}

TEST(a_keyboard_has_mames_keys)
{
    struct controls_fixture fixture = fixture_start("");
    const int keyboard = fixture_plug(&fixture, fake_keyboard(0x046d), "usb-1");
    const int keys[][3] = {{KEY_LEFTCTRL, 0, BUTTON_A}, {KEY_SPACE, 0, BUTTON_A},
                           {KEY_ENTER, 0, BUTTON_A},    {KEY_LEFTALT, 0, BUTTON_B},
                           {KEY_LEFT, 0, BUTTON_LEFT},  {KEY_1, 0, BUTTON_START},
                           {KEY_4, 3, BUTTON_START},    {KEY_R, 1, BUTTON_UP}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_int_equal(fixture_tap(&fixture, keyboard, keys[i][0]).pads[keys[i][1]].pressed,
                         keys[i][2]);
    assert_int_equal(fixture_tap(&fixture, keyboard, KEY_5).coin_pulses[0], 1);
    assert_int_equal(fixture_tap(&fixture, keyboard, KEY_6).coin_pulses[1], 1);
    const struct input_frame service = fixture_tap(&fixture, keyboard, KEY_F2);
    assert_true(service.service && !service.door_switch);
    assert_true(fixture_tap(&fixture, keyboard, KEY_ESC).quit);
    assert_true(fixture_tap(&fixture, keyboard, KEY_POWER).power);
    assert_int_equal(fixture_status(&fixture).styles, STICK);
    assert_int_equal(fixture_status(&fixture).pads, 4);
    fixture_stop(&fixture);
}

TEST(one_boards_button_is_never_anothers_coin)
{
    struct controls_fixture fixture = fixture_start("");
    const int hat = fixture_plug(&fixture, picade(), "gpio-keys/input0");
    const int ipac = fixture_plug(&fixture, fake_keyboard(0xd209), "usb-1");
    assert_int_equal(fixture_tap(&fixture, hat, KEY_I).coin_pulses[0], 1);
    assert_int_equal(fixture_tap(&fixture, hat, KEY_O).pads[0].pressed, BUTTON_START);
    const struct input_frame input = fixture_tap(&fixture, ipac, KEY_I);
    assert_int_equal(input.coin_pulses[0] + input.coin_pulses[1], 0);
    assert_int_equal(input.pads[1].pressed, BUTTON_A);

    const int remote =
        fixture_plug(&fixture, fake_device("vc4-hdmi", 0, 0, KEYS(KEY_5, KEY_OK)), "cec");
    assert_int_equal(fixture_tap(&fixture, remote, KEY_5).coin_pulses[0], 0);
    fixture_stop(&fixture);
}

TEST(an_ipacs_shifted_keys_give_no_credit_until_its_owner_binds_them)
{
    struct controls_fixture fixture = fixture_start("");
    const int ipac = fixture_plug(&fixture, fake_keyboard(0xd209), "usb-1");
    const int shifted[] = {KEY_5, KEY_TAB, KEY_ENTER, KEY_P, KEY_GRAVE};
    for (int i = 0; i < COUNT_OF(shifted); i++) {
        const struct input_frame input = fixture_tap(&fixture, ipac, shifted[i]);
        assert_false(input.coin_pulses[0] || input.coin_pulses[1] || input.service);
    }
    assert_contains(fixture_status(&fixture).faults[PART_COINS].chars, "use COIN 2");
    assert_int_equal(fixture_tap(&fixture, ipac, KEY_6).coin_pulses[0], 1);
    controls_bind(fixture.controls, ACTION_COIN1, ipac, KEY_5);
    assert_int_equal(fixture_tap(&fixture, ipac, KEY_5).coin_pulses[0], 1);
    fixture_stop(&fixture);
}

TEST(a_dragonrise_steers_by_axes_or_by_hat)
{
    struct controls_fixture fixture = fixture_start("");
    const int board = fixture_plug(&fixture, fake_dragonrise(), "usb-1");
    fixture_axis(&fixture, board, ABS_X, 0);
    fixture_axis(&fixture, board, ABS_HAT0Y, 1);
    const struct pad pad = fixture_tick(&fixture).pads[0];
    assert_int_equal(pad.held, BUTTON_LEFT | BUTTON_DOWN);
    assert_true(pad.x == -STICK_MAX && pad.y == STICK_MAX);
    assert_int_equal(fixture_tap(&fixture, board, 296).coin_pulses[0], 1);
    assert_int_equal(fixture_tap(&fixture, board, 297).pads[0].pressed, BUTTON_START);
    assert_string_equal(controls_device(fixture.controls, 0).use.chars, "DragonRise, player 1");
    fixture_stop(&fixture);
}

TEST(a_xin_mo_is_one_device_for_two_or_a_device_each)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info dual = fake_joystick(0x16c0, 0x05e1, 22);
    dual.axes[ABS_X] = dual.axes[ABS_Y] = dual.axes[ABS_Z] = dual.axes[ABS_RX] =
        (struct axis_info){-1, 1, 0};
    const int board = fixture_plug(&fixture, dual, "usb-1");
    fixture_axis(&fixture, board, ABS_Y, -1);
    fixture_axis(&fixture, board, ABS_Z, -1);
    const struct input_frame input = fixture_tap(&fixture, board, BTN_BASE6);
    assert_int_equal(input.pads[0].pressed, BUTTON_UP);
    assert_int_equal(input.pads[1].pressed, BUTTON_LEFT | BUTTON_A);

    fixture_plug(&fixture, fake_joystick(0x16c0, 0x05e1, 15), "usb-2/input0");
    const int last = fixture_plug(&fixture, fake_joystick(0x16c0, 0x05e1, 15), "usb-2/input0");
    assert_int_equal(fixture_tap(&fixture, last, BTN_TRIGGER).pads[3].pressed, BUTTON_A);
    fixture_stop(&fixture);
}

TEST(a_gamepad_plays_and_leaves_but_gives_no_credit)
{
    struct controls_fixture fixture = fixture_start("");
    const int pad = fixture_plug(
        &fixture, fake_device("Pad", 0x045e, 1, KEYS(BTN_SOUTH, BTN_SELECT, BTN_MODE)), "usb-1");
    assert_int_equal(fixture_tap(&fixture, pad, BTN_SOUTH).pads[0].pressed, BUTTON_A);
    assert_int_equal(fixture_tap(&fixture, pad, BTN_SELECT).coin_pulses[0], 0);
    assert_true(fixture_tap(&fixture, pad, BTN_MODE).quit);
    fixture_stop(&fixture);
}

TEST(a_single_button_plays_whatever_key_it_sends)
{
    const int keys[] = {BTN_0, BTN_SOUTH, BTN_TRIGGER_HAPPY7, KEY_SPACE, KEY_A, KEY_F13, KEY_PROG1};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        struct controls_fixture fixture = fixture_start("");
        const int button =
            fixture_plug(&fixture, fake_device("button@11", 1, 1, KEYS(keys[i])), "gpio");
        assert_int_equal(fixture_tap(&fixture, button, keys[i]).pads[0].pressed, BUTTON_A);
        assert_int_equal(fixture_status(&fixture).styles, ONE_BUTTON);
        assert_int_equal(fixture_status(&fixture).pads, 1);
        fixture_stop(&fixture);
    }
}

TEST(an_unknown_joystick_plays_at_once_and_is_named)
{
    struct controls_fixture fixture = fixture_start("");
    const int stick = fixture_plug(&fixture, fake_joystick(0x1234, 0x5678, 10), "usb-1");
    assert_int_equal(fixture_status(&fixture).styles, STICK);
    assert_int_equal(fixture_tap(&fixture, stick, BTN_THUMB).pads[0].pressed, BUTTON_B);
    assert_true(controls_device(fixture.controls, 0).unknown);
    assert_contains(controls_device(fixture.controls, 0).where.chars, "1234:5678");
    controls_configure(fixture.controls, (struct controls_options){.play_as = PLAY_AS_BUTTON});
    assert_int_equal(fixture_status(&fixture).styles, ONE_BUTTON);
    fixture_stop(&fixture);
}

TEST(a_phantom_joystick_in_a_corner_does_nothing_and_takes_no_seat)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info info = fake_joystick(0x1234, 0x5678, 16);
    info.axes[ABS_X].value = info.axes[ABS_Y].value = 0;
    const int phantom = fixture_plug(&fixture, info, "usb-1");
    fixture_axis(&fixture, phantom, ABS_X, 1);
    fixture_axis(&fixture, phantom, ABS_Y, 0);
    const struct pad pad = fixture_tick(&fixture).pads[0];
    assert_false(pad.held || pad.pressed || pad.x || pad.y);
    assert_int_equal(fixture_status(&fixture).pads, 0);

    const int real = fixture_plug(&fixture, fake_dragonrise(), "usb-2");
    assert_int_equal(fixture_tap(&fixture, real, BTN_TRIGGER).pads[0].pressed, BUTTON_A);

    // A real one reads the same until its first report.
    fixture_axis(&fixture, phantom, ABS_X, 127);
    assert_int_equal(fixture_status(&fixture).pads, 2);
    fixture_axis(&fixture, phantom, ABS_X, 0);
    assert_int_equal(fixture_tick(&fixture).pads[0].held, BUTTON_LEFT);
    fixture_stop(&fixture);
}

TEST(a_touch_kiosk_is_not_mistaken_for_a_cabinet_with_buttons)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info ps2 = fake_keyboard(1);
    ps2.bus = BUS_I8042;
    const int keyboard = fixture_plug(&fixture, ps2, "isa0060");
    fixture_plug(&fixture, fake_device("Power Button", 0, 1, KEYS(KEY_POWER, KEY_WAKEUP)), "acpi");
    fixture_plug(&fixture, fake_device("Speaker", 2, 1, KEYS(KEY_VOLUMEUP, KEY_MUTE)), "usb-2");
    fixture_plug(&fixture, fake_device("Mouse", 3, 1, KEYS(BTN_LEFT, BTN_RIGHT)), "usb-3");
    assert_int_equal(fixture_status(&fixture).styles, STICK);
    fixture_plug(&fixture, fake_touchscreen(), "usb-1");
    assert_int_equal(fixture_status(&fixture).styles, TOUCH);
    fixture_tap(&fixture, keyboard, KEY_SPACE);
    assert_int_equal(fixture_status(&fixture).styles, TOUCH | STICK);
    fixture_stop(&fixture);
}

TEST(a_pis_hdmi_remote_control_is_no_stick_until_it_is_used)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info remote = fake_device(
        "vc4-hdmi-0", 0, 0, KEYS(KEY_ENTER, KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_POWER));
    remote.bus = BUS_CEC;
    fixture_plug(&fixture, remote, "vc4-hdmi-0/input0");
    fixture_plug(&fixture, fake_device("button@11", 1, 1, KEYS(BTN_0)), "gpio");
    assert_int_equal(fixture_status(&fixture).styles, ONE_BUTTON);
    fixture_stop(&fixture);
}

TEST(no_device_and_a_refused_device_are_faults)
{
    struct controls_fixture fixture = fixture_start("");
    fixture_tick(&fixture);
    assert_string_equal(fixture_status(&fixture).faults[PART_INPUT].chars, "");
    fixture.now += 31 * SECOND;
    fixture_tick(&fixture);
    assert_contains(fixture_status(&fixture).faults[PART_INPUT].chars, "No buttons");
    fixture_plug(&fixture, (struct device_info){"Stick", .problem = "permission denied"}, "");
    assert_string_equal(fixture_status(&fixture).faults[PART_INPUT].chars,
                        "Stick: permission denied");
    fixture_stop(&fixture);
}

TEST(a_profile_reads_as_people_type_it_and_its_mistakes_are_named)
{
    test_file("own/profiles/Mine.INI", "\xef\xbb\xbf[Device]\r\n  USB = \"12AB:*\" ; mine\r\n"
                                       "[MAP]\r\nbtn_0 = P2.Start\r\n300=coin2\r\n"
                                       "BTN_NOPE = p1.a\r\nABS_X- = p9.a\r\n");
    test_file("own/profiles/vague.ini", "[map]\nBTN_0 = coin1\n");
    struct problems problems = {0};
    struct controls_fixture fixture = {controls_create(test_path("own").chars, &problems), SECOND,
                                       0};
    controls_restore(fixture.controls, STORE_READY, "", (const int64_t[COIN_CHUTES]){0});
    assert_int_equal(problems.count, 3);
    assert_contains(problems.first[0].message, "Mine.INI:6: \"btn_nope\" is not a key");
    assert_contains(problems.first[1].message, "Mine.INI:7: \"p9.a\" is not an action");
    assert_contains(problems.first[2].message, "vague.ini: [device] needs");
    const int board = fixture_plug(&fixture, fake_device("Mine", 0x12ab, 1, KEYS(BTN_0, 300)), "");
    assert_int_equal(fixture_tap(&fixture, board, BTN_0).pads[1].pressed, BUTTON_START);
    assert_int_equal(fixture_tap(&fixture, board, 300).coin_pulses[1], 1);
    fixture_stop(&fixture);
}

TEST(every_input_code_is_read_back_from_its_name)
{
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        assert_int_equal(input_code_parse(input_code_name(code).chars), code);
    const char *const wrong[] = {"", "-", "ABS_X", "KEY_A+", "ABS_X+-", "768", "64+", "-1", "1e2"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(input_code_parse(wrong[i]), -1);
}

TEST(pause_and_volume_keys_work_unless_they_are_a_panels_only_buttons)
{
    struct controls_fixture fixture = fixture_start("");
    const int keyboard = fixture_plug(&fixture, fake_keyboard(1), "usb-1/input0");
    assert_true(fixture_tap(&fixture, keyboard, KEY_P).pause);
    assert_int_equal(fixture_tap(&fixture, keyboard, KEY_MINUS).volume_steps, -1);
    assert_true(fixture_tap(&fixture, keyboard, KEY_M).mute);
    fixture_stop(&fixture);

    fixture = fixture_start("");
    const int panel = fixture_plug(&fixture, fake_device("Panel", 2, 2, KEYS(KEY_P)), "usb-2");
    const struct input_frame input = fixture_tap(&fixture, panel, KEY_P);
    assert_true(input.pads[0].pressed == BUTTON_A && !input.pause);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(pause_and_volume_keys_work_unless_they_are_a_panels_only_buttons),
          cmocka_unit_test(a_keyboard_has_mames_keys),
          cmocka_unit_test(one_boards_button_is_never_anothers_coin),
          cmocka_unit_test(an_ipacs_shifted_keys_give_no_credit_until_its_owner_binds_them),
          cmocka_unit_test(a_dragonrise_steers_by_axes_or_by_hat),
          cmocka_unit_test(a_xin_mo_is_one_device_for_two_or_a_device_each),
          cmocka_unit_test(a_gamepad_plays_and_leaves_but_gives_no_credit),
          cmocka_unit_test(a_single_button_plays_whatever_key_it_sends),
          cmocka_unit_test(an_unknown_joystick_plays_at_once_and_is_named),
          cmocka_unit_test(a_phantom_joystick_in_a_corner_does_nothing_and_takes_no_seat),
          cmocka_unit_test(a_touch_kiosk_is_not_mistaken_for_a_cabinet_with_buttons),
          cmocka_unit_test(a_pis_hdmi_remote_control_is_no_stick_until_it_is_used),
          cmocka_unit_test(no_device_and_a_refused_device_are_faults),
          cmocka_unit_test(a_profile_reads_as_people_type_it_and_its_mistakes_are_named),
          cmocka_unit_test(every_input_code_is_read_back_from_its_name))
