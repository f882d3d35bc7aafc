// What is known of a kind of device: how to recognise it, and what its keys and axes do. Each
// profile is an INI file, in the format of docs/hardware.md.
#pragma once

#include "base/error.h"
#include "controls/action.h"

struct keymap {
    uint8_t actions[INPUT_CODE_COUNT]; // of `enum action`
    bool by_port;             // its "player 1" is the next player free, in the order of the ports
    bool keys_keep_players;   // its keys are a keyboard's, and keep their players wherever its
                              // joystick sits
    bool has_guessed_buttons; // some buttons were given their actions in turn
};

struct profile {
    struct text title, note;
    struct text usb, name; // patterns, or empty; `usb` may be a list of them
    bool needs[INPUT_CODE_COUNT], lacks[INPUT_CODE_COUNT];
    struct keymap map;
};

struct profiles {
    struct profile *items;
    int count;
};

// Reads every *.ini in the folder.
void profiles_init(struct profiles *profiles, const char *folder, struct problems *problems);
void profiles_finish(struct profiles *profiles);

// Returns the profile that describes the device most closely, or NULL.
const struct profile *profiles_match(const struct profiles *profiles,
                                     const struct device_info *info);
