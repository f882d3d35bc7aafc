#include <linux/input.h>

#include "tests/unit/controls/rig.h"

enum { ONE_BUTTON = 1 << STYLE_ONE_BUTTON, STICK = 1 << STYLE_STICK, TOUCH = 1 << STYLE_TOUCH };

static struct device_info picade(void)
{
    return fake_device("gpio_keys", 1, 1,
                       KEYS(KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_LEFTCTRL, KEY_LEFTALT, KEY_I,
                            KEY_O, KEY_ENTER, KEY_ESC, KEY_POWER));
}

TEST(a_keyboard_has_mames_keys)
{
    struct rig rig = rig_start("");
    const int keyboard = rig_plug(&rig, fake_keyboard(0x046d), "usb-1");
    const int keys[][3] = {{KEY_LEFTCTRL, 0, BUTTON_A}, {KEY_SPACE, 0, BUTTON_A},
                           {KEY_ENTER, 0, BUTTON_A},    {KEY_LEFTALT, 0, BUTTON_B},
                           {KEY_LEFT, 0, BUTTON_LEFT},  {KEY_1, 0, BUTTON_START},
                           {KEY_4, 3, BUTTON_START},    {KEY_R, 1, BUTTON_UP}};
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_int_equal(rig_tap(&rig, keyboard, keys[i][0]).pads[keys[i][1]].pressed, keys[i][2]);
    assert_int_equal(rig_tap(&rig, keyboard, KEY_5).coin_pulses[0], 1);
    assert_int_equal(rig_tap(&rig, keyboard, KEY_6).coin_pulses[1], 1);
    const struct panel service = rig_tap(&rig, keyboard, KEY_F2);
    assert_true(service.service && !service.door_switch);
    assert_true(rig_tap(&rig, keyboard, KEY_ESC).quit);
    assert_true(rig_tap(&rig, keyboard, KEY_POWER).power);
    assert_int_equal(rig_status(&rig).styles, STICK);
    assert_int_equal(rig_status(&rig).pads, 4);
    rig_stop(&rig);
}

TEST(one_boards_button_is_never_anothers_coin)
{
    struct rig rig = rig_start("");
    const int hat = rig_plug(&rig, picade(), "gpio-keys/input0");
    const int ipac = rig_plug(&rig, fake_keyboard(0xd209), "usb-1");
    assert_int_equal(rig_tap(&rig, hat, KEY_I).coin_pulses[0], 1);
    assert_int_equal(rig_tap(&rig, hat, KEY_O).pads[0].pressed, BUTTON_START);
    const struct panel panel = rig_tap(&rig, ipac, KEY_I);
    assert_int_equal(panel.coin_pulses[0] + panel.coin_pulses[1], 0);
    assert_int_equal(panel.pads[1].pressed, BUTTON_A);

    const int remote = rig_plug(&rig, fake_device("vc4-hdmi", 0, 0, KEYS(KEY_5, KEY_OK)), "cec");
    assert_int_equal(rig_tap(&rig, remote, KEY_5).coin_pulses[0], 0);
    rig_stop(&rig);
}

TEST(an_ipacs_shifted_keys_give_no_credit_until_its_owner_binds_them)
{
    struct rig rig = rig_start("");
    const int ipac = rig_plug(&rig, fake_keyboard(0xd209), "usb-1");
    const int shifted[] = {KEY_5, KEY_TAB, KEY_ENTER, KEY_P, KEY_GRAVE};
    for (int i = 0; i < COUNT_OF(shifted); i++) {
        const struct panel panel = rig_tap(&rig, ipac, shifted[i]);
        assert_false(panel.coin_pulses[0] || panel.coin_pulses[1] || panel.service);
    }
    assert_contains(rig_status(&rig).faults[PART_COINS].chars, "use COIN 2");
    assert_int_equal(rig_tap(&rig, ipac, KEY_6).coin_pulses[0], 1);
    controls_bind(rig.controls, ACTION_COIN1, ipac, KEY_5);
    assert_int_equal(rig_tap(&rig, ipac, KEY_5).coin_pulses[0], 1);
    rig_stop(&rig);
}

TEST(a_dragonrise_steers_by_axes_or_by_hat)
{
    struct rig rig = rig_start("");
    const int board = rig_plug(&rig, fake_dragonrise(), "usb-1");
    rig_axis(&rig, board, ABS_X, 0);
    rig_axis(&rig, board, ABS_HAT0Y, 1);
    const struct pad pad = rig_tick(&rig).pads[0];
    assert_int_equal(pad.held, BUTTON_LEFT | BUTTON_DOWN);
    assert_true(pad.x == -STICK_MAX && pad.y == STICK_MAX);
    assert_int_equal(rig_tap(&rig, board, 296).coin_pulses[0], 1);
    assert_int_equal(rig_tap(&rig, board, 297).pads[0].pressed, BUTTON_START);
    assert_string_equal(controls_device(rig.controls, 0).use.chars, "DragonRise, player 1");
    rig_stop(&rig);
}

TEST(a_xin_mo_is_one_device_for_two_or_a_device_each)
{
    struct rig rig = rig_start("");
    struct device_info dual = fake_joystick(0x16c0, 0x05e1, 22);
    dual.axes[ABS_X] = dual.axes[ABS_Y] = dual.axes[ABS_Z] = dual.axes[ABS_RX] =
        (struct axis_info){-1, 1, 0};
    const int board = rig_plug(&rig, dual, "usb-1");
    rig_axis(&rig, board, ABS_Y, -1);
    rig_axis(&rig, board, ABS_Z, -1);
    const struct panel panel = rig_tap(&rig, board, BTN_BASE6);
    assert_int_equal(panel.pads[0].pressed, BUTTON_UP);
    assert_int_equal(panel.pads[1].pressed, BUTTON_LEFT | BUTTON_A);

    rig_plug(&rig, fake_joystick(0x16c0, 0x05e1, 15), "usb-2/input0");
    const int last = rig_plug(&rig, fake_joystick(0x16c0, 0x05e1, 15), "usb-2/input0");
    assert_int_equal(rig_tap(&rig, last, BTN_TRIGGER).pads[3].pressed, BUTTON_A);
    rig_stop(&rig);
}

TEST(a_gamepad_plays_and_leaves_but_gives_no_credit)
{
    struct rig rig = rig_start("");
    const int pad = rig_plug(
        &rig, fake_device("Pad", 0x045e, 1, KEYS(BTN_SOUTH, BTN_SELECT, BTN_MODE)), "usb-1");
    assert_int_equal(rig_tap(&rig, pad, BTN_SOUTH).pads[0].pressed, BUTTON_A);
    assert_int_equal(rig_tap(&rig, pad, BTN_SELECT).coin_pulses[0], 0);
    assert_true(rig_tap(&rig, pad, BTN_MODE).quit);
    rig_stop(&rig);
}

TEST(a_single_button_plays_whatever_key_it_sends)
{
    const int keys[] = {BTN_0, BTN_SOUTH, BTN_TRIGGER_HAPPY7, KEY_SPACE, KEY_A, KEY_F13, KEY_PROG1};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        struct rig rig = rig_start("");
        const int button = rig_plug(&rig, fake_device("button@11", 1, 1, KEYS(keys[i])), "gpio");
        assert_int_equal(rig_tap(&rig, button, keys[i]).pads[0].pressed, BUTTON_A);
        assert_int_equal(rig_status(&rig).styles, ONE_BUTTON);
        assert_int_equal(rig_status(&rig).pads, 1);
        rig_stop(&rig);
    }
}

TEST(an_unknown_joystick_plays_at_once_and_is_named)
{
    struct rig rig = rig_start("");
    const int stick = rig_plug(&rig, fake_joystick(0x1234, 0x5678, 10), "usb-1");
    assert_int_equal(rig_status(&rig).styles, STICK);
    assert_int_equal(rig_tap(&rig, stick, BTN_THUMB).pads[0].pressed, BUTTON_B);
    assert_true(controls_device(rig.controls, 0).unknown);
    assert_contains(controls_device(rig.controls, 0).where.chars, "1234:5678");
    controls_configure(rig.controls, (struct controls_options){.play_as = PLAY_AS_BUTTON});
    assert_int_equal(rig_status(&rig).styles, ONE_BUTTON);
    rig_stop(&rig);
}

TEST(a_false_joystick_in_a_corner_does_nothing_and_takes_no_seat)
{
    struct rig rig = rig_start("");
    struct device_info info = fake_joystick(0x1234, 0x5678, 16);
    info.axes[ABS_X].value = info.axes[ABS_Y].value = 0;
    const int false_one = rig_plug(&rig, info, "usb-1");
    rig_axis(&rig, false_one, ABS_X, 1);
    rig_axis(&rig, false_one, ABS_Y, 0);
    const struct pad pad = rig_tick(&rig).pads[0];
    assert_false(pad.held || pad.pressed || pad.x || pad.y);
    assert_int_equal(rig_status(&rig).pads, 0);

    const int real = rig_plug(&rig, fake_dragonrise(), "usb-2");
    assert_int_equal(rig_tap(&rig, real, BTN_TRIGGER).pads[0].pressed, BUTTON_A);

    // A real one reads the same until its first report.
    rig_axis(&rig, false_one, ABS_X, 127);
    assert_int_equal(rig_status(&rig).pads, 2);
    rig_axis(&rig, false_one, ABS_X, 0);
    assert_int_equal(rig_tick(&rig).pads[0].held, BUTTON_LEFT);
    rig_stop(&rig);
}

TEST(a_touch_kiosk_is_not_mistaken_for_a_cabinet_with_buttons)
{
    struct rig rig = rig_start("");
    struct device_info ps2 = fake_keyboard(1);
    ps2.bus = BUS_I8042;
    const int keyboard = rig_plug(&rig, ps2, "isa0060");
    rig_plug(&rig, fake_device("Power Button", 0, 1, KEYS(KEY_POWER, KEY_WAKEUP)), "acpi");
    rig_plug(&rig, fake_device("Speaker", 2, 1, KEYS(KEY_VOLUMEUP, KEY_MUTE)), "usb-2");
    rig_plug(&rig, fake_device("Mouse", 3, 1, KEYS(BTN_LEFT, BTN_RIGHT)), "usb-3");
    assert_int_equal(rig_status(&rig).styles, STICK);
    rig_plug(&rig, fake_touch_panel(), "usb-1");
    assert_int_equal(rig_status(&rig).styles, TOUCH);
    rig_tap(&rig, keyboard, KEY_SPACE);
    assert_int_equal(rig_status(&rig).styles, TOUCH | STICK);
    rig_stop(&rig);
}

TEST(a_pis_hdmi_remote_control_is_no_stick_until_it_is_used)
{
    struct rig rig = rig_start("");
    struct device_info remote = fake_device(
        "vc4-hdmi-0", 0, 0, KEYS(KEY_ENTER, KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_POWER));
    remote.bus = BUS_CEC;
    rig_plug(&rig, remote, "vc4-hdmi-0/input0");
    rig_plug(&rig, fake_device("button@11", 1, 1, KEYS(BTN_0)), "gpio");
    assert_int_equal(rig_status(&rig).styles, ONE_BUTTON);
    rig_stop(&rig);
}

TEST(no_device_and_a_refused_device_are_faults)
{
    struct rig rig = rig_start("");
    rig_tick(&rig);
    assert_string_equal(rig_status(&rig).faults[PART_INPUT].chars, "");
    rig.now += 31 * SECOND;
    rig_tick(&rig);
    assert_contains(rig_status(&rig).faults[PART_INPUT].chars, "No buttons");
    rig_plug(&rig, (struct device_info){"Stick", .problem = "permission denied"}, "");
    assert_string_equal(rig_status(&rig).faults[PART_INPUT].chars, "Stick: permission denied");
    rig_stop(&rig);
}

TEST(a_profile_reads_as_people_type_it_and_its_mistakes_are_named)
{
    test_file("own/profiles/Mine.INI", "\xef\xbb\xbf[Device]\r\n  USB = \"12AB:*\" ; mine\r\n"
                                       "[MAP]\r\nbtn_0 = P2.Start\r\n300=coin2\r\n"
                                       "BTN_NOPE = p1.a\r\nABS_X- = p5.a\r\n");
    test_file("own/profiles/vague.ini", "[map]\nBTN_0 = coin1\n");
    struct problems problems = {0};
    struct rig rig = {controls_create(test_path("own").chars, &problems), SECOND, 0};
    controls_restore(rig.controls, STORE_READY, "", (const int64_t[COIN_CHUTES]){0});
    assert_int_equal(problems.count, 3);
    assert_contains(problems.first[0].message, "Mine.INI:6: \"btn_nope\" is not a key");
    assert_contains(problems.first[1].message, "Mine.INI:7: \"p5.a\" is not an action");
    assert_contains(problems.first[2].message, "vague.ini: [device] needs");
    const int board = rig_plug(&rig, fake_device("Mine", 0x12ab, 1, KEYS(BTN_0, 300)), "");
    assert_int_equal(rig_tap(&rig, board, BTN_0).pads[1].pressed, BUTTON_START);
    assert_int_equal(rig_tap(&rig, board, 300).coin_pulses[1], 1);
    rig_stop(&rig);
}

TEST(every_contact_is_read_back_from_its_name)
{
    for (int contact = 0; contact < CONTACT_COUNT; contact++)
        assert_int_equal(contact_parse(contact_name(contact).chars), contact);
    const char *const wrong[] = {"", "-", "ABS_X", "KEY_A+", "ABS_X+-", "768", "64+", "-1", "1e2"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(contact_parse(wrong[i]), -1);
}

RUN_TESTS(cmocka_unit_test(a_keyboard_has_mames_keys),
          cmocka_unit_test(one_boards_button_is_never_anothers_coin),
          cmocka_unit_test(an_ipacs_shifted_keys_give_no_credit_until_its_owner_binds_them),
          cmocka_unit_test(a_dragonrise_steers_by_axes_or_by_hat),
          cmocka_unit_test(a_xin_mo_is_one_device_for_two_or_a_device_each),
          cmocka_unit_test(a_gamepad_plays_and_leaves_but_gives_no_credit),
          cmocka_unit_test(a_single_button_plays_whatever_key_it_sends),
          cmocka_unit_test(an_unknown_joystick_plays_at_once_and_is_named),
          cmocka_unit_test(a_false_joystick_in_a_corner_does_nothing_and_takes_no_seat),
          cmocka_unit_test(a_touch_kiosk_is_not_mistaken_for_a_cabinet_with_buttons),
          cmocka_unit_test(a_pis_hdmi_remote_control_is_no_stick_until_it_is_used),
          cmocka_unit_test(no_device_and_a_refused_device_are_faults),
          cmocka_unit_test(a_profile_reads_as_people_type_it_and_its_mistakes_are_named),
          cmocka_unit_test(every_contact_is_read_back_from_its_name))
