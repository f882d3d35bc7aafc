// Decides what each contact of each device does, and which player each board belongs to.
#include <string.h>

#include "controls/guess.h"
#include "controls/state.h"

static const struct device *find_model(const struct controls *controls, const struct text *model,
                                       const struct device *except)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        if (device != except && text_equal(device->model.chars, model->chars))
            return device;
    }
    return NULL;
}

static bool has_twin(const struct controls *controls, const struct device *device)
{
    return find_model(controls, &device->model, device) != NULL;
}

struct binding seating_name_input_code(const struct controls *controls, const struct device *device,
                                       int code)
{
    return (struct binding){device->model, text_format("%s", device->info.port),
                            has_twin(controls, device), code};
}

// A board that has never had a twin takes its bindings to another port.
bool seating_is_on(const struct controls *controls, const struct binding *binding,
                   const struct device *device)
{
    return text_equal(binding->model.chars, device->model.chars) &&
           (text_equal(binding->port.chars, device->info.port) ||
            (!binding->had_twin && !has_twin(controls, device)));
}

static bool stays_put(const struct keymap *map, int code)
{
    return map->keys_keep_players && !input_code_is_joystick(code);
}

// Returns how many players can play on a map.
static int seats_needed(const struct keymap *map)
{
    int seats = 0;
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (action_button(map->actions[code]) == BUTTON_A && !stays_put(map, code))
            seats = MAX(seats, action_player(map->actions[code]) + 1);
    return seats;
}

// Returns the first player that the operator has bound to the device, or -1.
static int bound_seat(const struct controls *controls, const struct device *device)
{
    for (enum action action = ACTION_PLAYERS; action < ACTION_COUNT; action++)
        if (seating_is_on(controls, &controls->saved.bindings[action], device))
            return action_player(action);
    return -1;
}

static enum action moved(enum action action, int seat)
{
    if (action_player(action) >= 0)
        return action_of_button((action_player(action) + seat) % MAX_PLAYERS,
                                action_button(action));
    return action == ACTION_COIN1 && seat > 0 ? ACTION_COIN2 : action;
}

static enum action unbound_action(const struct controls *controls, const struct device *device,
                                  int code)
{
    const struct keymap *map = &device->default_keymap;
    const enum action action = moved(map->actions[code], stays_put(map, code) ? 0 : device->seat);
    return action_chute(action) >= 0 && controls_coins_are_bound(controls) ? ACTION_REFUSED
                                                                           : action;
}

static void make_keymap(const struct controls *controls, struct device *device)
{
    const struct binding *bindings = controls->saved.bindings;
    bool rebound[ACTION_COUNT];
    for (enum action action = 0; action < ACTION_COUNT; action++)
        rebound[action] = seating_is_on(controls, &bindings[action], device);
    // A gamepad's touchpad or a keyboard's media keys are nobody's buttons.
    const bool idle = identity_is_extra(controls, device) && !guess_is_for_play(&device->info);
    for (int code = 0; code < INPUT_CODE_COUNT; code++) {
        const enum action action = unbound_action(controls, device, code);
        const bool dropped = rebound[action] || (idle && action != ACTION_POWER);
        device->map.actions[code] = dropped ? ACTION_NONE : action;
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (rebound[action])
            device->map.actions[bindings[action].code] = action;
    device->bound = memchr(rebound, true, sizeof(rebound)) != NULL;
}

void seating_arrange(struct controls *controls)
{
    int seats[DEVICES_MAX];
    unsigned taken = 0;
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        const int needed = seats_needed(&device->default_keymap);
        seats[i] = device->default_keymap.by_port ? bound_seat(controls, device) : 0;
        if (device->default_keymap.by_port && seats[i] >= 0) {
            seats[i] -= seats[i] % MAX(needed, 1);
            taken |= ((1u << needed) - 1) << seats[i];
        }
    }
    for (int i = 0; i < controls->device_count; i++) {
        struct device *device = controls->devices[i];
        const int needed =
            seats[i] < 0 && !device->unconfirmed ? seats_needed(&device->default_keymap) : 0;
        if (needed > 0) {
            seats[i] = MIN(__builtin_ctz(~taken), MAX_PLAYERS);
            taken |= ((1u << needed) - 1) << seats[i];
        }
        device->seat = MAX(seats[i], 0);
    }
    seating_refresh(controls);
}

static void count_buttons(struct controls *controls, bool unconfirmed)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        const bool counts =
            unconfirmed ? device->is_keyboard : !device->unconfirmed || device->bound;
        for (int code = 0; counts && code < INPUT_CODE_COUNT; code++) {
            const enum action action = device->map.actions[code];
            const bool unproven = stays_put(&device->default_keymap, code) && !device->keys_used;
            if (action_player(action) >= 0 && !unproven)
                controls->buttons[action_player(action)] |= action_button(action);
        }
    }
}

void seating_refresh(struct controls *controls)
{
    controls->has_touch = false;
    for (int i = 0; i < controls->device_count; i++) {
        struct device *device = controls->devices[i];
        make_keymap(controls, device);
        controls->has_touch |= device->info.touch && !*device->info.problem;
    }

    memset(controls->buttons, 0, sizeof(controls->buttons));
    count_buttons(controls, false);
    if (!controls->has_touch && !controls->buttons[0])
        count_buttons(controls, true);
}
