#include "controls/guess.h"

#include <string.h>

// With fewer keys than this, a device is one player's, whatever its keys are called.
enum { KEYS_FOR_TWO_PLAYERS = 8 };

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

// These are not buttons, or are the machine's own.
static bool is_left_alone(int key)
{
    return key == KEY_RESERVED || key == KEY_POWER || key == KEY_SLEEP || key == KEY_SUSPEND ||
           key == KEY_WAKEUP || within(key, BTN_DIGI, BTN_TOOL_QUADTAP);
}

bool guess_is_for_play(const struct device_info *info)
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

// Keys mean what they do on a keyboard. Only a device with no other keys looks wired that way on
// purpose, so only that is trusted with coins and the like: a TV's remote control has a 5 too.
static bool borrow_from_keyboard(struct keymap *map, const struct keymap *keyboard,
                                 const struct device_info *info)
{
    int keys = 0, other_keys = 0;
    for (int key = 0; key < KEY_CNT; key++) {
        keys += info->keys[key];
        other_keys += info->keys[key] && !keyboard->actions[key] && !is_left_alone(key);
    }
    bool borrowed = false;
    for (int key = 0; key < KEY_CNT; key++) {
        const enum action action = info->keys[key] ? keyboard->actions[key] : ACTION_NONE;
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

static void map_named_codes(struct keymap *map)
{
    const struct {
        int code;
        enum button button;
    } named[] = {
        {BTN_START, BUTTON_START},
        {BTN_DPAD_UP, BUTTON_UP},
        {BTN_DPAD_DOWN, BUTTON_DOWN},
        {BTN_DPAD_LEFT, BUTTON_LEFT},
        {BTN_DPAD_RIGHT, BUTTON_RIGHT},
        {input_code_of_axis(ABS_X, false), BUTTON_LEFT},
        {input_code_of_axis(ABS_X, true), BUTTON_RIGHT},
        {input_code_of_axis(ABS_Y, false), BUTTON_UP},
        {input_code_of_axis(ABS_Y, true), BUTTON_DOWN},
        {input_code_of_axis(ABS_HAT0X, false), BUTTON_LEFT},
        {input_code_of_axis(ABS_HAT0X, true), BUTTON_RIGHT},
        {input_code_of_axis(ABS_HAT0Y, false), BUTTON_UP},
        {input_code_of_axis(ABS_HAT0Y, true), BUTTON_DOWN},
    };
    for (int i = 0; i < COUNT_OF(named); i++)
        map->actions[named[i].code] = action_of_button(0, named[i].button);
}

struct keymap guess_keymap(const struct profiles *profiles, const struct device_info *info)
{
    struct keymap map = {0};
    const struct profile *keyboard = keyboard_profile(profiles);
    const bool like_keyboard = keyboard && borrow_from_keyboard(&map, &keyboard->map, info);
    map.by_port = !like_keyboard && guess_is_for_play(info);
    map_named_codes(&map);

    static const enum button in_turn[] = {BUTTON_A, BUTTON_B, BUTTON_START};
    int given = 0;
    for (int key = 0; key < KEY_CNT; key++)
        if (info->keys[key] && !map.actions[key] && !is_left_alone(key))
            map.actions[key] = action_of_button(0, in_turn[given++ % COUNT_OF(in_turn)]);
    map.has_guessed_buttons = given > 0;
    return map;
}
