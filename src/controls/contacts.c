// Turns keys and axes into the panel's buttons and sticks.
#include "controls/state.h"

// As fractions of the way from an axis's centre to its end.
#define DEAD_ZONE 0.15f
#define OPENS_BELOW 0.35f
#define CLOSES_ABOVE 0.5f

#define REFUSAL_SHOWN (10 * SECOND)

static void begin(struct controls *controls, const struct device *device, enum action action)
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
    if (action == ACTION_REFUSED && device->profile)
        controls->coin_notice = (struct notice){
            device->profile->note, MAX(controls->now, device->added_at) + REFUSAL_SHOWN};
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
    struct activity *activity = &controls->activity;
    activity->presses++;
    activity->device = device->id;
    activity->contact = contact;
    activity->action = action;
    TEXT_COPY(activity->device_name.chars, device->info.name);

    device->closed[contact] = true;
    if (controls->capturing || !action)
        return;
    device->holding[contact] = action;
    controls->holds[action]++;
    begin(controls, device, action);
}

static void believe(struct controls *controls, struct device *device)
{
    if (!device->doubted)
        return;
    device->doubted = false;
    if (device->own_map.by_port)
        seating_arrange(controls);
    else
        seating_refresh(controls);
}

static void set_contact(struct controls *controls, struct device *device, int contact, bool closed)
{
    controls->activity.edges++;
    if (closed == device->closed[contact])
        return;
    if (closed && action_player(device->map.actions[contact]) >= 0)
        believe(controls, device);
    if (closed)
        close_contact(controls, device, contact);
    else
        open_contact(controls, device, contact);
}

void contacts_key(struct controls *controls, struct device *device, const struct event *event)
{
    set_contact(controls, device, event->code, event->value);
}

// Returns from -1 to 1.
static float deflection(const struct axis_info *axis, int32_t value)
{
    const double half = ((double)axis->max - axis->min) / 2;
    return half > 0 ? (float)CLAMP((value - (axis->min + half)) / half, -1, 1) : 0;
}

bool contacts_axis_is_centred(const struct axis_info *axis)
{
    return fabsf(deflection(axis, axis->value)) < OPENS_BELOW;
}

static bool is_trigger(int code, const struct axis_info *axis)
{
    return (code == ABS_Z || code == ABS_RZ || code == ABS_GAS || code == ABS_BRAKE) &&
           axis->min == 0 && axis->value == 0;
}

void contacts_axis(struct controls *controls, struct device *device, const struct event *event)
{
    const struct axis_info *axis = &device->info.axes[event->code];
    chutes_hear(device, contact_of_axis(event->code, true), event->time);
    const float rest = deflection(axis, axis->value);
    float position = deflection(axis, event->value);
    device->live_axes[event->code] |=
        contacts_axis_is_centred(axis) || fabsf(position - rest) > CLOSES_ABOVE;
    if (!device->live_axes[event->code])
        return;
    // A real stick reads as in a corner only until its first report.
    if (event->code <= ABS_Y && device->own_map.by_port && fabsf(position) < OPENS_BELOW)
        believe(controls, device);
    // A trigger rests at one end, and going back there is no press.
    if (is_trigger(event->code, axis) && position < 0)
        position = 0;

    for (int positive = 0; positive < 2; positive++) {
        const int contact = contact_of_axis(event->code, positive);
        const float amount = positive ? position : -position;
        const bool closed = amount > (device->closed[contact] ? OPENS_BELOW : CLOSES_ABOVE);
        if (closed != device->closed[contact]) {
            chutes_edge(controls, device, contact, closed, event->time);
            set_contact(controls, device, contact, closed);
        }
    }
    device->positions[event->code] = position;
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
            const float position = controls->capturing ? 0 : device->positions[axis];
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
