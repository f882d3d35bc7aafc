// A keyboard, a barcode reader and a button encoder all look alike, and send the same keys.
#include "base/rng.h"
#include "tests/unit/controls/fixture.h"

enum { KEYBOARD = 1 };

// All that the input frames have held.
struct keyboard_fixture {
    struct controls_fixture fixture;
    char typed[64];
    int coins, strays;
    unsigned pressed;
    bool quit;
};

static void pass(struct keyboard_fixture *keyboard, int ms)
{
    const struct input_frame input =
        controls_tick(keyboard->fixture.controls, keyboard->fixture.now += ms * MILLISECOND);
    TEXT_COPY(keyboard->typed, text_format("%s%s", keyboard->typed, input.typed).chars);
    keyboard->coins += input.coin_pulses[0] + input.coin_pulses[1];
    keyboard->strays += input.stray_coin_pulses;
    keyboard->pressed |= input_frame_any_pad(&input).pressed;
    keyboard->quit |= input.quit;
}

static void send(struct keyboard_fixture *keyboard, const int *keys, int down_ms, int up_ms)
{
    for (; *keys; keys++) {
        for (int down = 1; down >= 0; down--) {
            fixture_key(&keyboard->fixture, KEYBOARD, *keys, down);
            pass(keyboard, down ? down_ms : up_ms);
        }
    }
}

static void type(struct keyboard_fixture *keyboard, const int *keys)
{
    send(keyboard, keys, 80, 120);
}

static struct keyboard_fixture keyboard_start(uint16_t vendor, bool bound)
{
    struct keyboard_fixture keyboard = {.fixture = fixture_start("")};
    fixture_plug(&keyboard.fixture, fake_keyboard(vendor), "usb-1");
    if (bound) {
        controls_bind(keyboard.fixture.controls, ACTION_COIN1, KEYBOARD, KEY_5);
        controls_refuse_unbound_coins(keyboard.fixture.controls);
    }
    return keyboard;
}

static void keyboard_stop(struct keyboard_fixture *keyboard, int coins)
{
    controls_expect_typing(keyboard->fixture.controls, TYPING_NONE);
    pass(keyboard, 2000);
    assert_int_equal(keyboard->coins, coins);
    assert_int_equal(keyboard->strays, 0);
    fixture_stop(&keyboard->fixture);
}

TEST(a_text_is_typed_with_shift_while_player_1_still_works_the_menu)
{
    struct keyboard_fixture keyboard = keyboard_start(1, false);
    controls_expect_typing(keyboard.fixture.controls, TYPING_TEXT);
    type(&keyboard, KEYS(KEY_A, KEY_S, KEY_SPACE, KEY_5, KEY_SLASH, KEY_BACKSLASH));
    fixture_key(&keyboard.fixture, KEYBOARD, KEY_RIGHTSHIFT, true); // otherwise player 3's B
    type(&keyboard, KEYS(KEY_Q, KEY_2, KEY_APOSTROPHE, KEY_M));
    fixture_key(&keyboard.fixture, KEYBOARD, KEY_RIGHTSHIFT, false);
    type(&keyboard, KEYS(KEY_Z, KEY_DOWN, KEY_LEFTCTRL, KEY_ENTER));
    assert_string_equal(keyboard.typed, "as 5/\\Q@\"Mz\n");
    assert_int_equal(keyboard.pressed, BUTTON_DOWN | BUTTON_A);
    keyboard_stop(&keyboard, 0);
}

TEST(a_typed_pin_is_no_coin_start_or_quit_even_as_the_pad_closes)
{
    for (int bound = 0; bound < 2; bound++) {
        struct keyboard_fixture keyboard = keyboard_start(1, bound);
        controls_expect_typing(keyboard.fixture.controls, TYPING_DIGITS);
        type(&keyboard, KEYS(KEY_5, KEY_6, KEY_1, KEY_KP0, KEY_BACKSPACE, KEY_ENTER, KEY_ESC));
        fixture_key(&keyboard.fixture, KEYBOARD, KEY_5, true);
        controls_expect_typing(keyboard.fixture.controls, TYPING_NONE);
        pass(&keyboard, 80);
        fixture_key(&keyboard.fixture, KEYBOARD, KEY_5, false);
        pass(&keyboard, 80);
        type(&keyboard, KEYS(KEY_ESC, KEY_6, KEY_5, KEY_5, KEY_2, KEY_5, KEY_5, KEY_5));
        assert_string_equal(keyboard.typed, "5610\b\n\0335");
        assert_false(keyboard.pressed || keyboard.quit || keyboard.coins);
        pass(&keyboard, 1000);
        type(&keyboard, KEYS(KEY_5));
        keyboard_stop(&keyboard, 1);
    }
}

TEST(half_a_pin_that_is_left_on_the_pad_is_no_coin_even_after_a_crash)
{
    struct keyboard_fixture keyboard = keyboard_start(1, false);
    const nanos began = keyboard.fixture.now;
    controls_expect_typing(keyboard.fixture.controls, TYPING_DIGITS);
    type(&keyboard, KEYS(KEY_5));
    struct keyboard_fixture next = {.fixture =
                                        fixture_start(controls_saved(keyboard.fixture.controls))};
    keyboard_stop(&keyboard, 0);

    next.fixture.now += 5 * SECOND;
    fixture_plug(&next.fixture, fake_keyboard(1), "usb-1");
    // The second pulse came while no process ran.
    for (int edge = 0; edge < 4; edge++)
        controls_event(next.fixture.controls,
                       &(struct device_event){EVENT_KEY, KEYBOARD, began + edge * 80 * MILLISECOND,
                                              KEY_5, edge % 2 == 0, .recalled = true});
    keyboard_stop(&next, 1);
}

TEST(half_a_pin_is_no_coin_on_a_keyboard_with_a_binding)
{
    for (int coin_bound = 0; coin_bound < 2; coin_bound++) {
        struct keyboard_fixture keyboard = keyboard_start(1, coin_bound);
        controls_bind(keyboard.fixture.controls, ACTION_SERVICE, KEYBOARD, KEY_F1);
        if (coin_bound) {
            controls_expect_typing(keyboard.fixture.controls, TYPING_DIGITS);
            type(&keyboard, KEYS(KEY_1, KEY_2, KEY_3, KEY_4, KEY_ENTER));
            controls_expect_typing(keyboard.fixture.controls, TYPING_NONE);
        }
        controls_expect_typing(keyboard.fixture.controls, TYPING_DIGITS);
        type(&keyboard, KEYS(KEY_5, KEY_5));
        keyboard_stop(&keyboard, 0);
    }
}

TEST(a_device_that_plays_is_no_keyboard_until_it_types)
{
    struct keyboard_fixture keyboard = keyboard_start(1, false);
    type(&keyboard, KEYS(KEY_1, KEY_LEFTCTRL, KEY_LEFTSHIFT, KEY_Z, KEY_X));
    assert_false(controls_has_keyboard(keyboard.fixture.controls));
    type(&keyboard, KEYS(KEY_BACKSPACE));
    assert_true(controls_has_keyboard(keyboard.fixture.controls));
    keyboard_stop(&keyboard, 0);
}

TEST(an_encoders_buttons_work_the_pad_and_its_coins_are_kept)
{
    for (int bound = 0; bound < 2; bound++) {
        struct keyboard_fixture keyboard = keyboard_start(1, bound);
        controls_expect_typing(keyboard.fixture.controls, TYPING_DIGITS);
        if (!bound)
            type(&keyboard, KEYS(KEY_ENTER, KEY_DOWN, KEY_LEFTALT));
        assert_int_equal(keyboard.pressed, bound ? 0 : BUTTON_A | BUTTON_DOWN | BUTTON_B);
        send(&keyboard, KEYS(KEY_5, KEY_5, KEY_5), 30, 30);
        type(&keyboard, KEYS(KEY_1));
        keyboard_stop(&keyboard, 3);
    }
}

TEST(start_buttons_that_opened_the_pad_work_it)
{
    struct keyboard_fixture keyboard = keyboard_start(1, false);
    fixture_key(&keyboard.fixture, KEYBOARD, KEY_1, true);
    pass(&keyboard, 5000);
    controls_expect_typing(keyboard.fixture.controls, TYPING_DIGITS);
    fixture_key(&keyboard.fixture, KEYBOARD, KEY_1, false);
    keyboard.pressed = 0;
    type(&keyboard, KEYS(KEY_1));
    assert_true(keyboard.pressed == BUTTON_START && !*keyboard.typed);
    keyboard_stop(&keyboard, 0);
}

TEST(an_ipac_never_types_and_is_no_keyboard)
{
    struct keyboard_fixture keyboard = keyboard_start(0xd209, false);
    controls_expect_typing(keyboard.fixture.controls, TYPING_DIGITS);
    type(&keyboard, KEYS(KEY_1, KEY_6));
    assert_true(keyboard.pressed == BUTTON_START && keyboard.coins == 1 && !*keyboard.typed);
    assert_false(controls_has_keyboard(keyboard.fixture.controls));
    fixture_plug(&keyboard.fixture, fake_keyboard(1), "usb-2");
    assert_true(controls_has_keyboard(keyboard.fixture.controls));
    keyboard_stop(&keyboard, 1);
}

TEST(no_barcode_is_a_coin)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct keyboard_fixture keyboard = keyboard_start(1, rng_int(&rng, 0, 1));
        int code[16] = {0};
        for (int i = 0; i < 13; i++)
            code[i] = seed % 3 ? rng_int(&rng, KEY_1, KEY_0) : KEY_5;
        code[13] = seed % 3 == 1 ? 0 : KEY_ENTER;
        send(&keyboard, code, rng_int(&rng, 1, 35), rng_int(&rng, 1, 45));
        keyboard_stop(&keyboard, 0);
    }
}

TEST(the_fastest_coin_counts_while_players_hammer_the_same_encoder)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct keyboard_fixture keyboard = keyboard_start(1, false);
        const int keys[] = {KEY_ENTER, KEY_A, KEY_S, KEY_1, KEY_LEFT};
        int changes_at[COUNT_OF(keys)] = {0};
        bool down[COUNT_OF(keys)] = {0};
        for (int ms = 0; ms < 400; ms += 4) {
            if (ms % 20 == 0)
                fixture_key(&keyboard.fixture, KEYBOARD, KEY_5, ms % 40 == 0);
            for (int i = 0; i < COUNT_OF(keys); i++) {
                if (ms < changes_at[i])
                    continue;
                fixture_key(&keyboard.fixture, KEYBOARD, keys[i], down[i] ^= true);
                changes_at[i] = ms + rng_int(&rng, 30, 120);
            }
            pass(&keyboard, 4);
        }
        keyboard_stop(&keyboard, 10);
    }
}

TEST(the_power_key_is_held_until_it_is_let_go)
{
    struct keyboard_fixture keyboard = keyboard_start(1, false);
    fixture_key(&keyboard.fixture, KEYBOARD, KEY_POWER, true);
    fixture_tick(&keyboard.fixture);
    const struct input_frame input = fixture_tick(&keyboard.fixture);
    assert_true(input.power_held && !input.power);
    fixture_key(&keyboard.fixture, KEYBOARD, KEY_POWER, false);
    assert_false(fixture_tick(&keyboard.fixture).power_held);
    keyboard_stop(&keyboard, 0);
}

RUN_TESTS(cmocka_unit_test(a_text_is_typed_with_shift_while_player_1_still_works_the_menu),
          cmocka_unit_test(a_typed_pin_is_no_coin_start_or_quit_even_as_the_pad_closes),
          cmocka_unit_test(half_a_pin_that_is_left_on_the_pad_is_no_coin_even_after_a_crash),
          cmocka_unit_test(half_a_pin_is_no_coin_on_a_keyboard_with_a_binding),
          cmocka_unit_test(a_device_that_plays_is_no_keyboard_until_it_types),
          cmocka_unit_test(an_encoders_buttons_work_the_pad_and_its_coins_are_kept),
          cmocka_unit_test(start_buttons_that_opened_the_pad_work_it),
          cmocka_unit_test(an_ipac_never_types_and_is_no_keyboard),
          cmocka_unit_test(no_barcode_is_a_coin),
          cmocka_unit_test(the_fastest_coin_counts_while_players_hammer_the_same_encoder),
          cmocka_unit_test(the_power_key_is_held_until_it_is_let_go))
