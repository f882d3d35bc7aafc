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

static char text_character_of(const struct device *device, int key)
{
    // Each string is a run of key codes, which follow the keyboard's rows.
    static const struct {
        int first;
        const char *plain, *shifted;
    } rows[] = {
        {KEY_1, "1234567890-=", "!@#$%^&*()_+"},
        {KEY_Q, "qwertyuiop[]", "QWERTYUIOP{}"},
        {KEY_A, "asdfghjkl;'`", "ASDFGHJKL:\"~"},
        {KEY_BACKSLASH, "\\zxcvbnm,./", "|ZXCVBNM<>?"},
        {KEY_SPACE, " ", " "},
        {KEY_KPDOT, ".", "."},
        {KEY_KPMINUS, "-", "-"},
    };
    const bool shifted = device->typing.shifts[0] || device->typing.shifts[1];
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (key >= rows[i].first && key - rows[i].first < (int)strlen(rows[i].plain))
            return (shifted ? rows[i].shifted : rows[i].plain)[key - rows[i].first];
    return character_of(key);
}

// Enter and Space stay buttons until something has been typed, since encoders' buttons send them.
static bool is_typed(const struct device *device, int key)
{
    const bool bound_button = device->keymap.actions[key] != device->default_keymap.actions[key] &&
                              action_player(device->keymap.actions[key]) >= 0;
    return !device->typing.buttons[key] && !bound_button &&
           ((key != KEY_ENTER && key != KEY_SPACE) || device->typing.typed_character);
}

bool typing_take(struct device *device, const struct device_event *event, enum typing expected,
                 struct input_frame *input)
{
    struct typing_state *typing = &device->typing;
    const int key = event->code;
    if (!device->is_keyboard || key >= KEY_MUTE)
        return false;
    const bool is_shift = key == KEY_LEFTSHIFT || key == KEY_RIGHTSHIFT;
    if (is_shift)
        typing->shifts[key == KEY_RIGHTSHIFT] = event->value;
    if (!event->value)
        return false;
    device->has_typed |= key == KEY_BACKSPACE && !device->keymap.actions[key];
    const bool running_on = typing->typed_at && event->time - typing->typed_at < RUN_ON_TIME;
    const bool is_text = expected == TYPING_TEXT;
    if (is_text && is_shift && is_typed(device, key) &&
        action_player(device->keymap.actions[key]) != 0)
        return true;
    const char character = (char)(is_text ? text_character_of(device, key) : character_of(key));
    if (!(expected || running_on) || !character || !is_typed(device, key)) {
        typing->played |= action_player(device->keymap.actions[key]) >= 0;
        device->has_played |= typing->played;
        return false;
    }

    const bool printable = character >= ' ';
    typing->typed_character |= printable;
    // An encoder also sends the starts, the coins, and the letters that are players' buttons.
    typing->certain |=
        character_of(key) ? key < KEY_1 || key > KEY_6 : !device->keymap.actions[key];
    device->has_typed |= typing->certain && typing->typed_character;
    if (expected || printable)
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
