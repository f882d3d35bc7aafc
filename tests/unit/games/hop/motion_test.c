#include "games/hop/rules/motion.h"

#include "tests/unit/support/test.h"

static const struct hop_button PRESS = {true, true}, HOLD = {false, true}, LET_GO = {0};

// Presses on the spot and holds until the rise is spent. Returns the tenths gained.
static int rise(struct hop_motion *motion, const struct hop_course *course)
{
    const int from = motion->height;
    hop_motion_tick(motion, course, motion->x, PRESS);
    while (motion->rise > 0)
        hop_motion_tick(motion, course, motion->x, HOLD);
    return motion->height - from;
}

// Runs to x = 400 without a press, and returns all that happened.
static unsigned run(const struct hop_course *course, int speed)
{
    struct hop_motion motion = hop_motion_standing(course, 0);
    unsigned events = 0;
    while (motion.x < 400)
        events |= hop_motion_tick(&motion, course, motion.x + speed, LET_GO);
    return events;
}

TEST(a_held_jump_peaks_at_127_5_and_one_flap_adds_12_until_it_lands)
{
    const struct hop_course course = hop_course_from_text("1");
    struct hop_motion motion = hop_motion_standing(&course, 0);
    for (int jump = 0; jump < 2; jump++) {
        assert_int_equal(rise(&motion, &course), 1275);
        assert_int_equal(rise(&motion, &course), 120);
        assert_int_equal(rise(&motion, &course), 0);
        while (motion.in_air)
            hop_motion_tick(&motion, &course, 0, LET_GO);
        assert_int_equal(motion.height, 160);
    }
}

TEST(a_jump_leaves_at_5_against_a_gravity_of_a_tenth)
{
    const struct hop_course course = hop_course_from_text("1");
    struct hop_motion motion = hop_motion_standing(&course, 0);
    hop_motion_tick(&motion, &course, 0, PRESS);
    assert_int_equal(motion.height, 160 + 50);
    hop_motion_tick(&motion, &course, 0, HOLD);
    assert_int_equal(motion.height, 160 + 50 + 49);
}

TEST(letting_go_stops_the_rise_at_once_as_the_formula_has_it)
{
    const struct hop_course course = hop_course_from_text("1");
    for (int hold = 1; hold <= HOP_FULL_HOLD; hold++) {
        struct hop_motion motion = hop_motion_standing(&course, 0);
        for (int tick = 0; tick == 0 || motion.in_air; tick++) {
            const int before = motion.height;
            hop_motion_tick(&motion, &course, 0, (struct hop_button){tick == 0, tick < hold});
            assert_true(tick < hold ? motion.height > before : motion.height <= before);
            assert_int_equal(motion.height - 160, MAX(hop_jump_height(hold, tick + 1), 0));
        }
    }
}

TEST(a_tap_shorter_than_a_tick_still_jumps)
{
    const struct hop_course course = hop_course_from_text("1");
    struct hop_motion motion = hop_motion_standing(&course, 0);
    hop_motion_tick(&motion, &course, 0, (struct hop_button){.pressed = true});
    assert_int_equal(motion.height, 160 + 50);
}

TEST(a_step_of_a_third_of_a_tile_is_climbed_without_leaving_the_ground)
{
    struct hop_course course = hop_course_from_text("1");
    course.columns[9].wobble = 5;
    assert_int_equal(run(&course, 1), 0);
    course.columns[9].wobble = 6;
    assert_true(run(&course, 1) & HOP_EVENT_CLIFF);
}

TEST(no_speed_goes_through_a_cliff_or_a_saw)
{
    const struct hop_course cliff = hop_course_from_text("11111111111121");
    struct hop_course saw = hop_course_from_text("1");
    for (int speed = 1; speed <= 400; speed++) {
        assert_true(run(&cliff, speed) & HOP_EVENT_CLIFF);
        saw.columns[12].saw = 16 + 32;
        assert_int_equal(run(&saw, speed), 0);
        saw.columns[12].saw--;
        assert_int_equal(run(&saw, speed), HOP_EVENT_SAW);
    }
}

TEST(the_gopher_is_two_tiles_wide)
{
    const struct hop_course course = hop_course_from_text("1111221");
    assert_int_equal(hop_motion_standing(&course, 32).height, 160);
    assert_int_equal(hop_motion_standing(&course, 33).height, 320);
    assert_int_equal(hop_motion_standing(&course, 95).height, 320);
    assert_int_equal(hop_motion_standing(&course, 96).height, 160);
}

RUN_TESTS(cmocka_unit_test(a_held_jump_peaks_at_127_5_and_one_flap_adds_12_until_it_lands),
          cmocka_unit_test(a_jump_leaves_at_5_against_a_gravity_of_a_tenth),
          cmocka_unit_test(letting_go_stops_the_rise_at_once_as_the_formula_has_it),
          cmocka_unit_test(a_tap_shorter_than_a_tick_still_jumps),
          cmocka_unit_test(a_step_of_a_third_of_a_tile_is_climbed_without_leaving_the_ground),
          cmocka_unit_test(no_speed_goes_through_a_cliff_or_a_saw),
          cmocka_unit_test(the_gopher_is_two_tiles_wide))
