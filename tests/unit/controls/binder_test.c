#include "controls/binder.h"

#include "tests/unit/controls/fixture.h"

enum { BOARD = 1 };

static void run(struct binder *binder, struct controls_fixture *fixture, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        const struct input_frame input =
            controls_tick(fixture->controls, fixture->now += TICK_NANOS);
        assert_false(input.pads[0].pressed || input.power || input.service ||
                     input.coin_pulses[0] || input.coin_pulses[1] || input.stray_coin_pulses);
        binder_tick(binder, fixture->controls);
    }
}

static void press(struct binder *binder, struct controls_fixture *fixture, int device, int key,
                  int ticks_after)
{
    run(binder, fixture, 1);
    fixture_key(fixture, device, key, true);
    run(binder, fixture, 3);
    fixture_key(fixture, device, key, false);
    run(binder, fixture, ticks_after);
}

static void move(struct binder *binder, struct controls_fixture *fixture, int axis, int from,
                 int to)
{
    for (int step = 1; step <= 8; step++) {
        run(binder, fixture, 1);
        fixture_axis(fixture, BOARD, axis, from + (to - from) * step / 8);
    }
    run(binder, fixture, 30);
}

static void assert_asks(const struct binder *binder, const char *action)
{
    assert_string_equal(action_name(binder->asking).chars, action);
    assert_int_equal(binder->state, BINDER_ASKING);
}

static void save(const struct binder *binder, struct controls_fixture *fixture)
{
    binder_save(binder, fixture->controls);
    binder_stop(fixture->controls);
}

TEST(the_halves_of_a_two_player_board_are_bound_apart)
{
    struct controls_fixture fixture = fixture_start("");
    struct binder binder;
    int halves[2];
    for (int i = 0; i < 2; i++)
        halves[i] = fixture_plug(&fixture, fake_joystick(0x16c0, 0x05e1, 15), "usb-2/input0");
    binder_start(&binder, fixture.controls, action_of_button(0, BUTTON_START),
                 action_of_button(0, BUTTON_START));
    press(&binder, &fixture, halves[0], BTN_TOP, 30);
    assert_int_equal(binder.state, BINDER_FINISHED);
    save(&binder, &fixture);
    assert_int_equal(fixture_tap(&fixture, halves[0], BTN_TOP).pads[0].pressed, BUTTON_START);
    assert_int_equal(fixture_tap(&fixture, halves[1], BTN_TOP).pads[0].pressed, 0);
    fixture_stop(&fixture);
}

TEST(one_board_gives_up_to_eight_players_a_button_each)
{
    for (int players = 5; players <= MAX_PLAYERS; players += 3) {
        struct controls_fixture fixture = fixture_start("");
        struct binder binder;
        fixture_plug(&fixture, fake_joystick(0x1234, 1, 12), "usb-1");
        binder_start_one_button_each(&binder, fixture.controls);
        for (int i = 0; i < players; i++) {
            assert_asks(&binder, text_format("p%d.a", i + 1).chars);
            press(&binder, &fixture, BOARD, BTN_TRIGGER + i, 30);
        }
        if (players < MAX_PLAYERS)
            binder_skip(&binder);
        assert_int_equal(binder.state, BINDER_FINISHED);
        save(&binder, &fixture);
        for (int i = 0; i < players; i++)
            assert_int_equal(fixture_tap(&fixture, BOARD, BTN_TRIGGER + i).pads[i].pressed,
                             BUTTON_A);
        struct machine_status status = {0};
        controls_report(fixture.controls, &status);
        assert_int_equal(status.pads, players);
        fixture_stop(&fixture);
    }
}

TEST(eight_gamepads_are_eight_players)
{
    struct controls_fixture fixture = fixture_start("");
    for (int i = 0; i < MAX_PLAYERS; i++)
        fixture_plug(&fixture, fake_dragonrise(), text_format("usb-%d", i + 1).chars);
    for (int i = 0; i < MAX_PLAYERS; i++)
        assert_true(fixture_tap(&fixture, BOARD + i, BTN_TRIGGER).pads[i].pressed & BUTTONS_PUSH);
    fixture_stop(&fixture);
}

TEST(letting_go_of_a_trigger_on_any_axis_answers_nothing)
{
    const int travels[][2] = {{0, 255}, {255, 0}, {-32768, 32767}};
    for (int axis = ABS_X; axis <= ABS_BRAKE; axis++) {
        for (int i = 0; i < COUNT_OF(travels); i++) {
            const int rest = travels[i][0], end = travels[i][1];
            struct controls_fixture fixture = fixture_start("");
            struct device_info info = fake_joystick(0x1234, 1, 12);
            // The kernel knows nothing of an axis until its first report.
            info.axes[axis] = (struct axis_info){MIN(rest, end), MAX(rest, end), 0};
            fixture_plug(&fixture, info, "usb-1");
            fixture_axis(&fixture, BOARD, axis, rest);
            fixture.now += 10 * SECOND;
            fixture_tick(&fixture);
            struct binder binder;
            binder_start(&binder, fixture.controls, ACTION_PLAYERS, ACTION_QUIT);
            move(&binder, &fixture, axis, rest, end);
            move(&binder, &fixture, axis, end, rest);
            assert_asks(&binder, "p1.a");
            assert_int_equal(binder.answers[ACTION_PLAYERS].code,
                             input_code_of_axis(axis, end > rest));
            fixture_stop(&fixture);
        }
    }
}

TEST(a_stick_that_was_silent_when_it_was_found_answers_both_ways)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info info = fake_joystick(0x1234, 1, 12);
    info.axes[ABS_RZ] = (struct axis_info){0, 255, 0};
    fixture_plug(&fixture, info, "usb-1");
    fixture.now += 60 * SECOND;
    fixture_axis(&fixture, BOARD, ABS_RZ, 128);
    struct binder binder;
    binder_start(&binder, fixture.controls, ACTION_PLAYERS, ACTION_QUIT);
    move(&binder, &fixture, ABS_RZ, 128, 0);
    move(&binder, &fixture, ABS_RZ, 0, 255);
    assert_asks(&binder, "p1.b");
    fixture_stop(&fixture);
}

TEST(a_players_button_needs_confirming_as_any_switch_or_coin)
{
    for (enum action action = ACTION_COIN1; action <= ACTION_QUIT; action++) {
        struct controls_fixture fixture = fixture_start("");
        fixture_plug(&fixture, fake_dragonrise(), "usb-1");
        struct binder binder;
        binder_start(&binder, fixture.controls, action, action);
        press(&binder, &fixture, BOARD, BTN_THUMB2, 80);
        assert_int_equal(binder.state, BINDER_CONFIRMING);
        assert_false(binder_has_answers(&binder));
        fixture_stop(&fixture);
    }
}

TEST(skipping_and_going_back_retrace_each_other_and_nothing_changes_unsaved)
{
    struct controls_fixture fixture = fixture_start("");
    fixture_plug(&fixture, fake_dragonrise(), "usb-1");
    struct binder binder;
    binder_start(&binder, fixture.controls, ACTION_PLAYERS, ACTION_QUIT);
    press(&binder, &fixture, BOARD, BTN_BASE5, 30);
    press(&binder, &fixture, BOARD, BTN_BASE5, 30);
    assert_int_equal(binder.state, BINDER_PAUSED);
    binder_ask(&binder, binder.asking);
    run(&binder, &fixture, 10 * TICKS_PER_SECOND);
    assert_int_equal(binder.state, BINDER_PAUSED);

    const char *const asked[] = {"p1.b",    "p1.up", "p2.start", "p2.a",
                                 "service", "door",  "power",    "quit"};
    for (int i = 0; i < COUNT_OF(asked); i++) {
        binder_skip(&binder);
        assert_asks(&binder, asked[i]);
    }
    binder_skip(&binder);
    assert_int_equal(binder.state, BINDER_FINISHED);
    for (int i = COUNT_OF(asked) - 1; i >= 0; i--) {
        binder_go_back(&binder);
        assert_asks(&binder, asked[i]);
    }
    for (int i = 0; i < 3; i++)
        binder_go_back(&binder);
    assert_asks(&binder, "p1.start");
    assert_false(binder_has_answers(&binder));
    assert_null(controls_saved(fixture.controls));
    fixture_stop(&fixture);
}

TEST(four_chutes_are_bound_by_whole_trains_that_give_no_credit)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info info = fake_keyboard(0xd209);
    info.product = 0x0430;
    fixture_plug(&fixture, info, "usb-1");
    struct binder binder;
    binder_start(&binder, fixture.controls, ACTION_COIN1, ACTION_COIN4);
    for (int key = KEY_5; key <= KEY_8; key++) {
        for (int i = 0; i < 5; i++)
            press(&binder, &fixture, BOARD, key, i < 4 ? 30 : 80);
        assert_int_equal(binder.state == BINDER_CONFIRMING, key == KEY_5);
        if (key == KEY_5)
            binder_accept(&binder);
    }
    assert_int_equal(binder.state, BINDER_FINISHED);
    save(&binder, &fixture);
    assert_true(controls_coins_are_bound(fixture.controls));
    for (int key = KEY_5; key <= KEY_8; key++)
        assert_int_equal(fixture_tap(&fixture, BOARD, key).coin_pulses[(key - KEY_5) % COIN_CHUTES],
                         1);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(one_board_gives_up_to_eight_players_a_button_each),
          cmocka_unit_test(eight_gamepads_are_eight_players),
          cmocka_unit_test(the_halves_of_a_two_player_board_are_bound_apart),
          cmocka_unit_test(letting_go_of_a_trigger_on_any_axis_answers_nothing),
          cmocka_unit_test(a_stick_that_was_silent_when_it_was_found_answers_both_ways),
          cmocka_unit_test(a_players_button_needs_confirming_as_any_switch_or_coin),
          cmocka_unit_test(skipping_and_going_back_retrace_each_other_and_nothing_changes_unsaved),
          cmocka_unit_test(four_chutes_are_bound_by_whole_trains_that_give_no_credit))
