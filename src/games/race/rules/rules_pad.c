// Turns a player's pad into the controls of their rover.
#include "games/race/rules/rules.h"

enum { TURNS = BUTTON_LEFT | BUTTON_RIGHT, PEDALS = BUTTON_A | BUTTON_B };

static const float STICK_LINEAR_SHARE = 0.45f; // the rest is squared, for fine control
static const float ONE_BUTTON_BRAKE_SPEED = 420;

// With the steering let go, a rover that is nearly straight lines itself up with the road, since
// buttons cannot make so fine a correction.
static const float ALIGN_WITHIN = 0.45f, ALIGN_GAIN = 0.9f, ALIGN_STEER_MAX = 0.16f;

// Of two opposed buttons that are both down, the later wins, so a palm on one blocks nothing.
static unsigned choose(struct racer *racer, struct pad pad, unsigned pair)
{
    if (pad.pressed & pair)
        racer->latest_buttons = (racer->latest_buttons & ~pair) | (pad.pressed & pair);
    const unsigned down = (pad.held | pad.pressed) & pair;
    return down == pair ? racer->latest_buttons & pair : down;
}

static float align(const struct race *race, const struct racer *racer)
{
    const struct waypoint *waypoint =
        line_waypoint(&race->track->line, racer->progress.place.distance + ROVER_LENGTH);
    const float error = angle_wrap(vec_angle(waypoint->along) - racer->rover.motion.angle);
    if (fabsf(error) > ALIGN_WITHIN || !racer->terrain.road || !racer->controls.throttle)
        return 0;
    return CLAMP(error * ALIGN_GAIN, -ALIGN_STEER_MAX, ALIGN_STEER_MAX);
}

static float steering(const struct race *race, struct racer *racer, struct pad pad)
{
    const unsigned turn = choose(racer, pad, TURNS);
    const float stick = (float)pad.x / STICK_MAX;
    if (pad.x != 0 && (pad.held & TURNS) != TURNS)
        return stick * lerp(fabsf(stick), 1, STICK_LINEAR_SHARE);
    if (turn == BUTTON_LEFT || turn == BUTTON_RIGHT)
        return turn == BUTTON_LEFT ? -1 : 1;
    return align(race, racer);
}

static struct rover_controls one_button(struct race *race, int player, bool held)
{
    struct racer *racer = &race->racers[player];
    struct rover_controls controls = autopilot_drive(&racer->autopilot, race, player);
    if (held && racer->autopilot.reversing_ticks > 0)
        return controls;
    // It steers no harder than the tyres allow, so too much speed carries it wide.
    const float speed = vec_length(racer->rover.motion.velocity);
    const float lock = ROVER_GRIP * racer->terrain.grip / (ROVER_TURN_RATE * fmaxf(speed, 1));
    controls.steer = held || speed > 1 ? CLAMP(controls.steer, -lock, lock) : 0;
    controls.throttle = held;
    controls.brake = !held && speed > ONE_BUTTON_BRAKE_SPEED;
    return controls;
}

struct rover_controls race_read_pad(struct race *race, int player, struct pad pad)
{
    struct racer *racer = &race->racers[player];
    const unsigned down = pad.held | pad.pressed;
    if (down) {
        race->idle_ticks = 0;
        racer->has_driven = true;
    }
    if (race->setup.styles[player] == STYLE_ONE_BUTTON)
        return one_button(race, player, down & BUTTONS_PUSH);

    // The stick also works the pedals, but only when no button does.
    const unsigned pedal = choose(racer, pad, PEDALS);
    return (struct rover_controls){
        .steer = steering(race, racer, pad),
        .throttle = pedal ? pedal & BUTTON_A : down & BUTTON_UP,
        .brake = pedal ? pedal == BUTTON_B : down & BUTTON_DOWN,
    };
}
