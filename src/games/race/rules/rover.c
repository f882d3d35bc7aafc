#include "games/race/rules/rover.h"

#include "base/hash.h"

static const float CORNER_RADIUS = 26; // round, so that a glancing blow slides off

// Rates, a second.
static const float WHEEL_TURN_RATE = 8, WHEEL_RETURN_RATE = 14;
static const float SPIN_RESPONSE = 16;
static const float TYRE_BITE = 11;
static const float SELF_ALIGNING = 3;
static const float OVERSPEED_DRAG = 2.6f;
static const float OIL_DRAG = 0.9f;

static const float FULL_STEERING_SPEED = 220, STANDING_STEERING = 0.4f;
static const float BRAKE_TURN_GAIN = 1.2f;
static const float SKID_SLIP = 0.25f, SKID_END_SLIP = 0.17f, SKID_SPEED = 330;
static const float SKID_SPEED_KEPT = 0.62f;
static const float COASTING = 330;
static const float REVERSE_SPEED = 260;
static const float BOOST_SPEED = 1.3f, BOOST_ACCELERATION = 2.4f;
static const float OIL_GRIP = 0.15f;

enum { SKID_BOOST_TICKS_MAX = TICKS_FROM_MS(1100) };

struct hull rover_hull(void)
{
    struct hull hull = hull_box(ROVER_LENGTH - 2 * CORNER_RADIUS, ROVER_WIDTH - 2 * CORNER_RADIUS);
    hull.radius = CORNER_RADIUS;
    return hull;
}

static float approach(float value, float target, float rate)
{
    const float step = rate * TICK_SECONDS;
    return value + CLAMP(target - value, -step, step);
}

// Returns the velocity as the rover feels it: x forwards and y to its right.
static vec2 own_velocity(const struct rover *rover)
{
    return trig_turn(rover->trig, rover->motion.velocity, -rover->motion.angle);
}

float rover_slip(const struct rover *rover)
{
    const vec2 velocity = own_velocity(rover);
    return velocity.x > FULL_STEERING_SPEED / 4 ? -trig_angle(rover->trig, velocity) : 0;
}

static void steer(struct rover *rover, struct rover_controls controls, float forwards)
{
    const bool returning = (controls.steer - rover->wheel) * rover->wheel < 0;
    rover->wheel =
        approach(rover->wheel, controls.steer, returning ? WHEEL_RETURN_RATE : WHEEL_TURN_RATE);

    // It turns a little even at a stop, so that a nose against a wall is never a trap.
    float gain = lerp(STANDING_STEERING, 1, fminf(fabsf(forwards) / FULL_STEERING_SPEED, 1));
    if (controls.brake)
        gain *= forwards < 0 ? -1 : BRAKE_TURN_GAIN;
    const float slip = rover_slip(rover);
    const float excess = slip - CLAMP(slip, -SKID_SLIP, SKID_SLIP);
    const float spin = rover->wheel * ROVER_TURN_RATE * gain - excess * SELF_ALIGNING;
    rover->motion.spin = lerp(rover->motion.spin, spin, SPIN_RESPONSE * TICK_SECONDS);
}

static vec2 apply_tyres(vec2 velocity, float grip)
{
    const float speed = vec_length(velocity);
    velocity.y = approach(velocity.y, 0, fminf(fabsf(velocity.y) * TYRE_BITE, ROVER_GRIP * grip));
    if (velocity.x < fabsf(velocity.y) / 2)
        return velocity;
    return vec_scale(vec_unit(velocity), lerp(vec_length(velocity), speed, SKID_SPEED_KEPT));
}

static vec2 apply_pedals(const struct rover *rover, struct rover_controls controls, vec2 velocity,
                         float ground_speed)
{
    const bool boosting = rover->boost_ticks > 0;
    const float top = rover->top_speed * ground_speed * (boosting ? BOOST_SPEED : 1);
    const float speed = vec_length(velocity);
    if (controls.brake) {
        const float rate = velocity.x > 0 ? ROVER_BRAKING : rover->acceleration;
        velocity.x = approach(velocity.x, -REVERSE_SPEED, rate);
    } else if (controls.throttle) {
        const float spent = velocity.x > 0 ? fminf(speed / top, 1) : 0;
        velocity.x += rover->acceleration * (boosting ? BOOST_ACCELERATION : 1) *
                      (1 - spent * spent) * TICK_SECONDS;
    } else {
        velocity.x = approach(velocity.x, 0, COASTING);
    }
    if (speed > top)
        velocity = vec_scale(velocity, lerp(1, top / speed, OVERSPEED_DRAG * TICK_SECONDS));
    return velocity;
}

static bool follow_skid(struct rover *rover, bool road)
{
    rover->skidding = vec_length(rover->motion.velocity) > SKID_SPEED &&
                      fabsf(rover_slip(rover)) > (rover->skidding ? SKID_END_SLIP : SKID_SLIP);
    const bool pays = road && !rover->skidding && rover->charge_ticks >= ROVER_CHARGE_TICKS;
    if (pays)
        rover->boost_ticks =
            MAX(rover->boost_ticks, MIN(rover->charge_ticks, SKID_BOOST_TICKS_MAX));
    rover->charge_ticks = road && rover->skidding ? rover->charge_ticks + 1 : 0;
    return pays;
}

// Oil turns it exactly once round, so that it comes out facing the way it went in.
static void spin_on_oil(struct rover *rover)
{
    const vec2 velocity = apply_tyres(own_velocity(rover), OIL_GRIP);
    rover->motion.velocity = vec_scale(trig_turn(rover->trig, velocity, rover->motion.angle),
                                       1 - OIL_DRAG * TICK_SECONDS);
    rover->motion.spin = --rover->spin_ticks ? TAU / ((ROVER_SPIN_TICKS - 1) * TICK_SECONDS) : 0;
    rover->skidding = true;
    rover->charge_ticks = 0;
}

bool rover_drive(struct rover *rover, struct rover_controls controls, struct terrain terrain)
{
    rover->boost_ticks -= rover->boost_ticks > 0;
    rover->shield_ticks -= rover->shield_ticks > 0;
    if (rover->spin_ticks > 0) {
        spin_on_oil(rover);
        return false;
    }
    vec2 velocity = own_velocity(rover);
    steer(rover, controls, velocity.x);
    velocity = apply_tyres(velocity, terrain.grip);
    velocity = apply_pedals(rover, controls, velocity, rover->shield_ticks ? 1 : terrain.speed);
    rover->motion.velocity = trig_turn(rover->trig, velocity, rover->motion.angle);
    return follow_skid(rover, terrain.road);
}

struct motion rover_blend(struct motion from, struct motion to, float t)
{
    to.at = vec_lerp(from.at, to.at, t);
    to.angle = from.angle + angle_wrap(to.angle - from.angle) * t;
    return to;
}

uint64_t rover_hash(uint64_t hash, const struct rover *rover)
{
    const int counts[] = {rover->skidding, rover->charge_ticks, rover->boost_ticks,
                          rover->shield_ticks, rover->spin_ticks};
    for (int i = 0; i < COUNT_OF(counts); i++)
        hash = hash_add(hash, counts[i]);
    return motion_hash(hash_float(hash, rover->wheel), rover->motion);
}
