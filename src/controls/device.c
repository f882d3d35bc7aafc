#include "controls/device.h"

#include <linux/input.h>
#include <string.h>

// With fewer keys than this, a device is one player's, whatever its keys are called.
enum { KEYS_FOR_TWO_PLAYERS = 8 };

// The key that the notch sensor has on a GPIO pin, where it needs no binding.
enum { NOTCH_KEY = KEY_MACRO30 };

static bool within(int key, int first, int last)
{
    return key >= first && key <= last;
}

// A node for media keys claims every key that a remote control might have, arrows included.
static bool is_media_node(const struct device_info *info)
{
    return info->keys[KEY_VOLUMEUP] && info->keys[KEY_VOLUMEDOWN] && info->keys[KEY_MUTE] &&
           !info->keys[KEY_LEFTCTRL];
}

// Keys that a guess never gives to a player: power and sleep keys, the notch sensor's, and those of
// a pen or finger.
static bool is_left_alone(int key)
{
    return key == KEY_RESERVED || key == KEY_POWER || key == KEY_SLEEP || key == KEY_SUSPEND ||
           key == KEY_WAKEUP || key == NOTCH_KEY || within(key, BTN_DIGI, BTN_TOOL_QUADTAP);
}

static bool is_for_play(const struct device_info *info)
{
    const bool media = is_media_node(info);
    for (int key = KEY_ESC; key < KEY_CNT; key++) {
        const bool plain =
            key < KEY_MUTE || within(key, KEY_F13, KEY_F24) || within(key, BTN_0, BTN_9);
        if (info->keys[key] && (input_code_is_joystick(key) || (plain && !media)))
            return true;
    }
    return false;
}

static const struct profile *keyboard_profile(const struct profiles *profiles)
{
    struct device_info keyboard = {0};
    memset(keyboard.keys, true, KEY_MUTE);
    return profiles_match(profiles, &keyboard);
}

// Gives each key the action that it has on a keyboard, and returns whether any got one. Coins and
// switches are given only if the device has no other keys, since it then looks wired that way on
// purpose: a TV's remote control has a 5 too.
static bool borrow_from_keyboard(struct keymap *map, const struct keymap *keyboard,
                                 const struct device_info *info)
{
    // A panel whose one button sends P is for playing, not for pausing.
    uint8_t actions[KEY_CNT];
    int keys = 0, other_keys = 0;
    for (int key = 0; key < KEY_CNT; key++) {
        actions[key] =
            action_is_for_home(keyboard->actions[key]) ? ACTION_NONE : keyboard->actions[key];
        keys += info->keys[key];
        other_keys += info->keys[key] && !actions[key] && !is_left_alone(key);
    }
    bool borrowed = false;
    for (int key = 0; key < KEY_CNT; key++) {
        const enum action action = info->keys[key] ? actions[key] : ACTION_NONE;
        const int player = action_player(action);
        const bool taken = player < 0 ? action && other_keys == 0
                                      : player == 0 || action_button(action) == BUTTON_START ||
                                            keys >= KEYS_FOR_TWO_PLAYERS;
        if (taken)
            map->actions[key] = action;
        borrowed |= taken;
    }
    return borrowed;
}

static void map_start_and_stick(struct keymap *map)
{
    map->actions[BTN_START] = action_of_button(0, BUTTON_START);
    for (int way = 0; way < 4; way++) { // up, down, left, right
        const enum action action = action_of_button(0, BUTTON_UP << way);
        map->actions[BTN_DPAD_UP + way] = action;
        map->actions[input_code_of_axis(way < 2 ? ABS_Y : ABS_X, way % 2)] = action;
        map->actions[input_code_of_axis(way < 2 ? ABS_HAT0Y : ABS_HAT0X, way % 2)] = action;
    }
}

static struct keymap guess_keymap(const struct profiles *profiles, const struct device_info *info)
{
    struct keymap map = {0};
    const struct profile *keyboard = keyboard_profile(profiles);
    const bool like_keyboard = keyboard && borrow_from_keyboard(&map, &keyboard->map, info);
    map.by_port = !like_keyboard && is_for_play(info);
    map_start_and_stick(&map);

    static const enum button in_turn[] = {BUTTON_A, BUTTON_B, BUTTON_START};
    int given = 0;
    for (int key = 0; key < KEY_CNT; key++)
        if (info->keys[key] && !map.actions[key] && !is_left_alone(key))
            map.actions[key] = action_of_button(0, in_turn[given++ % COUNT_OF(in_turn)]);
    map.has_guessed_buttons = given > 0;
    return map;
}

static bool is_known_by_ids(const struct device *device)
{
    return device->profile && *device->profile->usb.chars;
}

// Returns a nameless copy of a device with only its joystick's buttons and axes, or only its keys.
static struct device_info half_of(const struct device_info *info, bool joystick)
{
    struct device_info half = {0};
    for (int key = 0; key < KEY_CNT; key++)
        half.keys[key] = info->keys[key] && input_code_is_joystick(key) == joystick;
    if (joystick)
        memcpy(half.axes, info->axes, sizeof(half.axes));
    return half;
}

// A node may have both keys and a joystick while its profile maps only one half. This maps the
// other half as if it were a device of its own.
static void map_other_half(struct device *device, const struct profiles *profiles, bool joystick)
{
    const struct device_info half = half_of(&device->info, joystick);
    struct keymap *map = &device->default_keymap;
    for (int code = 0; code < INPUT_CODE_COUNT; code++)
        if (map->actions[code] && input_code_exists(&half, code))
            return;
    if (!is_for_play(&half))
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

// A device chooses its own name, and tabs and line ends would break the saved text.
static void blank_control_characters(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = ' ';
}

struct device *device_create(const struct device_event *added, const struct profiles *profiles)
{
    struct device *device = allocate(1, sizeof *device);
    *device = (struct device){added->device, *added->info, added->time,
                              .for_play = is_for_play(added->info)};
    struct device_info *info = &device->info;
    blank_control_characters(info->name);
    blank_control_characters(info->port);
    for (int axis = 0; axis < ABS_CNT; axis++)
        device->axes[axis] = axis_make(&info->axes[axis], added->time);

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
    if (info->keys[NOTCH_KEY] && info->bus == BUS_HOST)
        device->default_keymap.actions[NOTCH_KEY] = ACTION_NOTCH;
    return device;
}

// Some keyboards and mice claim a joystick too, which rests in a corner for ever.
static bool rests_in_corner(const struct axis_info *axes)
{
    return !axis_is_centred(&axes[ABS_X], axes[ABS_X].value) &&
           !axis_is_centred(&axes[ABS_Y], axes[ABS_Y].value);
}

// A PC lists a PS/2 keyboard, and a Pi a remote control for each HDMI port, whether or not anything
// is plugged in.
bool device_may_be_phantom(const struct device *device)
{
    return device->info.bus == BUS_I8042 || device->info.bus == BUS_CEC || !device->for_play ||
           (!is_known_by_ids(device) && rests_in_corner(device->info.axes));
}
