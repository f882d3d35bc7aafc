// Turns touches on any digitiser into fingers on the upright picture.
#include "controls/affine.h"
#include "controls/state.h"

// A panel with two nodes reports a touch on both within this time.
#define DUPLICATE_TIME (60 * MILLISECOND)

static struct affine unturn(enum rotation rotation)
{
    return affine_of_orientation(wrap(-(int)rotation, 4));
}

struct affine touch_display_to_picture(const struct controls_options *options)
{
    const float edge = (float)options->overscan / 100, scale = 1 / (1 - 2 * edge);
    const struct affine crop = {scale, 0, -edge * scale, 0, scale, -edge * scale};
    return affine_then(crop, unturn(options->rotation));
}

static struct affine touchscreen_to_display(const struct controls *controls,
                                            const struct device *device)
{
    const struct calibration *calibration =
        saved_bindings_calibration(&controls->saved, device->product.chars);
    if (calibration)
        return calibration->to_display;

    const struct affine mounting = affine_of_orientation(controls->options.touch_mounting);
    struct affine matrix = device->info.matrix;
    if (!affine_is_usable(matrix))
        return mounting;
    // A udev matrix that turns touches just as the picture needs was written for that picture, and
    // they must not be turned twice.
    const enum rotation rotation = controls->options.rotation;
    if (affine_orientation(matrix) == affine_orientation(unturn(rotation)))
        matrix = affine_then(matrix, affine_of_orientation(rotation));
    return affine_then(matrix, mounting);
}

static vec2 locate(const struct controls *controls, const struct device *device, vec2 raw)
{
    const vec2 at = affine_apply(touch_display_to_picture(&controls->options),
                                 affine_apply(touchscreen_to_display(controls, device), raw));
    const float inside = nextafterf(1, 0);
    return vec(fminf(fmaxf(at.x, 0), inside), fminf(fmaxf(at.y, 0), inside));
}

static struct touch *find(struct controls *controls, const struct device *device, int slot)
{
    for (int i = 0; i < COUNT_OF(controls->touches); i++) {
        struct touch *touch = &controls->touches[i];
        if (touch->device == device && (!device || touch->slot == slot))
            return touch;
    }
    return NULL;
}

// Pairs a new touch with an earlier one, if that is the same finger on the panel's other node.
static bool pair_up(struct touch *earlier, const struct device *device, nanos time)
{
    const struct device *other = earlier->device;
    if (!other || other == device || earlier->duplicated ||
        time - earlier->began > DUPLICATE_TIME ||
        !text_equal(other->product.chars, device->product.chars) ||
        !text_equal(other->plug.chars, device->plug.chars))
        return false;
    earlier->duplicated = true;
    return true;
}

static bool is_duplicate(struct controls *controls, const struct device *device, nanos time)
{
    for (int i = 0; i < COUNT_OF(controls->touches); i++)
        if (pair_up(&controls->touches[i], device, time))
            return true;
    return pair_up(&controls->last_lifted, device, time);
}

// A finger lifted during this tick is not free until the next, or its tap would move.
static int free_finger(const struct input_frame *input)
{
    for (int i = 0; i < MAX_FINGERS; i++)
        if (!input->fingers[i].held && !input->fingers[i].released)
            return i;
    return -1;
}

static void lift(struct controls *controls, struct touch *touch)
{
    if (touch->finger >= 0) {
        struct finger *finger = &controls->input.fingers[touch->finger];
        finger_set(finger, finger->at, false);
        controls->last_lifted = *touch;
    }
    *touch = (struct touch){0};
}

void touch_event(struct controls *controls, const struct device *device,
                 const struct device_event *event)
{
    struct touch *touch = find(controls, device, event->code);
    if (!touch && event->value && (touch = find(controls, NULL, 0))) {
        const bool duplicate = is_duplicate(controls, device, event->time);
        *touch = (struct touch){device, event->code, duplicate ? -1 : free_finger(&controls->input),
                                event->time, duplicate};
    }
    if (!touch)
        return;
    if (touch->finger >= 0)
        finger_set(&controls->input.fingers[touch->finger], locate(controls, device, event->at),
                   true);
    if (event->value)
        return;
    if (touch->finger >= 0) {
        controls->activity.touches++;
        controls->activity.touch_device = device->id;
        controls->activity.touched = event->at;
    }
    lift(controls, touch);
}

void touch_let_go(struct controls *controls, const struct device *device)
{
    for (int i = 0; i < COUNT_OF(controls->touches); i++)
        if (controls->touches[i].device == device)
            lift(controls, &controls->touches[i]);
    controls->last_lifted = (struct touch){0};
}
