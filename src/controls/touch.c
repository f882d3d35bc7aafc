#include "controls/touch.h"

#include <string.h>

#include "controls/affine.h"

// How far from its target a touch may still lie after the fit, as a fraction of the picture.
#define CALIBRATION_ERROR_MAX 0.05f

// A touchscreen with two nodes reports a touch on both within this time.
#define DUPLICATE_TIME (60 * MILLISECOND)

static struct affine undo_rotation(enum rotation rotation)
{
    return affine_of_orientation(wrap(-(int)rotation, 4));
}

static struct affine display_to_picture(const struct controls_options *options)
{
    const float edge = (float)options->overscan / 100, scale = 1 / (1 - 2 * edge);
    const struct affine crop = {scale, 0, -edge * scale, 0, scale, -edge * scale};
    return affine_then(crop, undo_rotation(options->rotation));
}

static struct affine touchscreen_to_display(const struct touches *touches,
                                            const struct device *device)
{
    const struct calibration *calibration =
        saved_bindings_calibration(touches->saved, device->product.chars);
    if (calibration)
        return calibration->to_display;

    const struct affine mounting = affine_of_orientation(touches->options->touch_mounting);
    struct affine matrix = device->info.matrix;
    if (!affine_is_usable(matrix))
        return mounting;
    // A udev matrix that turns touches just as the picture needs was written for that picture, and
    // they must not be turned twice.
    const enum rotation rotation = touches->options->rotation;
    if (affine_orientation(matrix) == affine_orientation(undo_rotation(rotation)))
        matrix = affine_then(matrix, affine_of_orientation(rotation));
    return affine_then(matrix, mounting);
}

static vec2 locate(const struct touches *touches, const struct device *device, vec2 raw)
{
    const vec2 at = affine_apply(display_to_picture(touches->options),
                                 affine_apply(touchscreen_to_display(touches, device), raw));
    const float inside = nextafterf(1, 0);
    return vec(fminf(fmaxf(at.x, 0), inside), fminf(fmaxf(at.y, 0), inside));
}

static struct touch *find(struct touches *touches, const struct device *device, int slot)
{
    for (int i = 0; i < COUNT_OF(touches->items); i++) {
        struct touch *touch = &touches->items[i];
        if (touch->device == device && (!device || touch->slot == slot))
            return touch;
    }
    return NULL;
}

// Pairs a new touch with an earlier one, if that is the same finger on the touchscreen's other
// node.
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

static bool is_duplicate(struct touches *touches, const struct device *device, nanos time)
{
    for (int i = 0; i < COUNT_OF(touches->items); i++)
        if (pair_up(&touches->items[i], device, time))
            return true;
    return pair_up(&touches->last_lifted, device, time);
}

// A finger lifted in this tick stays in use until the next, so that its tap keeps its place.
static int free_finger(const struct input_frame *input)
{
    for (int i = 0; i < MAX_FINGERS; i++)
        if (!input->fingers[i].held && !input->fingers[i].released)
            return i;
    return -1;
}

static void lift(struct touches *touches, struct touch *touch)
{
    if (touch->finger >= 0) {
        struct finger *finger = &touches->input->fingers[touch->finger];
        finger_set(finger, finger->at, false);
        touches->last_lifted = *touch;
    }
    *touch = (struct touch){0};
}

void touches_event(struct touches *touches, const struct device *device,
                   const struct device_event *event)
{
    struct touch *touch = find(touches, device, event->code);
    if (!touch && event->value && (touch = find(touches, NULL, 0))) {
        const bool duplicate = is_duplicate(touches, device, event->time);
        *touch = (struct touch){device, event->code, duplicate ? -1 : free_finger(touches->input),
                                event->time, duplicate};
    }
    if (!touch)
        return;
    if (touch->finger >= 0)
        finger_set(&touches->input->fingers[touch->finger], locate(touches, device, event->at),
                   true);
    if (event->value)
        return;
    if (touch->finger >= 0) {
        touches->activity->touches++;
        touches->activity->touch_device = device->id;
        touches->activity->touched = event->at;
    }
    lift(touches, touch);
}

void touches_release_all(struct touches *touches, const struct device *device)
{
    for (int i = 0; i < COUNT_OF(touches->items); i++)
        if (touches->items[i].device == device)
            lift(touches, &touches->items[i]);
    touches->last_lifted = (struct touch){0};
}

bool touches_calibrate(struct touches *touches, const struct device *device, const vec2 *touched,
                       const vec2 *targets, int count)
{
    const struct affine to_picture = affine_fit(touched, targets, count);
    if (!affine_is_usable(to_picture))
        return false;
    for (int i = 0; i < count; i++)
        if (vec_distance(affine_apply(to_picture, touched[i]), targets[i]) > CALIBRATION_ERROR_MAX)
            return false;

    // Stored in the display's axes, it stays right when the picture is turned.
    const struct affine back = affine_inverse(display_to_picture(touches->options));
    // It replaces the product's calibration, or else the oldest.
    struct calibration *all = touches->saved->calibrations;
    const struct calibration *old =
        saved_bindings_calibration(touches->saved, device->product.chars);
    memmove(all + 1, all, (old ? old - all : CALIBRATIONS_MAX - 1) * sizeof *all);
    all[0] = (struct calibration){device->product, affine_then(to_picture, back)};
    touches->saved->changed = true;
    return true;
}
