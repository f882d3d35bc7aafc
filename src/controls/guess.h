// A map for a device that no profile describes, made from the keys and axes that it has.
#pragma once

#include "controls/profile.h"

struct keymap guess_keymap(const struct profiles *profiles, const struct device_info *info);

// Returns false for a mouse, a power button, media keys and the like.
bool guess_is_for_play(const struct device_info *info);
