#include "controls/calibrator.h"

#include "tests/unit/controls/fixture.h"

static void touch_after(struct calibrator *calibrator, struct controls_fixture *fixture, int ticks,
                        vec2 at)
{
    for (int i = 0; i < ticks + 2; i++) {
        if (i >= ticks)
            fixture_touch(fixture, 1, 0, vec(at.y, at.x), i == ticks);
        const struct input_frame input = fixture_tick(fixture);
        calibrator_tick(calibrator, fixture->controls, &input);
    }
}

TEST(the_calibrator_ignores_bounce_and_asks_again_after_a_slip)
{
    struct controls_fixture fixture = fixture_start("");
    fixture_plug(&fixture, fake_touchscreen(), "usb-1");
    struct calibrator calibrator = {0};
    for (int i = 0; i < CALIBRATOR_TARGETS; i++)
        touch_after(&calibrator, &fixture, 30, calibrator_target(MAX(i, 1)));
    assert_int_equal(calibrator.state, CALIBRATOR_ASKING_AGAIN);
    for (int i = 0; i < CALIBRATOR_TARGETS; i++) {
        touch_after(&calibrator, &fixture, 30, calibrator_target(i));
        touch_after(&calibrator, &fixture, 2, calibrator_target(i));
    }
    assert_int_equal(calibrator.state, CALIBRATOR_DONE);
    fixture_touch(&fixture, 1, 0, vec(0.7f, 0.2f), true);
    assert_float_equal(fixture_tick(&fixture).fingers[0].at.x, 0.2f, 0.001f);
    fixture_stop(&fixture);
}

TEST(a_button_gives_up_calibrating)
{
    struct controls_fixture fixture = fixture_start("");
    struct calibrator calibrator = {0};
    calibrator_tick(&calibrator, fixture.controls,
                    &(struct input_frame){.pads[0].pressed = BUTTON_B});
    assert_int_equal(calibrator.state, CALIBRATOR_GIVEN_UP);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(the_calibrator_ignores_bounce_and_asks_again_after_a_slip),
          cmocka_unit_test(a_button_gives_up_calibrating))
