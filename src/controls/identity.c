// Works out what a node is, from its description and from the other nodes of its plug. Devices
// claim much that they lack, so some are doubted until they are used.
#include <linux/input.h>
#include <string.h>

#include "controls/guess.h"
#include "controls/state.h"

static bool is_known_by_ids(const struct device *device)
{
    return device->profile && *device->profile->usb.chars;
}

// Describes a nameless device with only its joystick's contacts, or with only the others.
static struct device_info half_of(const struct device_info *info, bool joystick)
{
    struct device_info half = {0};
    for (int key = 0; key < KEY_CNT; key++)
        half.keys[key] = info->keys[key] && input_code_is_joystick(key) == joystick;
    if (joystick)
        memcpy(half.axes, info->axes, sizeof(half.axes));
    return half;
}

// A node may have both keys and a joystick, and a profile that knows only one of the two.
static void map_other_half(struct device *device, const struct profiles *profiles, bool joystick)
{
    const struct device_info half = half_of(&device->info, joystick);
    struct keymap *map = &device->default_keymap;
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (map->actions[code] && input_code_exists(&half, code))
            return;
    if (!guess_is_for_play(&half))
        return;
    const struct profile *profile = profiles_match(profiles, &half);
    const struct keymap other = profile ? profile->map : guess_keymap(profiles, &half);
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (input_code_exists(&half, code))
            map->actions[code] = other.actions[code];
    map->keys_keep_players = !joystick && !other.by_port;
}

static void make_default_keymap(struct device *device, const struct profiles *profiles)
{
    const struct device_info *info = &device->info;
    device->profile = profiles_match(profiles, info);
    device->default_keymap = device->profile ? device->profile->map : guess_keymap(profiles, info);
    device->is_keyboard =
        !memchr(&info->keys[KEY_ESC], false, KEY_SPACE) && !is_known_by_ids(device);
    for (int joystick = 0; device->profile && joystick < 2; joystick++)
        map_other_half(device, profiles, joystick);
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (!input_code_exists(info, code))
            device->default_keymap.actions[code] = ACTION_NONE;
}

void identity_describe(struct device *device, const struct profiles *profiles)
{
    const struct device_info *info = &device->info;
    int codes = 0;
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        codes += input_code_exists(info, code);
    const struct text ids = text_format("%04x:%04x", info->vendor, info->product);
    // The count tells apart the nodes of one board, which share its name.
    device->model = text_format("%s/%d %s", ids.chars, codes, info->name);
    device->product = info->vendor ? ids : text_format("%s %s", ids.chars, info->name);
    const char *node = strstr(info->port, "/input");
    device->plug = text_format("%.*s", node ? (int)(node - info->port) : -1, info->port);

    if (!info->touch && !*info->problem)
        make_default_keymap(device, profiles);
    if (info->keys[KEY_POWER] && !device->default_keymap.actions[KEY_POWER])
        device->default_keymap.actions[KEY_POWER] = ACTION_POWER;
}

// All GPIO pins have the same port and ids, and nothing to do with each other.
static bool are_siblings(const struct device *a, const struct device *b)
{
    return a != b && a->info.bus != BUS_HOST && *a->plug.chars &&
           text_equal(a->plug.chars, b->plug.chars) &&
           text_equal(a->product.chars, b->product.chars);
}

bool identity_is_extra(const struct controls *controls, const struct device *device)
{
    for (int i = 0; !device->profile && i < controls->device_count; i++)
        if (controls->devices[i]->profile && are_siblings(device, controls->devices[i]))
            return true;
    return false;
}

// A wireless mouse's receiver has a keyboard node whether or not a keyboard came with it.
static bool comes_with_mouse(const struct controls *controls, const struct device *device)
{
    for (int i = 0; i < controls->device_count; i++)
        if (controls->devices[i]->info.keys[BTN_LEFT] && are_siblings(device, controls->devices[i]))
            return true;
    return false;
}

// Some keyboards and mice claim a joystick too, which rests in a corner for ever.
static bool rests_in_corner(const struct axis_info *axes)
{
    return !axis_is_centred(&axes[ABS_X], axes[ABS_X].value) &&
           !axis_is_centred(&axes[ABS_Y], axes[ABS_Y].value);
}

// A PC has a PS/2 keyboard, and a Pi a remote control for each HDMI port, whether or not anything
// is plugged in.
static bool may_be_phantom(const struct controls *controls, const struct device *device)
{
    const struct device_info *info = &device->info;
    return info->bus == BUS_I8042 || info->bus == BUS_CEC || !guess_is_for_play(info) ||
           (!is_known_by_ids(device) && rests_in_corner(info->axes)) ||
           (device->is_keyboard && comes_with_mouse(controls, device)) ||
           identity_is_extra(controls, device);
}

bool identity_update_unconfirmed(struct controls *controls)
{
    bool seats_change = false;
    for (int i = 0; i < controls->device_count; i++) {
        struct device *device = controls->devices[i];
        const bool unconfirmed = !device->used && may_be_phantom(controls, device);
        seats_change |= unconfirmed != device->unconfirmed && device->default_keymap.by_port;
        device->unconfirmed = unconfirmed;
    }
    return seats_change;
}
