#include "games/sling/rules/aim.h"

// A held stick steps once, waits, creeps and then runs, like a key that repeats.
enum { STICK_WAIT_TICKS = 10, STICK_CREEP_TICKS = 22, STICK_CREEP_EVERY = 3 };

static const struct sling_aim FIRST_AIM = {35, 70};
static const float SPEED_AT_NO_POWER = 400, SPEED_AT_FULL_POWER = 1400;

// Degrees or per cent in a tick. None is above 1, so a sweep skips no value.
static const float SWEEP_RATE[DIFFICULTY_COUNT] = {0.55f, 0.75f, 1};

struct sling_aiming sling_aiming_make(enum control_style style, enum difficulty difficulty,
                                      enum trig trig)
{
    struct sling_aiming aiming = {
        .style = style, .difficulty = difficulty, .trig = trig, .aim = FIRST_AIM};
    sling_aiming_reload(&aiming);
    return aiming;
}

void sling_aiming_reload(struct sling_aiming *aiming)
{
    static const enum sling_aim_mode MODES[STYLE_COUNT] = {
        [STYLE_ONE_BUTTON] = AIM_ANGLE, [STYLE_STICK] = AIM_STICK, [STYLE_TOUCH] = AIM_NONE};
    aiming->mode = MODES[aiming->style];
    aiming->ticks = 0;
    aiming->anchored = false;
    if (aiming->mode == AIM_ANGLE)
        aiming->aim = (struct sling_aim){0, FIRST_AIM.power};
    aiming->aim.power = MAX(aiming->aim.power, SLING_POWER_MIN);
}

int sling_aiming_sweep(const struct sling_aiming *aiming, int ticks)
{
    const bool angle = aiming->mode == AIM_ANGLE;
    const int low = angle ? 0 : SLING_POWER_MIN;
    const int span = (angle ? SLING_SWEEP_ANGLE_MAX : SLING_POWER_MAX) - low;
    const int phase = (int)(ticks * SWEEP_RATE[aiming->difficulty]) % (2 * span);
    return low + MIN(phase, 2 * span - phase);
}

// A drag may begin anywhere, so the finger need not find the bird, nor hide it. One that ends near
// where it began is called off.
static bool follow_finger(struct sling_aiming *aiming, const struct player_input *input)
{
    const vec2 pointer = vec(input->x, input->y);
    if (!aiming->anchored) {
        aiming->anchor = pointer;
        aiming->anchored = true;
    }
    const vec2 pull = vec_sub(aiming->anchor, pointer);
    const int angle = (int)lrintf(-trig_angle(aiming->trig, pull) / DEGREE);
    struct sling_aim aim = {.angle = CLAMP(angle, SLING_ANGLE_MIN, SLING_ANGLE_MAX)};
    const vec2 direction = trig_polar(aiming->trig, -aim.angle * DEGREE, 1);
    const int power = (int)lrintf(vec_dot(pull, direction) * 100 / SLING_FULL_DRAG);
    aim.power = CLAMP(power, 0, SLING_POWER_MAX);
    aiming->aim = aim;
    aiming->mode = AIM_DRAG;
    if (input->pad.held & BUTTON_POINTER)
        return false;
    if (aim.power >= SLING_POWER_MIN)
        return true;
    aiming->aim = FIRST_AIM;
    sling_aiming_reload(aiming);
    return false;
}

static int stick_axis(const struct pad *pad, unsigned more, unsigned less)
{
    const unsigned pushed = pad->held | pad->pressed;
    return !!(pushed & more) - !!(pushed & less);
}

static void follow_stick(struct sling_aiming *aiming, const struct pad *pad)
{
    const unsigned directions = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT;
    aiming->ticks = pad->held & directions & ~pad->pressed ? aiming->ticks + 1 : 0;
    const int ticks = aiming->ticks;
    if (!(pad->pressed & directions) && ticks < STICK_CREEP_TICKS &&
        (ticks < STICK_WAIT_TICKS || ticks % STICK_CREEP_EVERY != 0))
        return;
    const int angle = aiming->aim.angle + stick_axis(pad, BUTTON_UP, BUTTON_DOWN);
    const int power = aiming->aim.power + stick_axis(pad, BUTTON_RIGHT, BUTTON_LEFT);
    aiming->aim.angle = CLAMP(angle, SLING_ANGLE_MIN, SLING_ANGLE_MAX);
    aiming->aim.power = CLAMP(power, SLING_POWER_MIN, SLING_POWER_MAX);
}

// A press takes the value that was on the screen, not the next one.
static bool follow_sweep(struct sling_aiming *aiming, bool pressed)
{
    if (pressed && aiming->mode == AIM_POWER)
        return true;
    aiming->ticks++;
    if (pressed) {
        aiming->mode = AIM_POWER;
        aiming->ticks = 0;
    }
    int *value = aiming->mode == AIM_ANGLE ? &aiming->aim.angle : &aiming->aim.power;
    *value = sling_aiming_sweep(aiming, aiming->ticks);
    return false;
}

bool sling_aiming_tick(struct sling_aiming *aiming, const struct player_input *input)
{
    const bool pressed = input->pad.pressed & BUTTONS_PUSH;
    if (input->pad.held & BUTTON_POINTER || aiming->mode == AIM_DRAG)
        return follow_finger(aiming, input);
    if (aiming->mode == AIM_STICK) {
        follow_stick(aiming, &input->pad);
        return pressed;
    }
    return aiming->mode != AIM_NONE && follow_sweep(aiming, pressed);
}

vec2 sling_aim_direction(struct sling_aim aim)
{
    return trig_polar(TRIG_PORTABLE, -aim.angle * DEGREE, 1);
}

float sling_aim_speed(struct sling_aim aim)
{
    return lerp(SPEED_AT_NO_POWER, SPEED_AT_FULL_POWER, aim.power / 100.0f);
}

vec2 sling_aim_velocity(struct sling_aim aim)
{
    return vec_scale(sling_aim_direction(aim), sling_aim_speed(aim));
}

vec2 sling_aim_path(struct sling_aim aim, float seconds)
{
    const vec2 flown = vec_scale(sling_aim_velocity(aim), seconds);
    return vec_add(SLING_POUCH, vec_add(flown, vec(0, SLING_GRAVITY * seconds * seconds / 2)));
}
