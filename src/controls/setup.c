#include "controls/setup.h"

#include <string.h>

#include "controls/affine.h"
#include "controls/state.h"

// How far from its target a touch may still lie after the fit, as a fraction of the picture.
#define CALIBRATION_ERROR_MAX 0.05f

const struct input_activity *controls_activity(const struct controls *controls)
{
    return &controls->activity;
}

void controls_capture(struct controls *controls, bool capturing)
{
    controls->capturing = capturing;
}

void controls_test_coins(struct controls *controls, bool testing)
{
    controls->testing_coins = testing;
}

void controls_bind(struct controls *controls, enum action action, int device, int code)
{
    struct device *source = controls_find(controls, device);
    if (!source)
        return;
    const struct binding binding = seating_name_input_code(controls, source, code);
    for (int i = 0; i < ACTION_COUNT; i++) {
        struct binding *old = &controls->saved.bindings[i];
        if (old->code == code && text_equal(old->model.chars, binding.model.chars) &&
            (!binding.had_twin || text_equal(old->port.chars, binding.port.chars)))
            *old = (struct binding){0};
    }
    controls->saved.bindings[action] = binding;
    controls->saved_changed = true;
    seating_arrange(controls);
    if (action_chute(action) >= 0)
        chutes_learn_rest(controls, source, code);
}

void controls_refuse_unbound_coins(struct controls *controls)
{
    controls->saved.only_bound_coins = true;
    controls->saved_changed = true;
    controls->coin_fault = (struct timed_fault){0};
    seating_refresh(controls);
}

bool controls_coins_are_bound(const struct controls *controls)
{
    for (int i = 0; controls->saved.only_bound_coins && i < COIN_INPUTS; i++)
        if (*controls->saved.bindings[ACTION_COIN1 + i].model.chars)
            return true;
    return false;
}

struct text controls_binding(const struct controls *controls, enum action action)
{
    const struct binding *binding = &controls->saved.bindings[action];
    return *binding->model.chars ? input_code_name(binding->code) : (struct text){0};
}

bool controls_calibrate(struct controls *controls, int device, const vec2 *touched,
                        const vec2 *targets, int count)
{
    const struct device *source = controls_find(controls, device);
    const struct affine to_picture = affine_fit(touched, targets, count);
    if (!source || !affine_is_usable(to_picture))
        return false;
    for (int i = 0; i < count; i++)
        if (vec_distance(affine_apply(to_picture, touched[i]), targets[i]) > CALIBRATION_ERROR_MAX)
            return false;

    // Kept against the panel, it stays true when the picture is turned.
    const struct affine back = affine_inverse(touch_display_to_picture(&controls->options));
    saved_bindings_calibrate(&controls->saved,
                             &(struct calibration){source->product, affine_then(to_picture, back)});
    controls->saved_changed = true;
    return true;
}

void controls_forget_bindings(struct controls *controls)
{
    memset(controls->saved.bindings, 0, sizeof(controls->saved.bindings));
    controls->saved.only_bound_coins = false;
    controls->saved_changed = true;
    seating_arrange(controls);
}

void controls_forget_calibration(struct controls *controls)
{
    memset(controls->saved.calibrations, 0, sizeof(controls->saved.calibrations));
    controls->saved_changed = true;
}
