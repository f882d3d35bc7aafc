#include "games/race/rules/one_button.h"

#include "games/race/rules/rules.h"

enum { CHARGE_TICKS_MAX = TICKS_FROM_MS(800), SCRUB_DRAIN = 2 };

// A bend is where the road allows less than this speed. It is called early, and two that are close
// together count as one, so that a person has time to answer.
static const float BEND_SPEED = 880, BEND_CALLED_SECONDS = 0.2f, BEND_CLEAR_SECONDS = 0.5f;
static const float LOOK_STEP_SECONDS = 0.1f;
static const float SCRUBBING_PACE = 0.62f;
static const float GLIDE_SPEED_MIN = 200, BRAKE_SPEED = 420;

static bool is_bend_within(const struct race *race, int player, float seconds)
{
    for (int i = 0; i <= (int)lrintf(seconds / LOOK_STEP_SECONDS); i++)
        if (autopilot_safe_speed(race, player, (float)i * LOOK_STEP_SECONDS) < BEND_SPEED)
            return true;
    return false;
}

bool one_button_follow_bends(struct race *race, int player, bool held)
{
    struct racer *racer = &race->racers[player];
    struct one_button *driver = &racer->one_button;
    driver->in_bend =
        !race->setup.free_cornering && vec_length(racer->rover.motion.velocity) > GLIDE_SPEED_MIN &&
        is_bend_within(race, player, driver->in_bend ? BEND_CLEAR_SECONDS : BEND_CALLED_SECONDS);
    driver->scrubbing = driver->in_bend && held;
    if (driver->in_bend || !held) {
        const int gain = driver->scrubbing ? -SCRUB_DRAIN : driver->in_bend ? 1 : -1;
        driver->charge_ticks = CLAMP(driver->charge_ticks + gain, 0, CHARGE_TICKS_MAX);
        return false;
    }
    const bool charged = driver->charge_ticks >= ONE_BUTTON_CHARGED_TICKS;
    if (charged)
        racer->rover.boost_ticks = MAX(racer->rover.boost_ticks, driver->charge_ticks);
    driver->charge_ticks = 0;
    return charged;
}

struct rover_controls one_button_drive(struct race *race, int player, bool held)
{
    struct racer *racer = &race->racers[player];
    struct rover_controls controls = autopilot_drive(&racer->autopilot, race, player);
    if (held ? racer->autopilot.reversing_ticks > 0 : racer->one_button.in_bend)
        return controls;
    // It steers no harder than the tyres allow, so too much speed carries it wide.
    const float speed = vec_length(racer->rover.motion.velocity);
    const float lock = ROVER_GRIP * racer->terrain.grip / (ROVER_TURN_RATE * fmaxf(speed, 1));
    controls.steer = held || speed > 1 ? CLAMP(controls.steer, -lock, lock) : 0;
    controls.throttle = held;
    // A turbo that is waiting for its press is not braked away.
    controls.brake = !held && speed > BRAKE_SPEED && racer->one_button.charge_ticks == 0;
    return controls;
}

float one_button_pace(const struct one_button *driver)
{
    return driver->scrubbing ? SCRUBBING_PACE : 1;
}
