// Turns keys and axes into the panel's buttons and sticks.
#include "controls/state.h"

// As a fraction of the way from an axis's centre to its end.
#define DEAD_ZONE 0.15f

static void begin(struct controls *controls, enum action action)
{
    struct panel *panel = &controls->panel;
    if (action_player(action) >= 0) {
        struct pad *pad = &panel->pads[action_player(action)];
        pad_set(pad, action_button(action), true);
        // A second button for the same action presses again, as two fingers drumming expect.
        pad->pressed |= action_button(action) & BUTTONS_PUSH;
    }
    panel->service |= action == ACTION_SERVICE || action == ACTION_DOOR;
    panel->door_switch |= action == ACTION_DOOR;
    panel->power |= action == ACTION_POWER;
    panel->quit |= action == ACTION_QUIT;
}

static void open_contact(struct controls *controls, struct device *device, int contact)
{
    const enum action action = device->holding[contact];
    device->closed[contact] = false;
    device->holding[contact] = ACTION_NONE;
    if (action && --controls->holds[action] == 0 && action_player(action) >= 0)
        pad_set(&controls->panel.pads[action_player(action)], action_button(action), false);
}

static void close_contact(struct controls *controls, struct device *device, int contact)
{
    const enum action action = device->map.actions[contact];
    device->closed[contact] = true;
    if (controls->capturing || !action)
        return;
    device->holding[contact] = action;
    controls->holds[action]++;
    begin(controls, action);
}

static void note_press(struct activity *activity, const struct device *device, int contact)
{
    activity->presses++;
    activity->device = device->id;
    activity->contact = contact;
    activity->action = device->map.actions[contact];
    activity->shared = device->own_map.actions[contact] == ACTION_REFUSED;
    TEXT_COPY(activity->device_name.chars, device->info.name);
}

void contacts_believe(struct controls *controls, struct device *device, int contact)
{
    const bool key = !contact_is_joysticks(contact);
    if (device->used && (device->keys_used || !key))
        return;
    device->used = true;
    device->keys_used |= key;
    if (identity_doubt(controls))
        seating_arrange(controls);
    else
        seating_refresh(controls);
}

// A contact that closes as its axis goes back to rest has not been `pressed`.
static void set_contact(struct controls *controls, struct device *device, int contact, bool closed,
                        bool pressed)
{
    if (closed == device->closed[contact])
        return;
    controls->activity.edges++;
    if (pressed && (device->is_keyboard || action_player(device->map.actions[contact]) >= 0))
        contacts_believe(controls, device, contact);
    if (pressed)
        note_press(&controls->activity, device, contact);
    if (closed)
        close_contact(controls, device, contact);
    else
        open_contact(controls, device, contact);
}

void contacts_key(struct controls *controls, struct device *device, const struct event *event)
{
    set_contact(controls, device, event->code, event->value, event->value);
}

void contacts_axis(struct controls *controls, struct device *device, const struct event *event)
{
    const struct axis_info *info = &device->info.axes[event->code];
    struct axis *axis = &device->axes[event->code];
    axis_move(axis, info, event->value, event->time);
    if (!axis->live)
        return;
    // A real stick reads as in a corner only until its first report.
    if (event->code <= ABS_Y && !axis_is_centred(info, info->value) &&
        axis_is_centred(info, event->value) && !identity_is_extra(controls, device))
        contacts_believe(controls, device, contact_of_axis(event->code, true));
    for (int side = -1; side <= 1; side += 2)
        set_contact(controls, device, contact_of_axis(event->code, side > 0), axis->side == side,
                    axis->side == side && axis->rest != side);
}

void contacts_let_go(struct controls *controls, struct device *device)
{
    for (int contact = 0; contact < CONTACT_COUNT; contact++)
        open_contact(controls, device, contact);
}

static int8_t lean(const float *pushes, int player, enum button negative, enum button positive)
{
    return (int8_t)lroundf(STICK_MAX * (pushes[action_of_button(player, positive)] -
                                        pushes[action_of_button(player, negative)]));
}

void contacts_lean_sticks(struct controls *controls)
{
    float pushes[ACTION_COUNT] = {0};
    int held_by_axes[ACTION_COUNT] = {0};
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        for (int axis = 0; axis < ABS_CNT; axis++) {
            const float position = controls->capturing ? 0 : device->axes[axis].position;
            const int contact = contact_of_axis(axis, position > 0);
            float *push = &pushes[device->map.actions[contact]];
            *push = MAX(*push, (fabsf(position) - DEAD_ZONE) / (1 - DEAD_ZONE));
            held_by_axes[device->holding[contact]]++;
        }
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (controls->holds[action] > held_by_axes[action])
            pushes[action] = 1;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        controls->panel.pads[player].x = lean(pushes, player, BUTTON_LEFT, BUTTON_RIGHT);
        controls->panel.pads[player].y = lean(pushes, player, BUTTON_UP, BUTTON_DOWN);
    }
}
