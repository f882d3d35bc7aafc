// Real boards, described as the kernel describes them.
#include <string.h>

#include "tests/unit/controls/rig.h"

static void assert_does(struct rig *rig, int device, int key, const char *action)
{
    rig_tap(rig, device, key);
    assert_string_equal(action_name(controls_activity(rig->controls)->action).chars, action);
}

static void assert_none_is_unknown(const struct rig *rig)
{
    for (int i = 0; i < controls_device_count(rig->controls); i++)
        assert_false(controls_device(rig->controls, i).unknown);
}

// The generic HID driver numbers a gamepad's buttons upwards.
static struct device_info hid_gamepad(uint16_t vendor, uint16_t product)
{
    struct device_info info = fake_joystick(vendor, product, 0);
    info.keys[BTN_TRIGGER] = false;
    memset(&info.keys[BTN_GAMEPAD], true, 15);
    return info;
}

static struct device_info ipac(uint16_t vendor, uint16_t product)
{
    struct device_info info = fake_keyboard(vendor);
    info.product = product;
    return info;
}

static struct device_info consumer_control(void)
{
    return fake_device("Consumer Control", 0x046d, 0x0420,
                       KEYS(KEY_ESC, KEY_ENTER, KEY_KPMINUS, KEY_KPPLUS, KEY_UP, KEY_LEFT,
                            KEY_RIGHT, KEY_DOWN, KEY_INSERT, KEY_DELETE, KEY_MUTE, KEY_VOLUMEDOWN,
                            KEY_VOLUMEUP, KEY_POWER, KEY_PAUSE, BTN_0));
}

TEST(a_fight_stick_has_its_buttons_in_its_own_order_and_other_pads_keep_the_kernels)
{
    struct rig rig = rig_start("");
    const int stick = rig_plug(&rig, hid_gamepad(0x0f0d, 0x0092), "usb-1");
    enum { SOUTH = BTN_GAMEPAD + 1, EAST, R1 = BTN_GAMEPAD + 5, START = BTN_GAMEPAD + 9 };
    assert_does(&rig, stick, SOUTH, "p1.a");
    assert_does(&rig, stick, EAST, "p1.b");
    assert_does(&rig, stick, R1, "p1.a");
    assert_does(&rig, stick, START, "p1.start");

    struct device_info android = hid_gamepad(0x1949, 0x0402);
    android.axes[ABS_GAS] = android.axes[ABS_BRAKE] = (struct axis_info){0, 255, 0};
    assert_does(&rig, rig_plug(&rig, android, "usb-2"), BTN_EAST, "p2.b");
    assert_does(&rig, rig_plug(&rig, hid_gamepad(0x2dc8, 0x6001), "usb-3"), BTN_EAST, "p3.b");
    rig_stop(&rig);
}

TEST(an_ipac_4_has_four_players_and_takes_coins_3_and_4_whatever_its_age)
{
    const struct device_info boards[] = {ipac(0xd209, 0x0430), ipac(0xd208, 0x0310)};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        struct rig rig = rig_start("");
        const int board = rig_plug(&rig, boards[i], "usb-1");
        assert_int_equal(rig_tap(&rig, board, KEY_7).coin_pulses[0], 1);
        assert_int_equal(rig_tap(&rig, board, KEY_8).coin_pulses[1], 1);
        assert_int_equal(rig_tap(&rig, board, KEY_6).coin_pulses[i], 1);
        const struct panel shifted = rig_tap(&rig, board, KEY_5);
        assert_true(!shifted.coin_pulses[0] && shifted.stray_coin_pulses == 1);
        assert_does(&rig, board, KEY_3, "p3.start");
        assert_does(&rig, board, KEY_I, "p3.up");
        assert_does(&rig, board, KEY_B, "p4.a");
        assert_does(&rig, board, KEY_V, "p4.left");
        assert_int_equal(rig_status(&rig).pads, 4);
        rig_stop(&rig);
    }
}

TEST(an_ipac_2_has_eight_buttons_each_and_its_idle_joystick_takes_no_seat)
{
    struct rig rig = rig_start("");
    const int idle = rig_plug(&rig, fake_joystick(0xd209, 0x0420, 32), "usb-1/input0");
    const int pad = rig_plug(&rig, hid_gamepad(0x045e, 0x028e), "usb-2/input0");
    const int board = rig_plug(&rig, ipac(0xd209, 0x0420), "usb-1/input1");
    rig_axis(&rig, idle, ABS_X, 128);
    assert_does(&rig, pad, BTN_SOUTH, "p1.a");
    assert_does(&rig, board, KEY_C, "p1.a");
    assert_does(&rig, board, KEY_L, "p2.b");
    assert_none_is_unknown(&rig);
    assert_does(&rig, idle, BTN_TRIGGER, "p1.a");
    rig_stop(&rig);
}

TEST(button_9_is_a_coin_on_the_encoders_and_not_on_a_pad_with_their_ids)
{
    struct device_info boards[] = {fake_dragonrise(), fake_joystick(0x16c0, 0x05e1, 11),
                                   fake_dragonrise()};
    TEXT_COPY(boards[2].name, "PC TWIN SHOCK Gamepad");
    for (int i = 0; i < COUNT_OF(boards); i++) {
        struct rig rig = rig_start("");
        const int board = rig_plug(&rig, boards[i], "usb-1");
        assert_int_equal(rig_tap(&rig, board, BTN_BASE3).coin_pulses[0], i < 2);
        assert_int_equal(strstr(controls_device(rig.controls, 0).advice.chars, "Button 9") != NULL,
                         i < 2);
        assert_does(&rig, board, BTN_BASE4, "p1.start");
        rig_stop(&rig);
    }
}

TEST(xin_mos_other_board_seats_two_and_gives_no_credit)
{
    struct rig rig = rig_start("");
    struct device_info info = fake_joystick(0x16c0, 0x75e1, 24);
    info.axes[ABS_Z] = info.axes[ABS_RX] = info.axes[ABS_X];
    const int board = rig_plug(&rig, info, "usb-1");
    assert_does(&rig, board, BTN_JOYSTICK, "p1.a");
    assert_does(&rig, board, BTN_JOYSTICK + 12, "p2.a");
    assert_does(&rig, board, BTN_BASE3, "none");
    assert_does(&rig, rig_plug(&rig, fake_joystick(0x16c0, 0x75e1, 12), "usb-2"), BTN_JOYSTICK,
                "p3.a");
    assert_none_is_unknown(&rig);
    rig_stop(&rig);
}

TEST(a_pads_touchpad_and_a_keyboards_media_keys_are_nobodys_buttons)
{
    struct rig rig = rig_start("");
    const int touchpad = rig_plug(
        &rig, fake_device("Touchpad", 0x054c, 0x09cc, KEYS(BTN_LEFT, BTN_TOOL_FINGER, BTN_TOUCH)),
        "usb-2/input3");
    rig_plug(&rig, hid_gamepad(0x054c, 0x09cc), "usb-2/input3");
    assert_does(&rig, touchpad, BTN_LEFT, "none");
    rig_plug(&rig, fake_keyboard(0x046d), "usb-1/input0");
    const int media = rig_plug(&rig, consumer_control(), "usb-1/input1");
    assert_does(&rig, media, KEY_VOLUMEUP, "none");
    assert_does(&rig, media, KEY_POWER, "power");
    assert_none_is_unknown(&rig);
    rig_stop(&rig);
}

TEST(a_mouse_receiver_leaves_a_touch_kiosk_as_it_is_until_a_key_is_pressed)
{
    struct rig rig = rig_start("");
    rig_plug(&rig, fake_touch_panel(), "usb-3/input0");
    rig_plug(&rig, consumer_control(), "usb-1/input1");
    assert_int_equal(rig_status(&rig).styles, 1 << STYLE_TOUCH);
    const int keys = rig_plug(&rig, fake_keyboard(0x046d), "usb-1/input0");
    rig_tap(&rig,
            rig_plug(&rig, fake_device("Mouse", 0x046d, 0x0420, KEYS(BTN_LEFT)), "usb-1/input1"),
            BTN_LEFT);
    assert_int_equal(rig_status(&rig).styles, 1 << STYLE_TOUCH);
    assert_false(controls_has_keyboard(rig.controls));
    rig_tap(&rig, keys, KEY_F2);
    assert_true(controls_has_keyboard(rig.controls) && rig_status(&rig).pads == 4);
    rig_stop(&rig);
}

TEST(both_halves_of_a_node_with_keys_and_a_joystick_work)
{
    const struct device_info halves[] = {fake_joystick(0x1234, 1, 12), hid_gamepad(0x045e, 1),
                                         fake_dragonrise()};
    for (int i = 0; i < COUNT_OF(halves); i++) {
        struct rig rig = rig_start("");
        struct device_info info = halves[i];
        memset(&info.keys[KEY_ESC], true, KEY_MUTE);
        const int button = i == 1 ? BTN_SOUTH : BTN_TRIGGER;
        const int node = rig_plug(&rig, info, "usb-1"), twin = rig_plug(&rig, info, "usb-2");
        assert_does(&rig, node, button, "p1.a");
        assert_does(&rig, twin, button, i ? "p2.a" : "p1.a");
        assert_int_equal(rig_status(&rig).pads, i ? 2 : 4);
        assert_does(&rig, twin, KEY_A, "p2.a");
        assert_int_equal(rig_tap(&rig, node, KEY_5).coin_pulses[0], 1);
        rig_axis(&rig, node, ABS_X, 0);
        assert_int_equal(rig_tick(&rig).pads[0].held, BUTTON_LEFT);
        rig_stop(&rig);
    }
}

TEST(gpio_pins_with_a_keyboards_codes_are_no_guess)
{
    struct rig rig = rig_start("");
    const int keys[] = {KEY_LEFTCTRL, KEY_1, KEY_UP, KEY_5, KEY_F2};
    for (int i = 0; i < COUNT_OF(keys); i++)
        rig_plug(&rig, fake_device(text_format("button@%d", i).chars, 1, 1, KEYS(keys[i])),
                 "gpio-keys/input0");
    assert_none_is_unknown(&rig);
    rig_stop(&rig);
}

RUN_TESTS(cmocka_unit_test(
              a_fight_stick_has_its_buttons_in_its_own_order_and_other_pads_keep_the_kernels),
          cmocka_unit_test(an_ipac_4_has_four_players_and_takes_coins_3_and_4_whatever_its_age),
          cmocka_unit_test(an_ipac_2_has_eight_buttons_each_and_its_idle_joystick_takes_no_seat),
          cmocka_unit_test(button_9_is_a_coin_on_the_encoders_and_not_on_a_pad_with_their_ids),
          cmocka_unit_test(xin_mos_other_board_seats_two_and_gives_no_credit),
          cmocka_unit_test(a_pads_touchpad_and_a_keyboards_media_keys_are_nobodys_buttons),
          cmocka_unit_test(a_mouse_receiver_leaves_a_touch_kiosk_as_it_is_until_a_key_is_pressed),
          cmocka_unit_test(both_halves_of_a_node_with_keys_and_a_joystick_work),
          cmocka_unit_test(gpio_pins_with_a_keyboards_codes_are_no_guess))
