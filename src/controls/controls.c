#include "controls/controls.h"

#include <stdlib.h>
#include <string.h>

#include "controls/state.h"

// Four times as many edges as are ever recalled.
enum { WAITING_MAX = 8192 };

struct controls *controls_create(const char *share, struct problems *problems)
{
    struct controls *controls = allocate(1, sizeof *controls);
    char *folder = allocate_text("%s/profiles", share);
    profiles_init(&controls->profiles, folder, problems);
    free(folder);
    controls->waiting = allocate(WAITING_MAX, sizeof(struct coin_edge));
    return controls;
}

void controls_destroy(struct controls *controls)
{
    if (!controls)
        return;
    for (int i = 0; i < controls->device_count; i++)
        free(controls->devices[i]);
    profiles_finish(&controls->profiles);
    free(controls->waiting);
    free(controls->saved_text);
    free(controls);
}

static void press(struct controls *controls, const struct device_event *event)
{
    struct device *device = controls_find(controls, event->device);
    if (device && event->type == EVENT_KEY && !event->recalled)
        buttons_key(controls, device, event);
}

static void count_coins(struct controls *controls, const struct coin_edge *edge)
{
    struct device *device = controls_find(controls, edge->event.device);
    if (device)
        chutes_take(controls, device, edge);
}

void controls_restore(struct controls *controls, enum store_state state, const char *saved,
                      const int64_t pulse_times[COIN_CHUTES])
{
    saved_bindings_read(&controls->saved, saved);
    seating_arrange(controls);
    const enum store_state before = controls->store_state;
    controls->store_state = state;
    for (int i = 0; before == STORE_LOADING && i < controls->waiting_count; i++)
        press(controls, &controls->waiting[i].event);
    if (state < STORE_OVERDUE || before >= STORE_OVERDUE)
        return;

    memcpy(controls->booked_pulse_times, pulse_times, sizeof(controls->booked_pulse_times));
    controls->dismissed_pulse_time = controls->saved.dismissed_pulse_time;
    for (int i = 0; i < controls->waiting_count; i++)
        count_coins(controls, &controls->waiting[i]);
    free(controls->waiting);
    controls->waiting = NULL;
}

const char *controls_saved(struct controls *controls)
{
    if (!controls->saved_changed)
        return NULL;
    controls->saved_changed = false;
    free(controls->saved_text);
    return controls->saved_text = saved_bindings_write(&controls->saved);
}

void controls_configure(struct controls *controls, struct controls_options options)
{
    controls->options = options;
}

struct device *controls_find(const struct controls *controls, int id)
{
    for (int i = 0; i < controls->device_count; i++)
        if (controls->devices[i]->id == id)
            return controls->devices[i];
    return NULL;
}

// A device chooses its own name, and tabs and line ends would break the saved text.
static void blank_control_characters(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = ' ';
}

static bool comes_before(const struct device *a, const struct device *b)
{
    const int order = strverscmp(a->info.port, b->info.port);
    return (order ? order : strverscmp(a->info.name, b->info.name)) < 0;
}

static bool port_is_taken(const struct controls *controls, const struct device *device)
{
    for (int i = 0; i < controls->device_count; i++)
        if (text_equal(controls->devices[i]->model.chars, device->model.chars) &&
            text_equal(controls->devices[i]->info.port, device->info.port))
            return true;
    return false;
}

// The kernel splits some two-player boards into nodes that differ only in the order they come in.
static void number_twin_node(const struct controls *controls, struct device *device)
{
    const struct text port = text_format("%s", device->info.port);
    for (int number = 2; number <= MAX_PLAYERS && port_is_taken(controls, device); number++)
        TEXT_COPY(device->info.port, text_format("%s.%d", port.chars, number).chars);
}

static void add_device(struct controls *controls, const struct device_event *event)
{
    if (controls->device_count == DEVICES_MAX)
        return;
    struct device *device = allocate(1, sizeof *device);
    device->id = event->device;
    device->info = *event->info;
    device->added_at = event->time;
    blank_control_characters(device->info.name);
    blank_control_characters(device->info.port);
    for (int axis = 0; axis < ABS_CNT; axis++)
        device->axes[axis] = axis_found(&device->info.axes[axis], event->time);
    identity_describe(device, &controls->profiles);
    number_twin_node(controls, device);

    int place = controls->device_count++;
    for (; place > 0 && comes_before(device, controls->devices[place - 1]); place--)
        controls->devices[place] = controls->devices[place - 1];
    controls->devices[place] = device;
    if (identity_update_unconfirmed(controls) || device->default_keymap.by_port)
        seating_arrange(controls);
    else
        seating_refresh(controls);
}

// The others keep their seats, so that a loose plug does not swap the players.
static void remove_device(struct controls *controls, struct device *device, nanos time)
{
    chutes_wait(controls, device, time + SECOND);
    buttons_release_all(controls, device);
    touch_let_go(controls, device);
    int kept = 0;
    for (int i = 0; i < controls->device_count; i++)
        if (controls->devices[i] != device)
            controls->devices[kept++] = controls->devices[i];
    controls->device_count = kept;
    free(device);
    seating_refresh(controls);
}

static void take_edge(struct controls *controls, struct device *device, struct coin_edge edge)
{
    // A restless axis must leave room for the keys.
    const int room = edge.event.type == EVENT_AXIS ? WAITING_MAX / 2 : WAITING_MAX;
    if (controls->store_state >= STORE_OVERDUE)
        chutes_take(controls, device, &edge);
    else if (controls->waiting_count < room)
        controls->waiting[controls->waiting_count++] = edge;
}

static void take_key(struct controls *controls, struct device *device,
                     const struct device_event *event)
{
    const bool typed = event->value && !event->recalled && typing_take(controls, device, event);
    if (controls->store_state > STORE_LOADING && !typed)
        press(controls, event);
    take_edge(controls, device, (struct coin_edge){*event, typed});
}

static void take_axis(struct controls *controls, struct device *device,
                      const struct device_event *event)
{
    if (!event->recalled)
        buttons_axis(controls, device, event);
    take_edge(controls, device, (struct coin_edge){.event = *event});
}

void controls_event(void *context, const struct device_event *event)
{
    struct controls *controls = context;
    struct device *device = controls_find(controls, event->device);
    if (event->type == EVENT_ADDED)
        add_device(controls, event);
    else if (!device)
        return;
    else if (event->type == EVENT_REMOVED)
        remove_device(controls, device, event->time);
    else if (event->type == EVENT_TOUCH)
        touch_event(controls, device, event);
    else if (event->type == EVENT_OVERFLOW)
        take_edge(controls, device, (struct coin_edge){.event = *event});
    else if (event->type == EVENT_KEY && (unsigned)event->code < KEY_CNT)
        take_key(controls, device, event);
    else if (event->type == EVENT_AXIS && (unsigned)event->code < ABS_CNT)
        take_axis(controls, device, event);
}

struct input_frame controls_tick(struct controls *controls, nanos now)
{
    controls->first_tick = controls->first_tick ? controls->first_tick : now;
    controls->now = now;
    for (int i = 0; i < controls->device_count; i++)
        chutes_wait(controls, controls->devices[i], now);
    buttons_update_sticks(controls);
    controls->input.power_held = controls->holds[ACTION_POWER] > 0;
    memcpy(controls->ticked_pulse_times, controls->latest_pulse_times,
           sizeof(controls->ticked_pulse_times));
    const struct input_frame input = controls->input;
    input_frame_clear_edges(&controls->input);
    return input;
}

int64_t controls_pulse_time(const struct controls *controls, int chute)
{
    return controls->ticked_pulse_times[chute];
}
