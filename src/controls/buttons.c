// Turns keys and axes into the panel's buttons and sticks.
#include "controls/state.h"

// As a fraction of the way from an axis's centre to its end.
#define DEAD_ZONE 0.15f

static void begin(struct controls *controls, enum action action)
{
    struct input_frame *input = &controls->input;
    if (action_player(action) >= 0) {
        struct pad *pad = &input->pads[action_player(action)];
        pad_set(pad, action_button(action), true);
        // A second button for the same action presses again, as two fingers drumming expect.
        pad->pressed |= action_button(action) & BUTTONS_PUSH;
    }
    input->service |= action == ACTION_SERVICE || action == ACTION_DOOR;
    input->door_switch |= action == ACTION_DOOR;
    input->power |= action == ACTION_POWER;
    input->quit |= action == ACTION_QUIT;
}

static void open_input_code(struct controls *controls, struct device *device, int code)
{
    const enum action action = device->holding[code];
    device->closed[code] = false;
    device->holding[code] = ACTION_NONE;
    if (action && --controls->holds[action] == 0 && action_player(action) >= 0)
        pad_set(&controls->input.pads[action_player(action)], action_button(action), false);
}

static void close_input_code(struct controls *controls, struct device *device, int code)
{
    const enum action action = device->map.actions[code];
    device->closed[code] = true;
    if (controls->capturing || !action)
        return;
    device->holding[code] = action;
    controls->holds[action]++;
    begin(controls, action);
}

static void note_press(struct input_activity *activity, const struct device *device, int code)
{
    activity->presses++;
    activity->device = device->id;
    activity->code = code;
    activity->action = device->map.actions[code];
    activity->shared = device->default_keymap.actions[code] == ACTION_REFUSED;
    TEXT_COPY(activity->device_name.chars, device->info.name);
}

void buttons_confirm_device(struct controls *controls, struct device *device, int code)
{
    const bool key = !input_code_is_joystick(code);
    if (device->used && (device->keys_used || !key))
        return;
    device->used = true;
    device->keys_used |= key;
    if (identity_update_unconfirmed(controls))
        seating_arrange(controls);
    else
        seating_refresh(controls);
}

// A contact that closes as its axis goes back to rest has not been `pressed`.
static void set_input_code(struct controls *controls, struct device *device, int code, bool closed,
                           bool pressed)
{
    if (closed == device->closed[code])
        return;
    controls->activity.edges++;
    if (pressed && (device->is_keyboard || action_player(device->map.actions[code]) >= 0))
        buttons_confirm_device(controls, device, code);
    if (pressed)
        note_press(&controls->activity, device, code);
    if (closed)
        close_input_code(controls, device, code);
    else
        open_input_code(controls, device, code);
}

void buttons_key(struct controls *controls, struct device *device, const struct device_event *event)
{
    set_input_code(controls, device, event->code, event->value, event->value);
}

void buttons_axis(struct controls *controls, struct device *device,
                  const struct device_event *event)
{
    const struct axis_info *info = &device->info.axes[event->code];
    struct axis *axis = &device->axes[event->code];
    axis_move(axis, info, event->value, event->time);
    if (!axis->live)
        return;
    // A real stick reads as in a corner only until its first report.
    if (event->code <= ABS_Y && !axis_is_centred(info, info->value) &&
        axis_is_centred(info, event->value) && !identity_is_extra(controls, device))
        buttons_confirm_device(controls, device, input_code_of_axis(event->code, true));
    for (int side = -1; side <= 1; side += 2)
        set_input_code(controls, device, input_code_of_axis(event->code, side > 0),
                       axis->side == side, axis->side == side && axis->rest != side);
}

void buttons_release_all(struct controls *controls, struct device *device)
{
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        open_input_code(controls, device, code);
}

static int8_t stick_position(const float *pushes, int player, enum button negative,
                             enum button positive)
{
    return (int8_t)lroundf(STICK_MAX * (pushes[action_of_button(player, positive)] -
                                        pushes[action_of_button(player, negative)]));
}

void buttons_update_sticks(struct controls *controls)
{
    float pushes[ACTION_COUNT] = {0};
    int held_by_axes[ACTION_COUNT] = {0};
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        for (int axis = 0; axis < ABS_CNT; axis++) {
            const float position = controls->capturing ? 0 : device->axes[axis].position;
            const int code = input_code_of_axis(axis, position > 0);
            float *push = &pushes[device->map.actions[code]];
            *push = MAX(*push, (fabsf(position) - DEAD_ZONE) / (1 - DEAD_ZONE));
            held_by_axes[device->holding[code]]++;
        }
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (controls->holds[action] > held_by_axes[action])
            pushes[action] = 1;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        controls->input.pads[player].x = stick_position(pushes, player, BUTTON_LEFT, BUTTON_RIGHT);
        controls->input.pads[player].y = stick_position(pushes, player, BUTTON_UP, BUTTON_DOWN);
    }
}
