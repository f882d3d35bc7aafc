// Real boards, described as the kernel describes them.
#include <string.h>

#include "tests/unit/controls/fixture.h"

static void assert_does(struct controls_fixture *fixture, int device, int key, const char *action)
{
    fixture_tap(fixture, device, key);
    assert_string_equal(action_name(controls_activity(fixture->controls)->action).chars, action);
}

static void assert_none_is_unknown(const struct controls_fixture *fixture)
{
    for (int i = 0; i < controls_device_count(fixture->controls); i++)
        assert_false(controls_device(fixture->controls, i).unknown);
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
    struct controls_fixture fixture = fixture_start("");
    const int stick = fixture_plug(&fixture, hid_gamepad(0x0f0d, 0x0092), "usb-1");
    enum { SOUTH = BTN_GAMEPAD + 1, EAST, R1 = BTN_GAMEPAD + 5, START = BTN_GAMEPAD + 9 };
    assert_does(&fixture, stick, SOUTH, "p1.a");
    assert_does(&fixture, stick, EAST, "p1.b");
    assert_does(&fixture, stick, R1, "p1.a");
    assert_does(&fixture, stick, START, "p1.start");

    struct device_info android = hid_gamepad(0x1949, 0x0402);
    android.axes[ABS_GAS] = android.axes[ABS_BRAKE] = (struct axis_info){0, 255, 0};
    assert_does(&fixture, fixture_plug(&fixture, android, "usb-2"), BTN_EAST, "p2.b");
    assert_does(&fixture, fixture_plug(&fixture, hid_gamepad(0x2dc8, 0x6001), "usb-3"), BTN_EAST,
                "p3.b");
    fixture_stop(&fixture);
}

TEST(an_ipac_4_has_four_players_and_takes_coins_3_and_4_whatever_its_age)
{
    const struct device_info boards[] = {ipac(0xd209, 0x0430), ipac(0xd208, 0x0310)};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        struct controls_fixture fixture = fixture_start("");
        const int board = fixture_plug(&fixture, boards[i], "usb-1");
        assert_int_equal(fixture_tap(&fixture, board, KEY_7).coin_pulses[0], 1);
        assert_int_equal(fixture_tap(&fixture, board, KEY_8).coin_pulses[1], 1);
        assert_int_equal(fixture_tap(&fixture, board, KEY_6).coin_pulses[i], 1);
        const struct input_frame shifted = fixture_tap(&fixture, board, KEY_5);
        assert_true(!shifted.coin_pulses[0] && shifted.stray_coin_pulses == 1);
        assert_does(&fixture, board, KEY_3, "p3.start");
        assert_does(&fixture, board, KEY_I, "p3.up");
        assert_does(&fixture, board, KEY_B, "p4.a");
        assert_does(&fixture, board, KEY_V, "p4.left");
        assert_int_equal(fixture_status(&fixture).pads, 4);
        fixture_stop(&fixture);
    }
}

TEST(an_ipac_2_has_eight_buttons_each_and_its_idle_joystick_takes_no_seat)
{
    struct controls_fixture fixture = fixture_start("");
    const int idle = fixture_plug(&fixture, fake_joystick(0xd209, 0x0420, 32), "usb-1/input0");
    const int pad = fixture_plug(&fixture, hid_gamepad(0x045e, 0x028e), "usb-2/input0");
    const int board = fixture_plug(&fixture, ipac(0xd209, 0x0420), "usb-1/input1");
    fixture_axis(&fixture, idle, ABS_X, 128);
    assert_does(&fixture, pad, BTN_SOUTH, "p1.a");
    assert_does(&fixture, board, KEY_C, "p1.a");
    assert_does(&fixture, board, KEY_L, "p2.b");
    assert_none_is_unknown(&fixture);
    assert_does(&fixture, idle, BTN_TRIGGER, "p1.a");
    fixture_stop(&fixture);
}

TEST(button_9_is_a_coin_on_the_encoders_and_not_on_a_pad_with_their_ids)
{
    struct device_info boards[] = {fake_dragonrise(), fake_joystick(0x16c0, 0x05e1, 11),
                                   fake_dragonrise()};
    TEXT_COPY(boards[2].name, "PC TWIN SHOCK Gamepad");
    for (int i = 0; i < COUNT_OF(boards); i++) {
        struct controls_fixture fixture = fixture_start("");
        const int board = fixture_plug(&fixture, boards[i], "usb-1");
        assert_int_equal(fixture_tap(&fixture, board, BTN_BASE3).coin_pulses[0], i < 2);
        assert_int_equal(
            strstr(controls_device(fixture.controls, 0).advice.chars, "Button 9") != NULL, i < 2);
        assert_does(&fixture, board, BTN_BASE4, "p1.start");
        fixture_stop(&fixture);
    }
}

TEST(xin_mos_other_board_seats_two_and_gives_no_credit)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info info = fake_joystick(0x16c0, 0x75e1, 24);
    info.axes[ABS_Z] = info.axes[ABS_RX] = info.axes[ABS_X];
    const int board = fixture_plug(&fixture, info, "usb-1");
    assert_does(&fixture, board, BTN_JOYSTICK, "p1.a");
    assert_does(&fixture, board, BTN_JOYSTICK + 12, "p2.a");
    assert_does(&fixture, board, BTN_BASE3, "none");
    assert_does(&fixture, fixture_plug(&fixture, fake_joystick(0x16c0, 0x75e1, 12), "usb-2"),
                BTN_JOYSTICK, "p3.a");
    assert_none_is_unknown(&fixture);
    fixture_stop(&fixture);
}

TEST(a_pads_touchpad_and_a_keyboards_media_keys_are_nobodys_buttons)
{
    struct controls_fixture fixture = fixture_start("");
    const int touchpad = fixture_plug(
        &fixture,
        fake_device("Touchpad", 0x054c, 0x09cc, KEYS(BTN_LEFT, BTN_TOOL_FINGER, BTN_TOUCH)),
        "usb-2/input3");
    fixture_plug(&fixture, hid_gamepad(0x054c, 0x09cc), "usb-2/input3");
    assert_does(&fixture, touchpad, BTN_LEFT, "none");
    fixture_plug(&fixture, fake_keyboard(0x046d), "usb-1/input0");
    const int media = fixture_plug(&fixture, consumer_control(), "usb-1/input1");
    assert_does(&fixture, media, KEY_VOLUMEUP, "volume-up");
    assert_does(&fixture, media, KEY_POWER, "power");
    assert_none_is_unknown(&fixture);
    fixture_stop(&fixture);
}

TEST(a_mouse_receiver_leaves_a_touch_kiosk_as_it_is_until_a_key_is_pressed)
{
    struct controls_fixture fixture = fixture_start("");
    fixture_plug(&fixture, fake_touchscreen(), "usb-3/input0");
    fixture_plug(&fixture, consumer_control(), "usb-1/input1");
    assert_int_equal(fixture_status(&fixture).styles, 1 << STYLE_TOUCH);
    const int keys = fixture_plug(&fixture, fake_keyboard(0x046d), "usb-1/input0");
    fixture_tap(&fixture,
                fixture_plug(&fixture, fake_device("Mouse", 0x046d, 0x0420, KEYS(BTN_LEFT)),
                             "usb-1/input1"),
                BTN_LEFT);
    assert_int_equal(fixture_status(&fixture).styles, 1 << STYLE_TOUCH);
    assert_false(controls_has_keyboard(fixture.controls));
    fixture_tap(&fixture, keys, KEY_F2);
    assert_true(controls_has_keyboard(fixture.controls) && fixture_status(&fixture).pads == 4);
    fixture_stop(&fixture);
}

TEST(both_halves_of_a_node_with_keys_and_a_joystick_work)
{
    const struct device_info halves[] = {fake_joystick(0x1234, 1, 12), hid_gamepad(0x045e, 1),
                                         fake_dragonrise()};
    for (int i = 0; i < COUNT_OF(halves); i++) {
        struct controls_fixture fixture = fixture_start("");
        struct device_info info = halves[i];
        memset(&info.keys[KEY_ESC], true, KEY_MUTE);
        const int button = i == 1 ? BTN_SOUTH : BTN_TRIGGER;
        const int node = fixture_plug(&fixture, info, "usb-1"),
                  twin = fixture_plug(&fixture, info, "usb-2");
        assert_does(&fixture, node, button, "p1.a");
        assert_does(&fixture, twin, button, i ? "p2.a" : "p1.a");
        assert_int_equal(fixture_status(&fixture).pads, i ? 2 : 4);
        assert_does(&fixture, twin, KEY_A, "p2.a");
        assert_int_equal(fixture_tap(&fixture, node, KEY_5).coin_pulses[0], 1);
        fixture_axis(&fixture, node, ABS_X, 0);
        assert_int_equal(fixture_tick(&fixture).pads[0].held, BUTTON_LEFT);
        fixture_stop(&fixture);
    }
}

TEST(gpio_pins_with_a_keyboards_codes_are_no_guess)
{
    struct controls_fixture fixture = fixture_start("");
    const int keys[] = {KEY_LEFTCTRL, KEY_1, KEY_UP, KEY_5, KEY_F2};
    for (int i = 0; i < COUNT_OF(keys); i++)
        fixture_plug(&fixture, fake_device(text_format("button@%d", i).chars, 1, 1, KEYS(keys[i])),
                     "gpio-keys/input0");
    assert_none_is_unknown(&fixture);
    fixture_stop(&fixture);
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
