#include "controls/typing.h"

#include <string.h>

#include "controls/device_list.h"

// Keys still count as typed for this long after the last, even if the PIN pad has closed.
#define RUN_ON_TIME SECOND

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

// Enter stays a button until a digit has been typed, since some encoders' buttons send it.
static bool is_typed(const struct device *device, int key)
{
    const bool bound_button = device->keymap.actions[key] != device->default_keymap.actions[key] &&
                              action_player(device->keymap.actions[key]) >= 0;
    return character_of(key) && !device->typing.buttons[key] && !bound_button &&
           (key != KEY_ENTER || device->typing.typed_digit);
}

bool typing_take(struct device *device, const struct device_event *event, bool expected,
                 struct input_frame *input)
{
    struct typing_state *typing = &device->typing;
    const int key = event->code;
    if (!device->is_keyboard || key >= KEY_MUTE)
        return false;
    device->has_typed |= key == KEY_BACKSPACE && !device->keymap.actions[key];
    const bool running_on = typing->typed_at && event->time - typing->typed_at < RUN_ON_TIME;
    if (!(expected || running_on) || !is_typed(device, key)) {
        typing->played |= action_player(device->keymap.actions[key]) >= 0;
        device->has_played |= typing->played;
        return false;
    }

    const char character = character_of(key);
    const bool digit = character >= '0';
    typing->typed_digit |= digit;
    typing->certain |= key < KEY_1 || key > KEY_6; // those are the starts and the coins
    device->has_typed |= typing->certain && typing->typed_digit;
    if (expected || digit)
        typing->typed_at = event->time;
    const size_t length = strlen(input->typed);
    if (expected && length + 1 < sizeof(input->typed))
        input->typed[length] = character;
    return true;
}

void typing_begin(struct device *device)
{
    struct typing_state *typing = &device->typing;
    *typing = (struct typing_state){0};
    for (int key = 0; key < COUNT_OF(typing->buttons); key++) {
        typing->buttons[key] =
            device->closed[key] && action_player(device->keymap.actions[key]) >= 0;
        typing->played |= typing->buttons[key];
    }
}

bool typing_end(const struct device_list *list, struct device *device)
{
    bool is_encoder = device->typing.played;
    for (enum action action = ACTION_COIN1; action <= ACTION_COIN4; action++) {
        const struct binding *coin = &list->saved->bindings[action];
        is_encoder |= device_list_has_binding(list, coin, device) && character_of(coin->code);
    }
    if (!is_encoder || device->typing.certain || device->has_typed)
        return false;
    device->typing = (struct typing_state){0};
    return true;
}
