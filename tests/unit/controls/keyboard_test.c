// A keyboard, a barcode reader and a button encoder all look alike, and send the same keys.
#include "base/rng.h"
#include "tests/unit/controls/rig.h"

enum { KEYBOARD = 1 };

// All that the panel has had.
struct desk {
    struct rig rig;
    char typed[64];
    int coins, strays;
    unsigned pressed;
    bool quit;
};

static void pass(struct desk *desk, int ms)
{
    const struct panel panel = controls_tick(desk->rig.controls, desk->rig.now += ms * MILLISECOND);
    TEXT_COPY(desk->typed, text_format("%s%s", desk->typed, panel.typed).chars);
    desk->coins += panel.coin_pulses[0] + panel.coin_pulses[1];
    desk->strays += panel.stray_coin_pulses;
    desk->pressed |= panel_any_pad(&panel).pressed;
    desk->quit |= panel.quit;
}

static void send(struct desk *desk, const int *keys, int down_ms, int up_ms)
{
    for (; *keys; keys++) {
        for (int down = 1; down >= 0; down--) {
            rig_key(&desk->rig, KEYBOARD, *keys, down);
            pass(desk, down ? down_ms : up_ms);
        }
    }
}

static void type(struct desk *desk, const int *keys)
{
    send(desk, keys, 80, 120);
}

static struct desk desk_start(uint16_t vendor, bool bound)
{
    struct desk desk = {.rig = rig_start("")};
    rig_plug(&desk.rig, fake_keyboard(vendor), "usb-1");
    if (bound) {
        controls_bind(desk.rig.controls, ACTION_COIN1, KEYBOARD, KEY_5);
        controls_refuse_unbound_coins(desk.rig.controls);
    }
    return desk;
}

static void desk_stop(struct desk *desk, int coins)
{
    controls_expect_typing(desk->rig.controls, false);
    pass(desk, 2000);
    assert_int_equal(desk->coins, coins);
    assert_int_equal(desk->strays, 0);
    rig_stop(&desk->rig);
}

TEST(a_typed_pin_is_no_coin_start_or_quit_even_as_the_pad_closes)
{
    for (int bound = 0; bound < 2; bound++) {
        struct desk desk = desk_start(1, bound);
        controls_expect_typing(desk.rig.controls, true);
        type(&desk, KEYS(KEY_5, KEY_6, KEY_1, KEY_KP0, KEY_BACKSPACE, KEY_ENTER, KEY_ESC));
        rig_key(&desk.rig, KEYBOARD, KEY_5, true);
        controls_expect_typing(desk.rig.controls, false);
        pass(&desk, 80);
        rig_key(&desk.rig, KEYBOARD, KEY_5, false);
        pass(&desk, 80);
        type(&desk, KEYS(KEY_ESC, KEY_6, KEY_5, KEY_5, KEY_2, KEY_5, KEY_5, KEY_5));
        assert_string_equal(desk.typed, "5610\b\n\0335");
        assert_false(desk.pressed || desk.quit || desk.coins);
        pass(&desk, 1000);
        type(&desk, KEYS(KEY_5));
        desk_stop(&desk, 1);
    }
}

TEST(half_a_pin_that_is_left_on_the_pad_is_no_coin_even_after_a_crash)
{
    struct desk desk = desk_start(1, false);
    const nanos began = desk.rig.now;
    controls_expect_typing(desk.rig.controls, true);
    type(&desk, KEYS(KEY_5));
    struct desk next = {.rig = rig_start(controls_saved(desk.rig.controls))};
    desk_stop(&desk, 0);

    next.rig.now += 5 * SECOND;
    rig_plug(&next.rig, fake_keyboard(1), "usb-1");
    // The second pulse came while no process ran.
    for (int edge = 0; edge < 4; edge++)
        controls_event(next.rig.controls,
                       &(struct event){EVENT_KEY, KEYBOARD, began + edge * 80 * MILLISECOND, KEY_5,
                                       edge % 2 == 0, .recalled = true});
    desk_stop(&next, 1);
}

TEST(half_a_pin_is_no_coin_on_a_keyboard_with_a_binding)
{
    for (int coin_bound = 0; coin_bound < 2; coin_bound++) {
        struct desk desk = desk_start(1, coin_bound);
        controls_bind(desk.rig.controls, ACTION_SERVICE, KEYBOARD, KEY_F1);
        if (coin_bound) {
            controls_expect_typing(desk.rig.controls, true);
            type(&desk, KEYS(KEY_1, KEY_2, KEY_3, KEY_4, KEY_ENTER));
            controls_expect_typing(desk.rig.controls, false);
        }
        controls_expect_typing(desk.rig.controls, true);
        type(&desk, KEYS(KEY_5, KEY_5));
        desk_stop(&desk, 0);
    }
}

TEST(a_device_that_plays_is_no_keyboard_until_it_types)
{
    struct desk desk = desk_start(1, false);
    type(&desk, KEYS(KEY_1, KEY_LEFTCTRL, KEY_LEFTSHIFT, KEY_Z, KEY_X));
    assert_false(controls_has_keyboard(desk.rig.controls));
    type(&desk, KEYS(KEY_BACKSPACE));
    assert_true(controls_has_keyboard(desk.rig.controls));
    desk_stop(&desk, 0);
}

TEST(an_encoders_buttons_work_the_pad_and_its_coins_are_kept)
{
    for (int bound = 0; bound < 2; bound++) {
        struct desk desk = desk_start(1, bound);
        controls_expect_typing(desk.rig.controls, true);
        if (!bound)
            type(&desk, KEYS(KEY_ENTER, KEY_DOWN, KEY_LEFTALT));
        assert_int_equal(desk.pressed, bound ? 0 : BUTTON_A | BUTTON_DOWN | BUTTON_B);
        send(&desk, KEYS(KEY_5, KEY_5, KEY_5), 30, 30);
        type(&desk, KEYS(KEY_1));
        desk_stop(&desk, 3);
    }
}

TEST(start_buttons_that_opened_the_pad_work_it)
{
    struct desk desk = desk_start(1, false);
    rig_key(&desk.rig, KEYBOARD, KEY_1, true);
    pass(&desk, 5000);
    controls_expect_typing(desk.rig.controls, true);
    rig_key(&desk.rig, KEYBOARD, KEY_1, false);
    desk.pressed = 0;
    type(&desk, KEYS(KEY_1));
    assert_true(desk.pressed == BUTTON_START && !*desk.typed);
    desk_stop(&desk, 0);
}

TEST(an_ipac_never_types_and_is_no_keyboard)
{
    struct desk desk = desk_start(0xd209, false);
    controls_expect_typing(desk.rig.controls, true);
    type(&desk, KEYS(KEY_1, KEY_6));
    assert_true(desk.pressed == BUTTON_START && desk.coins == 1 && !*desk.typed);
    assert_false(controls_has_keyboard(desk.rig.controls));
    rig_plug(&desk.rig, fake_keyboard(1), "usb-2");
    assert_true(controls_has_keyboard(desk.rig.controls));
    desk_stop(&desk, 1);
}

TEST(no_barcode_is_a_coin)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct desk desk = desk_start(1, rng_int(&rng, 0, 1));
        int code[16] = {0};
        for (int i = 0; i < 13; i++)
            code[i] = seed % 3 ? rng_int(&rng, KEY_1, KEY_0) : KEY_5;
        code[13] = seed % 3 == 1 ? 0 : KEY_ENTER;
        send(&desk, code, rng_int(&rng, 1, 35), rng_int(&rng, 1, 45));
        desk_stop(&desk, 0);
    }
}

TEST(the_fastest_coin_counts_while_players_hammer_the_same_encoder)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct rng rng = rng_seeded(seed, 0);
        struct desk desk = desk_start(1, false);
        const int keys[] = {KEY_ENTER, KEY_A, KEY_S, KEY_1, KEY_LEFT};
        int changes_at[COUNT_OF(keys)] = {0};
        bool down[COUNT_OF(keys)] = {0};
        for (int ms = 0; ms < 400; ms += 4) {
            if (ms % 20 == 0)
                rig_key(&desk.rig, KEYBOARD, KEY_5, ms % 40 == 0);
            for (int i = 0; i < COUNT_OF(keys); i++) {
                if (ms < changes_at[i])
                    continue;
                rig_key(&desk.rig, KEYBOARD, keys[i], down[i] ^= true);
                changes_at[i] = ms + rng_int(&rng, 30, 120);
            }
            pass(&desk, 4);
        }
        desk_stop(&desk, 10);
    }
}

TEST(the_power_key_is_held_until_it_is_let_go)
{
    struct desk desk = desk_start(1, false);
    rig_key(&desk.rig, KEYBOARD, KEY_POWER, true);
    rig_tick(&desk.rig);
    const struct panel panel = rig_tick(&desk.rig);
    assert_true(panel.power_held && !panel.power);
    rig_key(&desk.rig, KEYBOARD, KEY_POWER, false);
    assert_false(rig_tick(&desk.rig).power_held);
    desk_stop(&desk, 0);
}

RUN_TESTS(cmocka_unit_test(a_typed_pin_is_no_coin_start_or_quit_even_as_the_pad_closes),
          cmocka_unit_test(half_a_pin_that_is_left_on_the_pad_is_no_coin_even_after_a_crash),
          cmocka_unit_test(half_a_pin_is_no_coin_on_a_keyboard_with_a_binding),
          cmocka_unit_test(a_device_that_plays_is_no_keyboard_until_it_types),
          cmocka_unit_test(an_encoders_buttons_work_the_pad_and_its_coins_are_kept),
          cmocka_unit_test(start_buttons_that_opened_the_pad_work_it),
          cmocka_unit_test(an_ipac_never_types_and_is_no_keyboard),
          cmocka_unit_test(no_barcode_is_a_coin),
          cmocka_unit_test(the_fastest_coin_counts_while_players_hammer_the_same_encoder),
          cmocka_unit_test(the_power_key_is_held_until_it_is_let_go))
