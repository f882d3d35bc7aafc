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

struct binding seating_name_contact(const struct controls *controls, const struct device *device,
                                    int contact)
{
    return (struct binding){device->model, text_format("%s", device->info.port),
                            has_twin(controls, device), contact};
}

// A board that has never had a twin takes its bindings to another port.
bool seating_is_on(const struct controls *controls, const struct binding *binding,
                   const struct device *device)
{
    return text_equal(binding->model.chars, device->model.chars) &&
           (text_equal(binding->port.chars, device->info.port) ||
            (!binding->had_twin && !has_twin(controls, device)));
}

static bool stays_put(const struct map *map, int contact)
{
    return map->keys_apart && !contact_is_joysticks(contact);
}

// Returns how many players can play on a map.
static int seats_needed(const struct map *map)
{
    int seats = 0;
    for (int contact = 0; contact < CONTACT_COUNT; contact++)
        if (action_button(map->actions[contact]) == BUTTON_A && !stays_put(map, contact))
            seats = MAX(seats, action_player(map->actions[contact]) + 1);
    return seats;
}

// Returns the first player that the operator has bound to the device, or -1.
static int bound_seat(const struct controls *controls, const struct device *device)
{
    for (enum action action = ACTION_PLAYERS; action < ACTION_COUNT; action++)
        if (seating_is_on(controls, &controls->choices.bindings[action], device))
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
                                  int contact)
{
    const struct map *map = &device->own_map;
    const enum action action =
        moved(map->actions[contact], stays_put(map, contact) ? 0 : device->seat);
    return action_chute(action) >= 0 && controls_coins_are_bound(controls) ? ACTION_REFUSED
                                                                           : action;
}

static void make_map(const struct controls *controls, struct device *device)
{
    const struct binding *bindings = controls->choices.bindings;
    bool rebound[ACTION_COUNT];
    for (enum action action = 0; action < ACTION_COUNT; action++)
        rebound[action] = seating_is_on(controls, &bindings[action], device);
    // A gamepad's touchpad or a keyboard's media keys are nobody's buttons.
    const bool idle = identity_is_extra(controls, device) && !guess_is_for_play(&device->info);
    for (int contact = 0; contact < CONTACT_COUNT; contact++) {
        const enum action action = unbound_action(controls, device, contact);
        const bool dropped = rebound[action] || (idle && action != ACTION_POWER);
        device->map.actions[contact] = dropped ? ACTION_NONE : action;
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (rebound[action])
            device->map.actions[bindings[action].contact] = action;
    device->bound = memchr(rebound, true, sizeof(rebound)) != NULL;
}

void seating_arrange(struct controls *controls)
{
    int seats[DEVICES_MAX];
    unsigned taken = 0;
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        const int needed = seats_needed(&device->own_map);
        seats[i] = device->own_map.by_port ? bound_seat(controls, device) : 0;
        if (device->own_map.by_port && seats[i] >= 0) {
            seats[i] -= seats[i] % MAX(needed, 1);
            taken |= ((1u << needed) - 1) << seats[i];
        }
    }
    for (int i = 0; i < controls->device_count; i++) {
        struct device *device = controls->devices[i];
        const int needed = seats[i] < 0 && !device->doubted ? seats_needed(&device->own_map) : 0;
        if (needed > 0) {
            seats[i] = MIN(__builtin_ctz(~taken), MAX_PLAYERS);
            taken |= ((1u << needed) - 1) << seats[i];
        }
        device->seat = MAX(seats[i], 0);
    }
    seating_refresh(controls);
}

static void count_buttons(struct controls *controls, bool doubted)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        const bool counts = doubted ? device->is_keyboard : !device->doubted || device->bound;
        for (int contact = 0; counts && contact < CONTACT_COUNT; contact++) {
            const enum action action = device->map.actions[contact];
            const bool unproven = stays_put(&device->own_map, contact) && !device->keys_used;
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
        make_map(controls, device);
        controls->has_touch |= device->info.touch && !*device->info.problem;
    }

    memset(controls->buttons, 0, sizeof(controls->buttons));
    count_buttons(controls, false);
    if (!controls->has_touch && !controls->buttons[0])
        count_buttons(controls, true);
}
