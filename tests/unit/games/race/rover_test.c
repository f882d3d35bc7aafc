#include "games/race/rules/rover.h"

#include "base/rng.h"
#include "tests/unit/support/test.h"

static const struct terrain TARMAC = {true, 1, 1}, GRASS = {false, 0.8f, 0.5f};
static const struct rover_controls FLAT_OUT = {.throttle = true};

static struct rover rover_at(float speed)
{
    return (struct rover){.motion.velocity = {speed, 0},
                          .top_speed = ROVER_TOP_SPEED,
                          .acceleration = ROVER_ACCELERATION};
}

// Drives on open ground, and returns how many skids paid.
static int drive(struct rover *rover, struct rover_controls controls, struct terrain terrain,
                 int ms)
{
    int paid = 0;
    for (int tick = 0; tick < TICKS_FROM_MS(ms); tick++) {
        paid += rover_drive(rover, controls, terrain);
        rover->motion.angle += rover->motion.spin * TICK_SECONDS;
    }
    return paid;
}

static float speed_share(const struct rover *rover)
{
    return vec_length(rover->motion.velocity) / ROVER_TOP_SPEED;
}

TEST(it_is_up_to_speed_in_two_seconds_and_stops_in_under_one)
{
    struct rover rover = rover_at(0);
    drive(&rover, FLAT_OUT, TARMAC, 2000);
    assert_float_equal(speed_share(&rover), 0.95, 0.05);
    drive(&rover, (struct rover_controls){.brake = true}, TARMAC, 700);
    assert_true(rover.motion.velocity.x < 0);
}

TEST(the_ground_off_the_road_halves_its_speed_unless_it_has_a_shield)
{
    struct rover plain = rover_at(ROVER_TOP_SPEED), shielded = plain;
    shielded.shield_ticks = 1000;
    drive(&plain, FLAT_OUT, GRASS, 2000);
    drive(&shielded, FLAT_OUT, GRASS, 2000);
    assert_float_equal(speed_share(&plain), 0.5, 0.01);
    assert_float_equal(speed_share(&shielded), 1, 0.01);
}

TEST(a_gentle_turn_grips_and_a_hard_one_skids_and_pays_a_boost)
{
    struct rover rover = rover_at(ROVER_TOP_SPEED);
    drive(&rover, (struct rover_controls){.steer = 0.5f, .throttle = true}, TARMAC, 1500);
    assert_false(rover.skidding);
    drive(&rover, (struct rover_controls){.steer = 1, .throttle = true}, TARMAC, 900);
    assert_true(rover.skidding);
    assert_true(speed_share(&rover) > 0.8f);
    assert_int_equal(drive(&rover, FLAT_OUT, TARMAC, 900), 1);
    assert_true(speed_share(&rover) > 1.1f);
}

TEST(a_skid_pays_nothing_if_it_is_short_or_leaves_the_road)
{
    const struct rover_controls hard = {.steer = -1, .throttle = true};
    struct rover brief = rover_at(ROVER_TOP_SPEED), wide = brief;
    drive(&brief, hard, TARMAC, 400);
    assert_true(brief.skidding);
    assert_int_equal(drive(&brief, FLAT_OUT, TARMAC, 900), 0);
    drive(&wide, hard, TARMAC, 900);
    assert_int_equal(drive(&wide, FLAT_OUT, GRASS, 900), 0);
}

TEST(oil_spins_it_exactly_once)
{
    struct rover rover = rover_at(ROVER_TOP_SPEED);
    rover.spin_ticks = ROVER_SPIN_TICKS;
    drive(&rover, FLAT_OUT, TARMAC, 1000);
    assert_float_equal(rover.motion.angle, TAU, 0.1);
    assert_true(speed_share(&rover) < 0.8f);
}

TEST(no_steering_spins_it_out_or_outruns_the_physics)
{
    struct rng rng = rng_seeded(1, 0);
    struct rover rover = rover_at(0);
    for (int i = 0; i < 2000; i++) {
        const struct rover_controls controls = {.steer = rng_int(&rng, -1, 1), .throttle = true};
        drive(&rover, controls, TARMAC, rng_int(&rng, 20, 1200));
        assert_true(fabsf(rover_slip(&rover)) < 50 * DEGREE);
        assert_true(vec_length(rover.motion.velocity) * TICK_SECONDS < rover_hull().radius);
    }
}

RUN_TESTS(cmocka_unit_test(it_is_up_to_speed_in_two_seconds_and_stops_in_under_one),
          cmocka_unit_test(the_ground_off_the_road_halves_its_speed_unless_it_has_a_shield),
          cmocka_unit_test(a_gentle_turn_grips_and_a_hard_one_skids_and_pays_a_boost),
          cmocka_unit_test(a_skid_pays_nothing_if_it_is_short_or_leaves_the_road),
          cmocka_unit_test(oil_spins_it_exactly_once),
          cmocka_unit_test(no_steering_spins_it_out_or_outruns_the_physics))
