#include "controls/controls.h"

#include <stdlib.h>
#include <string.h>

#include "controls/buttons.h"
#include "controls/touch.h"

// Four times as many edges as are ever recalled.
enum { WAITING_MAX = 8192 };

struct controls {
    struct profiles profiles;
    struct controls_options options;
    struct saved_bindings saved;
    char *saved_text;
    struct device_list devices;
    struct buttons buttons;
    struct touches touches;
    struct chutes chutes;

    struct input_frame input;
    enum typing typing; // gathers until the next tick
    struct input_activity activity;
    nanos first_tick;
    int64_t ticked_pulse_times[COIN_CHUTES];

    enum store_state store_state;
    struct coin_edge *waiting; // edges that came before the store answered
    int waiting_count;
};

struct controls *controls_create(const char *share, struct problems *problems)
{
    struct controls *controls = allocate(1, sizeof *controls);
    char *folder = allocate_text("%s/profiles", share);
    profiles_init(&controls->profiles, folder, problems);
    free(folder);
    controls->devices.saved = &controls->saved;
    controls->buttons =
        (struct buttons){&controls->devices, &controls->input, .activity = &controls->activity};
    controls->touches = (struct touches){&controls->saved, &controls->input, &controls->activity,
                                         .options = &controls->options};
    controls->chutes = (struct chutes){&controls->devices, .input = &controls->input};
    controls->waiting = allocate(WAITING_MAX, sizeof(struct coin_edge));
    return controls;
}

void controls_destroy(struct controls *controls)
{
    if (!controls)
        return;
    for (int i = 0; i < controls->devices.count; i++)
        free(controls->devices.items[i]);
    profiles_finish(&controls->profiles);
    free(controls->waiting);
    free(controls->saved_text);
    free(controls);
}

static void press(struct controls *controls, const struct device_event *event)
{
    struct device *device = device_list_find(&controls->devices, event->device);
    if (device && event->type == EVENT_KEY && !event->recalled)
        buttons_key(&controls->buttons, device, event);
}

static void count_coins(struct controls *controls, const struct coin_edge *edge)
{
    struct device *device = device_list_find(&controls->devices, edge->event.device);
    if (device)
        chutes_take(&controls->chutes, device, edge);
}

void controls_restore(struct controls *controls, enum store_state state, const char *saved,
                      const int64_t pulse_times[COIN_CHUTES])
{
    saved_bindings_read(&controls->saved, saved);
    device_list_assign_seats(&controls->devices);
    const enum store_state before = controls->store_state;
    controls->store_state = state;
    for (int i = 0; before == STORE_LOADING && i < controls->waiting_count; i++)
        press(controls, &controls->waiting[i].event);
    if (state < STORE_OVERDUE || before >= STORE_OVERDUE)
        return;

    memcpy(controls->chutes.booked_pulse_times, pulse_times,
           sizeof(controls->chutes.booked_pulse_times));
    controls->chutes.dismissed_pulse_time = controls->saved.dismissed_pulse_time;
    for (int i = 0; i < controls->waiting_count; i++)
        count_coins(controls, &controls->waiting[i]);
    free(controls->waiting);
    controls->waiting = NULL;
}

const char *controls_saved(struct controls *controls)
{
    if (!controls->saved.changed)
        return NULL;
    controls->saved.changed = false;
    free(controls->saved_text);
    return controls->saved_text = saved_bindings_write(&controls->saved);
}

void controls_configure(struct controls *controls, struct controls_options options)
{
    controls->options = options;
}

static void remove_device(struct controls *controls, struct device *device, nanos time)
{
    chutes_wait(&controls->chutes, device, time + SECOND);
    buttons_release_all(&controls->buttons, device);
    touches_release_all(&controls->touches, device);
    device_list_remove(&controls->devices, device);
}

static void take_edge(struct controls *controls, struct device *device, struct coin_edge edge)
{
    // A jittering axis must leave room for the keys.
    const int room = edge.event.type == EVENT_AXIS ? WAITING_MAX / 2 : WAITING_MAX;
    if (controls->store_state >= STORE_OVERDUE)
        chutes_take(&controls->chutes, device, &edge);
    else if (controls->waiting_count < room)
        controls->waiting[controls->waiting_count++] = edge;
}

static void take_key(struct controls *controls, struct device *device,
                     const struct device_event *event)
{
    const bool typed =
        !event->recalled && typing_take(device, event, controls->typing, &controls->input);
    if (typed)
        device_list_confirm(&controls->devices, device, event->code);
    if (controls->store_state > STORE_LOADING && !typed)
        press(controls, event);
    take_edge(controls, device, (struct coin_edge){*event, typed});
}

static void take_axis(struct controls *controls, struct device *device,
                      const struct device_event *event)
{
    if (!event->recalled)
        buttons_axis(&controls->buttons, device, event);
    take_edge(controls, device, (struct coin_edge){.event = *event});
}

void controls_event(void *context, const struct device_event *event)
{
    struct controls *controls = context;
    struct device *device = device_list_find(&controls->devices, event->device);
    if (event->type == EVENT_ADDED)
        device_list_add(&controls->devices, event, &controls->profiles);
    else if (!device)
        return;
    else if (event->type == EVENT_REMOVED)
        remove_device(controls, device, event->time);
    else if (event->type == EVENT_TOUCH)
        touches_event(&controls->touches, device, event);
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
    controls->chutes.now = now;
    for (int i = 0; i < controls->devices.count; i++)
        chutes_wait(&controls->chutes, controls->devices.items[i], now);
    buttons_update_sticks(&controls->buttons);
    controls->input.power_held = controls->buttons.holds[ACTION_POWER] > 0;
    memcpy(controls->ticked_pulse_times, controls->chutes.latest_pulse_times,
           sizeof(controls->ticked_pulse_times));
    const struct input_frame input = controls->input;
    input_frame_clear_edges(&controls->input);
    return input;
}

const struct input_frame *controls_peek(struct controls *controls)
{
    buttons_update_sticks(&controls->buttons);
    return &controls->input;
}

int64_t controls_pulse_time(const struct controls *controls, int chute)
{
    return controls->ticked_pulse_times[chute];
}

static struct text input_fault(const struct controls *controls, unsigned styles)
{
    for (int i = 0; i < controls->devices.count; i++) {
        const struct device_info *info = &controls->devices.items[i]->info;
        if (*info->problem)
            return text_format("%s: %s", info->name, info->problem);
    }
    // Early in a slow boot, udev has not yet found the devices.
    const bool none = !styles && controls->chutes.now - controls->first_tick > 30 * SECOND;
    return text_format("%s", none ? "No buttons or touch screen: plug one in" : "");
}

void controls_report(const struct controls *controls, struct machine_status *status)
{
    status->pads = 0;
    for (int player = 0; player < MAX_PLAYERS; player++)
        if (controls->devices.buttons[player] & BUTTONS_PUSH)
            status->pads = player + 1;
    status->styles = controls->devices.has_touch << STYLE_TOUCH;
    const unsigned ways = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT;
    const bool stick = controls->options.play_as == PLAY_AS_AUTO
                           ? (controls->devices.buttons[0] & ways) == ways
                           : controls->options.play_as == PLAY_AS_STICK;
    if (status->pads > 0)
        status->styles |= 1u << (stick ? STYLE_STICK : STYLE_ONE_BUTTON);
    status->faults[PART_INPUT] = input_fault(controls, status->styles);
    status->faults[PART_COINS] = chutes_fault(&controls->chutes);
}

bool controls_has_keyboard(const struct controls *controls)
{
    for (int i = 0; i < controls->devices.count; i++) {
        const struct device *device = controls->devices.items[i];
        const bool may_be_encoder = device->unconfirmed || device->bound || device->has_played;
        if (device->is_keyboard && (device->has_typed || !may_be_encoder))
            return true;
    }
    return false;
}

struct notch_input controls_notch(const struct controls *controls)
{
    const struct binding *bound = &controls->saved.bindings[ACTION_NOTCH];
    for (int i = 0; i < controls->devices.count; i++) {
        const struct device *device = controls->devices.items[i];
        const uint8_t *action = memchr(device->keymap.actions, ACTION_NOTCH, KEY_CNT);
        if (action &&
            (!*bound->model.chars || device_list_has_binding(&controls->devices, bound, device)))
            return (struct notch_input){device->id, (int)(action - device->keymap.actions),
                                        .epoch = device->info.epoch};
    }
    return (struct notch_input){0};
}

int controls_device_count(const struct controls *controls)
{
    return controls->devices.count;
}

struct device_summary controls_device(const struct controls *controls, int index)
{
    return device_list_describe(&controls->devices, controls->devices.items[index]);
}

const struct input_activity *controls_activity(const struct controls *controls)
{
    return &controls->activity;
}

void controls_capture(struct controls *controls, bool capturing)
{
    controls->buttons.capturing = capturing;
}

void controls_test_coins(struct controls *controls, bool testing)
{
    controls->chutes.testing = testing;
}

void controls_expect_typing(struct controls *controls, enum typing typing)
{
    const bool expected = typing != TYPING_NONE;
    controls->typing = typing;
    for (int i = 0; expected != controls->chutes.typing && i < controls->devices.count; i++) {
        struct device *device = controls->devices.items[i];
        if (expected)
            typing_begin(device);
        else
            chutes_end_typing(&controls->chutes, device, typing_end(&controls->devices, device));
    }
    controls->chutes.typing = expected;
}

void controls_bind(struct controls *controls, enum action action, int device, int code)
{
    struct device *source = device_list_find(&controls->devices, device);
    if (!source)
        return;
    const struct binding binding = device_list_binding(&controls->devices, source, code);
    for (int i = 0; i < ACTION_COUNT; i++) {
        struct binding *old = &controls->saved.bindings[i];
        if (old->code == code && text_equal(old->model.chars, binding.model.chars) &&
            (!binding.had_twin || text_equal(old->port.chars, binding.port.chars)))
            *old = (struct binding){0};
    }
    controls->saved.bindings[action] = binding;
    controls->saved.changed = true;
    device_list_assign_seats(&controls->devices);
    if (action_chute(action) >= 0)
        chutes_learn_rest(&controls->chutes, source, code);
}

void controls_refuse_unbound_coins(struct controls *controls)
{
    controls->saved.only_bound_coins = true;
    controls->saved.changed = true;
    controls->chutes.fault_until = 0;
    device_list_update_keymaps(&controls->devices);
}

bool controls_coins_are_bound(const struct controls *controls)
{
    return saved_bindings_have_coins(&controls->saved);
}

struct text controls_binding(const struct controls *controls, enum action action)
{
    const struct binding *binding = &controls->saved.bindings[action];
    return *binding->model.chars ? input_code_name(binding->code) : (struct text){0};
}

bool controls_calibrate(struct controls *controls, int device, const vec2 *touched,
                        const vec2 *targets, int count)
{
    const struct device *source = device_list_find(&controls->devices, device);
    return source && touches_calibrate(&controls->touches, source, touched, targets, count);
}

void controls_forget_bindings(struct controls *controls)
{
    memset(controls->saved.bindings, 0, sizeof(controls->saved.bindings));
    controls->saved.only_bound_coins = false;
    controls->saved.changed = true;
    device_list_assign_seats(&controls->devices);
}

void controls_forget_calibration(struct controls *controls)
{
    memset(controls->saved.calibrations, 0, sizeof(controls->saved.calibrations));
    controls->saved.changed = true;
}
