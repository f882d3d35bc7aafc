// Tells what is typed on a keyboard from buttons and coins, which send the same keys.
#include <string.h>

#include "controls/state.h"

static char character_of(int key)
{
    static const char characters[] = {
        [KEY_1] = '1',      [KEY_2] = '2',        [KEY_3] = '3',          [KEY_4] = '4',
        [KEY_5] = '5',      [KEY_6] = '6',        [KEY_7] = '7',          [KEY_8] = '8',
        [KEY_9] = '9',      [KEY_0] = '0',        [KEY_KP1] = '1',        [KEY_KP2] = '2',
        [KEY_KP3] = '3',    [KEY_KP4] = '4',      [KEY_KP5] = '5',        [KEY_KP6] = '6',
        [KEY_KP7] = '7',    [KEY_KP8] = '8',      [KEY_KP9] = '9',        [KEY_KP0] = '0',
        [KEY_ENTER] = '\n', [KEY_KPENTER] = '\n', [KEY_BACKSPACE] = '\b', [KEY_ESC] = '\033',
    };
    return key < COUNT_OF(characters) ? characters[key] : '\0';
}

static bool is_keyboard(const struct device *device)
{
    return !memchr(&device->info.keys[KEY_ESC], false, KEY_SPACE) &&
           !(device->profile && *device->profile->usb.chars);
}

bool typing_take(struct controls *controls, struct device *device, int key)
{
    char *typed = controls->panel.typed;
    if (!controls->typing || !is_keyboard(device) || !character_of(key))
        return false;
    if (strlen(typed) + 1 < sizeof(controls->panel.typed))
        typed[strlen(typed)] = character_of(key);
    return true;
}

void controls_expect_typing(struct controls *controls, bool expected)
{
    controls->typing = expected;
}

bool controls_has_keyboard(const struct controls *controls)
{
    for (int i = 0; i < controls->device_count; i++)
        if (is_keyboard(controls->devices[i]) && !controls->devices[i]->doubted)
            return true;
    return false;
}
