#include "controls/device_list.h"

#include <linux/input.h>
#include <stdlib.h>
#include <string.h>

#include "controls/affine.h"

struct device *device_list_find(const struct device_list *list, int id)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i]->id == id)
            return list->items[i];
    return NULL;
}

// All GPIO pins have the same port and ids, and nothing to do with each other.
static bool are_siblings(const struct device *a, const struct device *b)
{
    return a != b && a->info.bus != BUS_HOST && *a->plug.chars &&
           text_equal(a->plug.chars, b->plug.chars) &&
           text_equal(a->product.chars, b->product.chars);
}

bool device_list_is_secondary(const struct device_list *list, const struct device *device)
{
    for (int i = 0; !device->profile && i < list->count; i++)
        if (list->items[i]->profile && are_siblings(device, list->items[i]))
            return true;
    return false;
}

// A wireless mouse's receiver has a keyboard node whether or not a keyboard came with it.
static bool comes_with_mouse(const struct device_list *list, const struct device *device)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i]->info.keys[BTN_LEFT] && are_siblings(device, list->items[i]))
            return true;
    return false;
}

// Says whether another device is of the same model and, unless `port` is NULL, on that port.
static bool has_twin(const struct device_list *list, const struct device *device, const char *port)
{
    for (int i = 0; i < list->count; i++) {
        const struct device *other = list->items[i];
        if (other != device && text_equal(other->model.chars, device->model.chars) &&
            (!port || text_equal(other->info.port, port)))
            return true;
    }
    return false;
}

struct binding device_list_binding(const struct device_list *list, const struct device *device,
                                   int code)
{
    return (struct binding){device->model, text_format("%s", device->info.port),
                            has_twin(list, device, NULL), code};
}

// A board that has never had a twin takes its bindings to another port.
bool device_list_has_binding(const struct device_list *list, const struct binding *binding,
                             const struct device *device)
{
    return text_equal(binding->model.chars, device->model.chars) &&
           (text_equal(binding->port.chars, device->info.port) ||
            (!binding->had_twin && !has_twin(list, device, NULL)));
}

static bool keeps_player(const struct keymap *map, int code)
{
    return map->keys_keep_players && !input_code_is_joystick(code);
}

// Returns how many players a keymap serves.
static int seats_needed(const struct keymap *map)
{
    int seats = 0;
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (action_button(map->actions[code]) == BUTTON_A && !keeps_player(map, code))
            seats = MAX(seats, action_player(map->actions[code]) + 1);
    return seats;
}

// Returns the first player that the operator has bound to the device, or -1.
static int bound_seat(const struct device_list *list, const struct device *device)
{
    for (enum action action = ACTION_PLAYERS; action < ACTION_COUNT; action++)
        if (device_list_has_binding(list, &list->saved->bindings[action], device))
            return action_player(action);
    return -1;
}

static enum action moved_to_seat(enum action action, int seat)
{
    if (action_player(action) >= 0)
        return action_of_button((action_player(action) + seat) % MAX_PLAYERS,
                                action_button(action));
    return action == ACTION_COIN1 && seat > 0 ? ACTION_COIN2 : action;
}

static enum action unbound_action(const struct device_list *list, const struct device *device,
                                  int code)
{
    const struct keymap *map = &device->default_keymap;
    const enum action action =
        moved_to_seat(map->actions[code], keeps_player(map, code) ? 0 : device->seat);
    return action_chute(action) >= 0 && saved_bindings_have_coins(list->saved) ? ACTION_REFUSED
                                                                               : action;
}

// Volume keys do what they say, on any device that has no other use for them.
static enum action media_action(int code)
{
    return code == KEY_VOLUMEUP     ? ACTION_VOLUME_UP
           : code == KEY_VOLUMEDOWN ? ACTION_VOLUME_DOWN
           : code == KEY_MUTE       ? ACTION_MUTE
                                    : ACTION_NONE;
}

static void make_keymap(const struct device_list *list, struct device *device)
{
    const struct binding *bindings = list->saved->bindings;
    bool rebound[ACTION_COUNT];
    for (enum action action = 0; action < ACTION_COUNT; action++)
        rebound[action] = device_list_has_binding(list, &bindings[action], device);
    // A gamepad's touchpad or a keyboard's media keys are nobody's buttons.
    const bool idle = device_list_is_secondary(list, device) && !device->for_play;
    for (int code = 0; code < INPUT_CODE_COUNT; code++) {
        const enum action action = unbound_action(list, device, code);
        const bool dropped = rebound[action] || (idle && action != ACTION_POWER);
        device->keymap.actions[code] = dropped ? ACTION_NONE : action;
        if (!device->keymap.actions[code] && !rebound[media_action(code)])
            device->keymap.actions[code] = media_action(code);
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (rebound[action])
            device->keymap.actions[bindings[action].code] = action;
    device->bound = memchr(rebound, true, sizeof(rebound)) != NULL;
}

// Boards with a player's button bound get that player's seat. The rest fill up in port order.
void device_list_assign_seats(struct device_list *list)
{
    int seats[DEVICES_MAX];
    unsigned taken = 0;
    for (int i = 0; i < list->count; i++) {
        const struct device *device = list->items[i];
        const int needed = seats_needed(&device->default_keymap);
        seats[i] = device->default_keymap.by_port ? bound_seat(list, device) : 0;
        if (device->default_keymap.by_port && seats[i] >= 0) {
            seats[i] -= seats[i] % MAX(needed, 1);
            taken |= ((1u << needed) - 1) << seats[i];
        }
    }
    for (int i = 0; i < list->count; i++) {
        struct device *device = list->items[i];
        const int needed =
            seats[i] < 0 && !device->unconfirmed ? seats_needed(&device->default_keymap) : 0;
        if (needed > 0) {
            seats[i] = MIN(__builtin_ctz(~taken), MAX_PLAYERS);
            taken |= ((1u << needed) - 1) << seats[i];
        }
        device->seat = MAX(seats[i], 0);
    }
    device_list_update_keymaps(list);
}

// Adds up the buttons of the confirmed devices or, as a last resort, of any keyboard.
static void count_buttons(struct device_list *list, bool any_keyboard)
{
    for (int i = 0; i < list->count; i++) {
        const struct device *device = list->items[i];
        const bool counts =
            any_keyboard ? device->is_keyboard : !device->unconfirmed || device->bound;
        for (int code = 0; counts && code < INPUT_CODE_COUNT; code++) {
            const enum action action = device->keymap.actions[code];
            const bool unproven = keeps_player(&device->default_keymap, code) && !device->keys_used;
            if (action_player(action) >= 0 && !unproven)
                list->buttons[action_player(action)] |= action_button(action);
        }
    }
}

void device_list_update_keymaps(struct device_list *list)
{
    list->has_touch = false;
    for (int i = 0; i < list->count; i++) {
        struct device *device = list->items[i];
        make_keymap(list, device);
        list->has_touch |= device->info.touch && !*device->info.problem;
    }

    memset(list->buttons, 0, sizeof(list->buttons));
    count_buttons(list, false);
    if (!list->has_touch && !list->buttons[0])
        count_buttons(list, true);
}

// Works out which devices are unconfirmed. Seats are kept unless that or `reseat` affects them.
static void update(struct device_list *list, bool reseat)
{
    for (int i = 0; i < list->count; i++) {
        struct device *device = list->items[i];
        const bool was_unconfirmed = device->unconfirmed;
        device->unconfirmed =
            !device->used &&
            (device_may_be_phantom(device) || device_list_is_secondary(list, device) ||
             (device->is_keyboard && comes_with_mouse(list, device)));
        reseat |= device->unconfirmed != was_unconfirmed && device->default_keymap.by_port;
    }
    if (reseat)
        device_list_assign_seats(list);
    else
        device_list_update_keymaps(list);
}

void device_list_confirm(struct device_list *list, struct device *device, int code)
{
    const bool key = !input_code_is_joystick(code);
    if (device->used && (device->keys_used || !key))
        return;
    device->used = true;
    device->keys_used |= key;
    update(list, false);
}

static bool comes_before(const struct device *a, const struct device *b)
{
    const int order = strverscmp(a->info.port, b->info.port);
    return (order ? order : strverscmp(a->info.name, b->info.name)) < 0;
}

// The kernel splits some two-player boards into nodes that differ only in the order they come in.
static void number_twin_node(const struct device_list *list, struct device *device)
{
    const struct text port = text_format("%s", device->info.port);
    for (int number = 2; number <= MAX_PLAYERS && has_twin(list, device, device->info.port);
         number++)
        TEXT_COPY(device->info.port, text_format("%s.%d", port.chars, number).chars);
}

void device_list_add(struct device_list *list, const struct device_event *added,
                     const struct profiles *profiles)
{
    if (list->count == DEVICES_MAX)
        return;
    struct device *device = device_create(added, profiles);
    number_twin_node(list, device);
    int place = list->count++;
    for (; place > 0 && comes_before(device, list->items[place - 1]); place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = device;
    update(list, device->default_keymap.by_port);
}

void device_list_remove(struct device_list *list, struct device *device)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (list->items[i] != device)
            list->items[kept++] = list->items[i];
    list->count = kept;
    free(device);
    device_list_update_keymaps(list);
}

static struct text players_of(const struct keymap *map)
{
    int first = MAX_PLAYERS, last = -1;
    for (int code = 0; code < INPUT_CODE_COUNT; code++) {
        const int player = action_player(map->actions[code]);
        first = player < 0 ? first : MIN(first, player);
        last = MAX(last, player);
    }
    if (last < 0)
        return (struct text){0};
    return first == last ? text_format(", player %d", first + 1)
                         : text_format(", players %d to %d", first + 1, last + 1);
}

static struct text use_of(const struct device_list *list, const struct device *device)
{
    if (*device->info.problem)
        return text_format("Not used");
    if (device->info.touch && saved_bindings_calibration(list->saved, device->product.chars))
        return text_format("Touch, calibrated");
    if (device->info.touch)
        return text_format("Touch%s", affine_is_usable(device->info.matrix) ? ", udev matrix" : "");
    if (!device->profile && !device->bound && !device->for_play)
        return text_format("%s", device->info.keys[KEY_POWER] ? "Power key" : "Other keys");
    if (device->unconfirmed && !device->bound && device_list_is_secondary(list, device))
        return text_format("Idle until it is used");
    return text_format("%s%s",
                       device->bound                                ? "Bound in the menu"
                       : device->profile                            ? device->profile->title.chars
                       : device->default_keymap.has_guessed_buttons ? "Guessed map"
                                                                    : "Keyboard's keys",
                       players_of(&device->keymap).chars);
}

struct device_summary device_list_describe(const struct device_list *list,
                                           const struct device *device)
{
    const struct device_info *info = &device->info;
    struct device_summary summary = {
        .name = text_format("%s", info->name),
        .where = text_format("%s, %04x:%04x%s%s", info->node, info->vendor, info->product,
                             *info->port ? ", " : "", info->port),
        .use = use_of(list, device),
        .unknown = device->default_keymap.has_guessed_buttons && !device->bound &&
                   device->for_play &&
                   !(device->unconfirmed && device_list_is_secondary(list, device)),
        .unusable = *info->problem,
    };
    if (summary.unusable)
        TEXT_COPY(summary.advice.chars, info->problem);
    else if (summary.unknown)
        TEXT_COPY(summary.advice.chars, "No profile knows it. If a button does the wrong thing, "
                                        "bind it in the service menu.");
    else if (device->profile && !device->bound)
        summary.advice = device->profile->note;
    return summary;
}
