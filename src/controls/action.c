#include "controls/action.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>

bool input_code_is_joystick(int code)
{
    return (code >= BTN_JOYSTICK && code <= BTN_THUMBR) ||
           (code >= BTN_DPAD_UP && code <= BTN_DPAD_RIGHT) || code >= BTN_TRIGGER_HAPPY;
}

bool input_code_exists(const struct device_info *info, int code)
{
    if (code < KEY_CNT)
        return info->keys[code];
    const struct axis_info *axis = &info->axes[(code - KEY_CNT) / 2];
    return axis->max > axis->min;
}

struct text input_code_name(int code)
{
    if (code < KEY_CNT) {
        const char *name = libevdev_event_code_get_name(EV_KEY, code);
        return name ? text_format("%s", name) : text_format("%d", code);
    }
    const int axis = (code - KEY_CNT) / 2;
    const char side = code == input_code_of_axis(axis, true) ? '+' : '-';
    const char *name = libevdev_event_code_get_name(EV_ABS, axis);
    return name ? text_format("%s%c", name, side) : text_format("%d%c", axis, side);
}

// Returns the code below `count` that has this name or number, or -1.
static int parse_evdev_code(unsigned type, const char *name, int count)
{
    if (!isdigit((unsigned char)*name))
        return libevdev_event_code_from_name(type, name);
    char *end;
    const long code = strtol(name, &end, 10);
    return !*end && code < count ? (int)code : -1;
}

int input_code_parse(const char *name)
{
    struct text upper = text_format("%s", name);
    for (char *c = upper.chars; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    char *side = strpbrk(upper.chars, "+-");
    if (!side)
        return parse_evdev_code(EV_KEY, upper.chars, KEY_CNT);
    const bool positive = *side == '+';
    *side = '\0';
    const int axis = side[1] ? -1 : parse_evdev_code(EV_ABS, upper.chars, ABS_CNT);
    return axis < 0 ? -1 : input_code_of_axis(axis, positive);
}

enum action action_of_button(int player, enum button button)
{
    return ACTION_PLAYERS + player * BUTTONS_PER_PLAYER + __builtin_ctz(button);
}

int action_player(enum action action)
{
    return action < ACTION_PLAYERS ? -1 : (int)(action - ACTION_PLAYERS) / BUTTONS_PER_PLAYER;
}

enum button action_button(enum action action)
{
    return action < ACTION_PLAYERS ? 0 : 1 << (action - ACTION_PLAYERS) % BUTTONS_PER_PLAYER;
}

void action_press_for_home(enum action action, struct input_frame *input)
{
    input->pause |= action == ACTION_PAUSE;
    input->mute |= action == ACTION_MUTE;
    input->volume_steps += (action == ACTION_VOLUME_UP) - (action == ACTION_VOLUME_DOWN);
}

int action_chute(enum action action)
{
    return action >= ACTION_COIN1 && action <= ACTION_COIN4
               ? (int)(action - ACTION_COIN1) % COIN_CHUTES
               : -1;
}

struct text action_name(enum action action)
{
    static const char *const machine[ACTION_PLAYERS] = {
        "none", "coin1", "coin2",       "coin3",     "coin4", "service", "door", "power",
        "quit", "pause", "volume-down", "volume-up", "mute",  "refused", "notch"};
    static const char *const buttons[BUTTONS_PER_PLAYER] = {"start", "a",    "b",    "up",
                                                            "down",  "left", "right"};
    if (action < ACTION_PLAYERS)
        return text_format("%s", machine[action]);
    return text_format("p%d.%s", action_player(action) + 1,
                       buttons[__builtin_ctz(action_button(action))]);
}

bool action_parse(const char *name, enum action *action)
{
    for (enum action each = 0; each < ACTION_COUNT; each++) {
        if (strcasecmp(name, action_name(each).chars) == 0) {
            *action = each;
            return true;
        }
    }
    return false;
}
