#include "controls/calibrator.h"

enum { BOUNCE_TICKS = TICKS_FROM_MS(300) };

vec2 calibrator_target(int index)
{
    static const vec2 targets[CALIBRATOR_TARGETS] = {
        {0.12f, 0.12f}, {0.88f, 0.12f}, {0.88f, 0.88f}, {0.12f, 0.88f}, {0.5f, 0.5f}};
    return targets[index];
}

static void finish_round(struct calibrator *calibrator, struct controls *controls)
{
    vec2 targets[CALIBRATOR_TARGETS];
    for (int i = 0; i < CALIBRATOR_TARGETS; i++)
        targets[i] = calibrator_target(i);
    const bool fits = controls_calibrate(controls, controls_activity(controls)->touch_device,
                                         calibrator->touched, targets, CALIBRATOR_TARGETS);
    calibrator->state = fits ? CALIBRATOR_DONE : CALIBRATOR_ASKING_AGAIN;
    calibrator->target = 0;
}

void calibrator_tick(struct calibrator *calibrator, struct controls *controls,
                     const struct input_frame *input)
{
    calibrator->ticks++;
    if (calibrator->state >= CALIBRATOR_DONE)
        return;
    if (calibrator->ticks >= CALIBRATOR_WAIT_TICKS ||
        input_frame_any_pad(input).pressed & BUTTONS_PUSH) {
        *calibrator = (struct calibrator){.state = CALIBRATOR_GIVEN_UP};
        return;
    }

    // A resistive touchscreen bounces, and the finger that opened this page may still be down.
    calibrator->touching |= input_frame_new_finger(input) && calibrator->ticks > BOUNCE_TICKS;
    const struct input_activity *activity = controls_activity(controls);
    const bool lifted = activity->touches != calibrator->touches;
    calibrator->touches = activity->touches;
    if (!lifted || !calibrator->touching)
        return;
    calibrator->touched[calibrator->target++] = activity->touched;
    calibrator->touching = false;
    calibrator->ticks = 0;
    if (calibrator->target == CALIBRATOR_TARGETS)
        finish_round(calibrator, controls);
}
