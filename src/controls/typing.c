// Tells what is typed on a keyboard from buttons and coins. Many button encoders describe
// themselves as keyboards and send the same keys, so the pulses of a coin key are withheld while
// typing is expected, and judged when that ends by what else the device has done.
#include <string.h>

#include "controls/state.h"

// Fingers go on for a moment after the typing has ended.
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

// Enter is a button until there is something to enter, for the encoders whose button sends it.
static bool is_typed(const struct device *device, int key)
{
    const bool bound_button = device->map.actions[key] != device->default_keymap.actions[key] &&
                              action_player(device->map.actions[key]) >= 0;
    return character_of(key) && !device->typing.buttons[key] && !bound_button &&
           (key != KEY_ENTER || device->typing.typed_digit);
}

bool typing_take(struct controls *controls, struct device *device, const struct device_event *event)
{
    struct typing_state *typing = &device->typing;
    const int key = event->code;
    if (!device->is_keyboard || key >= KEY_MUTE)
        return false;
    device->has_typed |= key == KEY_BACKSPACE && !device->map.actions[key];
    const bool running_on = typing->typed_at && event->time - typing->typed_at < RUN_ON_TIME;
    if (!(controls->typing || running_on) || !is_typed(device, key)) {
        typing->played |= action_player(device->map.actions[key]) >= 0;
        device->has_played |= typing->played;
        return false;
    }

    const char character = character_of(key);
    const bool digit = character >= '0';
    typing->typed_digit |= digit;
    typing->certain |= key < KEY_1 || key > KEY_6; // those are the starts and the coins
    device->has_typed |= typing->certain && typing->typed_digit;
    if (controls->typing || digit)
        typing->typed_at = event->time;
    buttons_confirm_device(controls, device, key);
    char *typed = controls->input.typed;
    if (controls->typing && strlen(typed) + 1 < sizeof(controls->input.typed))
        typed[strlen(typed)] = character;
    return true;
}

static void begin(struct device *device)
{
    struct typing_state *typing = &device->typing;
    *typing = (struct typing_state){0};
    for (int key = 0; key < COUNT_OF(typing->buttons); key++) {
        typing->buttons[key] = device->closed[key] && action_player(device->map.actions[key]) >= 0;
        typing->played |= typing->buttons[key];
    }
}

static bool has_bound_coin(const struct controls *controls, const struct device *device)
{
    for (enum action action = ACTION_COIN1; action <= ACTION_COIN4; action++) {
        const struct binding *binding = &controls->saved.bindings[action];
        if (seating_is_on(controls, binding, device) && character_of(binding->code))
            return true;
    }
    return false;
}

static void end(struct controls *controls, struct device *device)
{
    const struct typing_state *typing = &device->typing;
    const bool is_encoder = (typing->played || has_bound_coin(controls, device)) &&
                            !typing->certain && !device->has_typed;
    if (is_encoder) {
        chutes_release(controls, &device->in_typing);
        device->typing = (struct typing_state){0};
        for (int i = 0; i < device->coin_input_count; i++)
            device->coin_inputs[i].typed = false; // a pulse may be under way
    }
    device->in_typing = (struct pending_pulses){0};
}

void controls_expect_typing(struct controls *controls, bool expected)
{
    for (int i = 0; expected != controls->typing && i < controls->device_count; i++) {
        if (expected)
            begin(controls->devices[i]);
        else
            end(controls, controls->devices[i]);
    }
    controls->typing = expected;
}

bool controls_has_keyboard(const struct controls *controls)
{
    for (int i = 0; i < controls->device_count; i++) {
        const struct device *device = controls->devices[i];
        const bool may_be_encoder = device->unconfirmed || device->bound || device->has_played;
        if (device->is_keyboard && (device->has_typed || !may_be_encoder))
            return true;
    }
    return false;
}
