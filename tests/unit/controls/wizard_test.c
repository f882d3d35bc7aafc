#include "controls/binder.h"
#include "controls/calibrator.h"

#include "tests/unit/controls/rig.h"

// Returns false once the binder is over.
static bool run(struct binder *binder, struct rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        const struct panel panel = controls_tick(rig->controls, rig->now += TICK_NANOS);
        assert_false(panel.pads[0].pressed || panel.power);
        if (!binder_tick(binder, rig->controls, &panel))
            return false;
    }
    return true;
}

static void press(struct binder *binder, struct rig *rig, int device, int key, int ticks_after)
{
    rig_key(rig, device, key, true);
    run(binder, rig, 3);
    rig_key(rig, device, key, false);
    run(binder, rig, ticks_after);
}

static void push(struct binder *binder, struct rig *rig, int device, int axis, int to, int back)
{
    rig_axis(rig, device, axis, to);
    run(binder, rig, 30);
    rig_axis(rig, device, axis, back);
    run(binder, rig, 5);
}

static void assert_asks(const struct binder *binder, const char *action)
{
    assert_string_equal(action_name(binder_action(binder->step)).chars, action);
}

TEST(the_halves_of_a_two_player_board_are_bound_apart)
{
    struct rig rig = rig_start("");
    struct binder binder;
    int halves[2];
    for (int i = 0; i < 2; i++)
        halves[i] = rig_plug(&rig, fake_joystick(0x16c0, 0x05e1, 15), "usb-2/input0");
    binder_start(&binder, rig.controls);
    assert_asks(&binder, "p1.start");
    press(&binder, &rig, halves[0], BTN_TOP, 30);
    while (run(&binder, &rig, 60))
        continue;
    controls_capture(rig.controls, false);
    assert_int_equal(rig_tap(&rig, halves[0], BTN_TOP).pads[0].pressed, BUTTON_START);
    assert_int_equal(rig_tap(&rig, halves[1], BTN_TOP).pads[0].pressed, 0);
    rig_stop(&rig);
}

TEST(the_binder_takes_keys_triggers_hats_and_a_coins_whole_train)
{
    struct rig rig = rig_start("");
    struct device_info info = fake_joystick(0x1234, 1, 12);
    info.axes[ABS_RZ] = (struct axis_info){0, 255, 0};
    const int board = rig_plug(&rig, info, "usb-1");
    rig_tap(&rig, board, BTN_TRIGGER);
    struct binder binder;
    binder_start(&binder, rig.controls);
    press(&binder, &rig, board, BTN_BASE, 30);
    push(&binder, &rig, board, ABS_RZ, 255, 0);
    assert_asks(&binder, "p1.b");
    press(&binder, &rig, board, BTN_BASE, 1);
    for (int i = 0; i < 4; i++)
        push(&binder, &rig, board, ABS_HAT0X + i / 2, i % 2 ? 1 : -1, 0);
    assert_asks(&binder, "p2.start");
    run(&binder, &rig, 2 * BINDER_WAIT_TICKS);
    assert_asks(&binder, "coin1");
    for (int i = 0; i < 5; i++)
        press(&binder, &rig, board, BTN_BASE6, i < 4 ? 30 : 80);
    assert_asks(&binder, "coin2");
    press(&binder, &rig, board, BTN_TRIGGER, 1);
    assert_asks(&binder, "service");
    assert_false(run(&binder, &rig, 4 * BINDER_WAIT_TICKS));

    rig_axis(&rig, board, ABS_RZ, 255);
    rig_axis(&rig, board, ABS_HAT0X, -1);
    assert_int_equal(rig_tap(&rig, board, BTN_BASE).pads[0].pressed,
                     BUTTON_START | BUTTON_A | BUTTON_UP);
    assert_int_equal(rig_tap(&rig, board, BTN_BASE6).coin_pulses[0], 1);
    assert_int_equal(rig_tap(&rig, board, BTN_TRIGGER).coin_pulses[1], 0);
    rig_stop(&rig);
}

TEST(a_binder_left_alone_ends_within_a_minute_and_changes_nothing)
{
    struct rig rig = rig_start("");
    struct binder binder;
    binder_start(&binder, rig.controls);
    assert_false(run(&binder, &rig, 60 * TICKS_PER_SECOND));
    assert_null(controls_saved(rig.controls));
    rig_stop(&rig);
}

static void touch_after(struct calibrator *calibrator, struct rig *rig, int ticks, vec2 at)
{
    for (int i = 0; i < ticks + 2; i++) {
        if (i >= ticks)
            rig_touch(rig, 1, 0, vec(at.y, at.x), i == ticks);
        const struct panel panel = rig_tick(rig);
        calibrator_tick(calibrator, rig->controls, &panel);
    }
}

TEST(the_calibrator_ignores_bounce_and_asks_again_after_a_slip)
{
    struct rig rig = rig_start("");
    rig_plug(&rig, fake_touch_panel(), "usb-1");
    struct calibrator calibrator = {0};
    for (int i = 0; i < CALIBRATOR_TARGETS; i++)
        touch_after(&calibrator, &rig, 30, calibrator_target(MAX(i, 1)));
    assert_int_equal(calibrator.state, CALIBRATOR_ASKING_AGAIN);
    for (int i = 0; i < CALIBRATOR_TARGETS; i++) {
        touch_after(&calibrator, &rig, 30, calibrator_target(i));
        touch_after(&calibrator, &rig, 2, calibrator_target(i));
    }
    assert_int_equal(calibrator.state, CALIBRATOR_DONE);
    rig_touch(&rig, 1, 0, vec(0.7f, 0.2f), true);
    assert_float_equal(rig_tick(&rig).fingers[0].at.x, 0.2f, 0.001f);
    rig_stop(&rig);
}

TEST(a_button_gives_up_calibrating)
{
    struct rig rig = rig_start("");
    struct calibrator calibrator = {0};
    calibrator_tick(&calibrator, rig.controls, &(struct panel){.pads[0].pressed = BUTTON_B});
    assert_int_equal(calibrator.state, CALIBRATOR_GIVEN_UP);
    rig_stop(&rig);
}

RUN_TESTS(cmocka_unit_test(the_halves_of_a_two_player_board_are_bound_apart),
          cmocka_unit_test(the_binder_takes_keys_triggers_hats_and_a_coins_whole_train),
          cmocka_unit_test(a_binder_left_alone_ends_within_a_minute_and_changes_nothing),
          cmocka_unit_test(the_calibrator_ignores_bounce_and_asks_again_after_a_slip),
          cmocka_unit_test(a_button_gives_up_calibrating))
