// The two sides of a keymap, and their names in profiles. An input code is anything on a device
// that opens and closes: a key, or an axis pushed one way. An action is what it does.
#pragma once

#include "base/text.h"
#include "types/device_event.h"
#include "types/input_frame.h"

// Keys keep the kernel's numbers. Each axis has two more after them, its negative side first.
enum { INPUT_CODE_COUNT = KEY_CNT + 2 * ABS_CNT };

// The third and fourth coin inputs are priced and booked as the first and second chute.
enum { BUTTONS_PER_PLAYER = 7, COIN_INPUTS = 2 * COIN_CHUTES };

enum action {
    ACTION_NONE,
    ACTION_COIN1,
    ACTION_COIN2,
    ACTION_COIN3,
    ACTION_COIN4,
    ACTION_SERVICE,
    ACTION_DOOR, // service with no PIN
    ACTION_POWER,
    ACTION_QUIT,
    ACTION_PAUSE, // these four work only at home
    ACTION_VOLUME_DOWN,
    ACTION_VOLUME_UP,
    ACTION_MUTE,
    ACTION_REFUSED, // a coin input whose pulses are counted but give no credit
    ACTION_NOTCH,   // the ticket dispenser's sensor
    ACTION_PLAYERS, // from here on, each player's buttons in turn
    ACTION_COUNT = ACTION_PLAYERS + MAX_PLAYERS * BUTTONS_PER_PLAYER,
};

static inline int input_code_of_axis(int axis, bool positive)
{
    return KEY_CNT + 2 * axis + positive;
}

// Says whether it is a joystick's or a gamepad's, as opposed to a keyboard's or a mouse's.
bool input_code_is_joystick(int code);

bool input_code_exists(const struct device_info *info, int code);

// Returns "KEY_A", "ABS_X-", or the number of a key that has no name.
struct text input_code_name(int code);

// Reads a name in any letter case. Returns -1 if it is none.
int input_code_parse(const char *name);

// `player` counts from 0.
enum action action_of_button(int player, enum button button);

// Returns whose button it is, or -1.
int action_player(enum action action);

// Returns 0 for what is not a player's.
enum button action_button(enum action action);

static inline bool action_is_for_home(enum action action)
{
    return action >= ACTION_PAUSE && action <= ACTION_MUTE;
}

// Adds a press of one of those to an input frame. Any other action adds nothing.
void action_press_for_home(enum action action, struct input_frame *input);

// Returns the chute of a coin, or -1.
int action_chute(enum action action);

// Returns "coin1", "p2.left" and so on.
struct text action_name(enum action action);

// Reads a name in any letter case.
bool action_parse(const char *name, enum action *action);
