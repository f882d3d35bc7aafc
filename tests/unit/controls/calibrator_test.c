#include "controls/calibrator.h"

#include "tests/unit/controls/rig.h"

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

RUN_TESTS(cmocka_unit_test(the_calibrator_ignores_bounce_and_asks_again_after_a_slip),
          cmocka_unit_test(a_button_gives_up_calibrating))
