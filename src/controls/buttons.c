#include "controls/buttons.h"

// As a fraction of the way from an axis's centre to its end.
#define DEAD_ZONE 0.15f

static void press_action(struct buttons *buttons, enum action action)
{
    struct input_frame *input = buttons->input;
    if (action_player(action) >= 0) {
        struct pad *pad = &input->pads[action_player(action)];
        pad_set(pad, action_button(action), true);
        // Each button for one action gives a press, even while another holds it down.
        pad->pressed |= action_button(action) & BUTTONS_PUSH;
    }
    input->service |= action == ACTION_SERVICE || action == ACTION_DOOR;
    input->door_switch |= action == ACTION_DOOR;
    input->power |= action == ACTION_POWER;
    input->quit |= action == ACTION_QUIT;
    action_press_for_home(action, input);
}

static void open_code(struct buttons *buttons, struct device *device, int code)
{
    const enum action action = device->holding[code];
    device->closed[code] = false;
    device->holding[code] = ACTION_NONE;
    if (action && --buttons->holds[action] == 0 && action_player(action) >= 0)
        pad_set(&buttons->input->pads[action_player(action)], action_button(action), false);
}

static void close_code(struct buttons *buttons, struct device *device, int code)
{
    const enum action action = device->keymap.actions[code];
    device->closed[code] = true;
    if (buttons->capturing || !action)
        return;
    device->holding[code] = action;
    buttons->holds[action]++;
    press_action(buttons, action);
}

static void note_press(struct input_activity *activity, const struct device *device, int code)
{
    activity->presses++;
    activity->device = device->id;
    activity->code = code;
    activity->action = device->keymap.actions[code];
    activity->shared = device->default_keymap.actions[code] == ACTION_REFUSED;
    TEXT_COPY(activity->device_name.chars, device->info.name);
}

// A trigger that is let go closes the side of its axis that it rests on, without being `pressed`.
static void set_code(struct buttons *buttons, struct device *device, int code, bool closed,
                     bool pressed)
{
    if (closed == device->closed[code])
        return;
    buttons->activity->edges++;
    if (pressed && (device->is_keyboard || action_player(device->keymap.actions[code]) >= 0))
        device_list_confirm(buttons->devices, device, code);
    if (pressed)
        note_press(buttons->activity, device, code);
    if (closed)
        close_code(buttons, device, code);
    else
        open_code(buttons, device, code);
}

void buttons_key(struct buttons *buttons, struct device *device, const struct device_event *event)
{
    set_code(buttons, device, event->code, event->value, event->value);
}

void buttons_axis(struct buttons *buttons, struct device *device, const struct device_event *event)
{
    const struct axis_info *info = &device->info.axes[event->code];
    struct axis *axis = &device->axes[event->code];
    axis_move(axis, info, event->value, event->time);
    if (!axis->live)
        return;
    // A stick that was found in a corner is real if it reports the centre.
    if (event->code <= ABS_Y && !axis_is_centred(info, info->value) &&
        axis_is_centred(info, event->value) && !device_list_is_secondary(buttons->devices, device))
        device_list_confirm(buttons->devices, device, input_code_of_axis(event->code, true));
    for (int side = -1; side <= 1; side += 2)
        set_code(buttons, device, input_code_of_axis(event->code, side > 0), axis->side == side,
                 axis->side == side && axis->rest != side);
}

void buttons_release_all(struct buttons *buttons, struct device *device)
{
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        open_code(buttons, device, code);
}

static int8_t stick_position(const float *pushes, int player, enum button negative,
                             enum button positive)
{
    return (int8_t)lroundf(STICK_MAX * (pushes[action_of_button(player, positive)] -
                                        pushes[action_of_button(player, negative)]));
}

void buttons_update_sticks(struct buttons *buttons)
{
    float pushes[ACTION_COUNT] = {0};
    int held_by_axes[ACTION_COUNT] = {0};
    for (int i = 0; i < buttons->devices->count; i++) {
        const struct device *device = buttons->devices->items[i];
        for (int axis = 0; axis < ABS_CNT; axis++) {
            const float position = buttons->capturing ? 0 : device->axes[axis].position;
            const int code = input_code_of_axis(axis, position > 0);
            float *push = &pushes[device->keymap.actions[code]];
            *push = MAX(*push, (fabsf(position) - DEAD_ZONE) / (1 - DEAD_ZONE));
            held_by_axes[device->holding[code]]++;
        }
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (buttons->holds[action] > held_by_axes[action])
            pushes[action] = 1;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        buttons->input->pads[player].x = stick_position(pushes, player, BUTTON_LEFT, BUTTON_RIGHT);
        buttons->input->pads[player].y = stick_position(pushes, player, BUTTON_UP, BUTTON_DOWN);
    }
}
