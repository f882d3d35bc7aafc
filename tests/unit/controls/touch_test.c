#include "tests/unit/controls/fixture.h"

static const vec2 targets[] = {
    {0.1f, 0.1f}, {0.9f, 0.1f}, {0.9f, 0.9f}, {0.1f, 0.9f}, {0.5f, 0.5f}};
static const vec2 spot = {0.2f, 0.7f};

static vec2 turn_clockwise(vec2 point, int quarters)
{
    for (int i = 0; i < wrap(quarters, 4); i++)
        point = vec(1 - point.y, point.x);
    return point;
}

// What a touchscreen reports when that point of the picture is touched.
static vec2 reading(vec2 point, int rotation, int mounting)
{
    point = turn_clockwise(point, rotation - mounting);
    return mounting < 4 ? point : vec(1 - point.x, point.y);
}

static vec2 resistive(vec2 point)
{
    return vec(0.08f + 0.7f * point.x + 0.02f * point.y, 0.2f + 0.6f * point.y);
}

static void assert_lands(struct controls_fixture *fixture, int device, vec2 raw, vec2 expected)
{
    fixture_touch(fixture, device, 0, raw, true);
    fixture_touch(fixture, device, 0, raw, false);
    const struct finger finger = fixture_tick(fixture).fingers[0];
    assert_true(finger.pressed && finger.released && !finger.held);
    assert_float_equal(finger.at.x, expected.x, 0.001f);
    assert_float_equal(finger.at.y, expected.y, 0.001f);
}

static int count_presses(struct input_frame input)
{
    int count = 0;
    for (int i = 0; i < MAX_FINGERS; i++)
        count += input.fingers[i].pressed;
    return count;
}

TEST(touch_turns_with_the_picture_however_the_touchscreen_is_mounted)
{
    struct controls_fixture fixture = fixture_start("");
    const int touchscreen = fixture_plug(&fixture, fake_touchscreen(), "usb-1");
    controls_configure(fixture.controls, (struct controls_options){.rotation = ROTATION_90});
    assert_lands(&fixture, touchscreen, vec(0.9f, 0.2f), vec(0.2f, 0.1f));
    for (int i = 0; i < 4 * 8; i++) {
        controls_configure(fixture.controls,
                           (struct controls_options){i % 4, .touch_mounting = i / 4});
        assert_lands(&fixture, touchscreen, reading(spot, i % 4, i / 4), spot);
    }
    fixture_stop(&fixture);
}

TEST(overscan_is_taken_off_and_its_border_is_the_pictures_edge)
{
    struct controls_fixture fixture = fixture_start("");
    const int touchscreen = fixture_plug(&fixture, fake_touchscreen(), "usb-1");
    controls_configure(fixture.controls, (struct controls_options){.overscan = 10});
    assert_lands(&fixture, touchscreen, vec(0.3f, 0.95f), vec(0.25f, 1));
    fixture_stop(&fixture);
}

TEST(calibration_finds_mounting_and_range_and_outlasts_a_reboot_and_a_turn)
{
    for (int mounting = 0; mounting < 8; mounting++) {
        struct controls_fixture fixture = fixture_start("");
        int touchscreen = fixture_plug(&fixture, fake_touchscreen(), "usb-1");
        controls_configure(fixture.controls, (struct controls_options){.rotation = ROTATION_270});
        vec2 touched[COUNT_OF(targets)];
        for (int i = 0; i < COUNT_OF(targets); i++)
            touched[i] = resistive(reading(targets[i], ROTATION_270, mounting));
        assert_true(
            controls_calibrate(fixture.controls, touchscreen, touched, targets, COUNT_OF(targets)));
        assert_lands(&fixture, touchscreen, resistive(reading(spot, ROTATION_270, mounting)), spot);

        fixture_reboot(&fixture);
        touchscreen = fixture_plug(&fixture, fake_touchscreen(), "usb-2");
        assert_lands(&fixture, touchscreen, resistive(reading(spot, ROTATION_0, mounting)), spot);
        controls_forget_calibration(fixture.controls);
        assert_lands(&fixture, touchscreen, spot, spot);
        fixture_stop(&fixture);
    }
}

TEST(a_calibration_with_a_slip_or_with_one_spot_changes_nothing)
{
    struct controls_fixture fixture = fixture_start("touch\t0eef:0001\tnan\t0\t0\t0\t1\t0\n");
    const int touchscreen = fixture_plug(&fixture, fake_touchscreen(), "usb-1");
    const vec2 slip[] = {targets[0], targets[1], {0.6f, 0.9f}, targets[3], targets[4]};
    const vec2 same[] = {spot, spot, spot, spot, spot};
    assert_false(
        controls_calibrate(fixture.controls, touchscreen, slip, targets, COUNT_OF(targets)));
    assert_false(
        controls_calibrate(fixture.controls, touchscreen, same, targets, COUNT_OF(targets)));
    assert_null(controls_saved(fixture.controls));
    assert_lands(&fixture, touchscreen, spot, spot);
    fixture_stop(&fixture);
}

TEST(a_udev_matrix_is_honoured_and_nothing_is_turned_twice)
{
    struct controls_fixture fixture = fixture_start("");
    struct device_info info = fake_touchscreen();
    info.matrix = (struct affine){0, 1, 0, -1, 0, 1};
    const int turned = fixture_plug(&fixture, info, "usb-1");
    info.matrix = (struct affine){2, 0, 0, 0, -1, 1};
    const int stretched = fixture_plug(&fixture, info, "usb-2");
    assert_lands(&fixture, turned, reading(spot, ROTATION_90, 0), spot);
    assert_lands(&fixture, stretched, vec(0.1f, 0.3f), spot);
    controls_configure(fixture.controls, (struct controls_options){.rotation = ROTATION_90});
    assert_lands(&fixture, turned, reading(spot, ROTATION_90, 0), spot);
    assert_lands(&fixture, stretched, vec(0.15f, 0.8f), spot);
    fixture_stop(&fixture);
}

TEST(one_touchscreen_with_two_nodes_gives_each_finger_once)
{
    struct controls_fixture fixture = fixture_start("");
    const int fingers = fixture_plug(&fixture, fake_touchscreen(), "usb-1/input0");
    const int mouse = fixture_plug(&fixture, fake_touchscreen(), "usb-1/input1");
    const int other_touchscreen = fixture_plug(&fixture, fake_touchscreen(), "usb-2/input0");
    fixture_touch(&fixture, mouse, 0, spot, true);
    fixture_touch(&fixture, fingers, 0, spot, true);
    fixture_touch(&fixture, fingers, 1, targets[0], true);
    fixture_touch(&fixture, other_touchscreen, 0, spot, true);
    assert_int_equal(count_presses(fixture_tick(&fixture)), 3);

    for (int node = fingers; node <= mouse; node++) {
        fixture_touch(&fixture, node, 2, spot, true);
        fixture_touch(&fixture, node, 2, spot, false);
    }
    assert_int_equal(count_presses(fixture_tick(&fixture)), 1);
    fixture_touch(&fixture, mouse, 2, spot, true);
    assert_int_equal(count_presses(fixture_tick(&fixture)), 1);
    fixture_stop(&fixture);
}

TEST(two_taps_within_a_tick_both_count_where_they_were)
{
    struct controls_fixture fixture = fixture_start("");
    const int touchscreen = fixture_plug(&fixture, fake_touchscreen(), "usb-1");
    for (int i = 0; i < 4; i++)
        fixture_touch(&fixture, touchscreen, 0, targets[i / 2], i % 2 == 0);
    const struct input_frame tick = fixture_tick(&fixture);
    assert_true(tick.fingers[0].at.x < 0.5f && tick.fingers[1].at.x > 0.5f);
    assert_int_equal(count_presses(tick), 2);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(touch_turns_with_the_picture_however_the_touchscreen_is_mounted),
          cmocka_unit_test(overscan_is_taken_off_and_its_border_is_the_pictures_edge),
          cmocka_unit_test(calibration_finds_mounting_and_range_and_outlasts_a_reboot_and_a_turn),
          cmocka_unit_test(a_calibration_with_a_slip_or_with_one_spot_changes_nothing),
          cmocka_unit_test(a_udev_matrix_is_honoured_and_nothing_is_turned_twice),
          cmocka_unit_test(one_touchscreen_with_two_nodes_gives_each_finger_once),
          cmocka_unit_test(two_taps_within_a_tick_both_count_where_they_were))
