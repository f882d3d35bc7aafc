#include "types/input_frame.h"

#include <string.h>

static int8_t axis(const struct pad *pad, enum button negative, enum button positive)
{
    return (int8_t)(STICK_MAX * (!!(pad->held & positive) - !!(pad->held & negative)));
}

void pad_set(struct pad *pad, unsigned buttons, bool down)
{
    if (down) {
        pad->pressed |= buttons & ~pad->held;
        pad->held |= buttons;
    } else {
        pad->released |= buttons & pad->held;
        pad->held &= ~buttons;
    }
    if (buttons & (BUTTON_LEFT | BUTTON_RIGHT))
        pad->x = axis(pad, BUTTON_LEFT, BUTTON_RIGHT);
    if (buttons & (BUTTON_UP | BUTTON_DOWN))
        pad->y = axis(pad, BUTTON_UP, BUTTON_DOWN);
}

void pad_next_tick(struct pad *pad)
{
    pad->pressed = pad->released = 0;
}

void finger_set(struct finger *finger, vec2 at, bool down)
{
    finger->pressed |= down && !finger->held;
    finger->released |= !down && finger->held;
    finger->held = down;
    finger->at = at;
}

struct pad input_frame_any_pad(const struct input_frame *input)
{
    struct pad all = {0};
    for (int i = 0; i < MAX_PLAYERS; i++) {
        all.held |= input->pads[i].held;
        all.pressed |= input->pads[i].pressed;
        all.released |= input->pads[i].released;
    }
    return all;
}

const struct finger *input_frame_new_finger(const struct input_frame *input)
{
    for (int i = 0; i < MAX_FINGERS; i++)
        if (input->fingers[i].pressed)
            return &input->fingers[i];
    return NULL;
}

void input_frame_clear_edges(struct input_frame *input)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        pad_next_tick(&input->pads[i]);
    for (int i = 0; i < MAX_FINGERS; i++)
        input->fingers[i].pressed = input->fingers[i].released = false;
    for (int i = 0; i < COIN_CHUTES; i++)
        input->coin_pulses[i] = 0;
    input->stray_coin_pulses = 0;
    memset(input->typed, 0, sizeof(input->typed));
    input->service = input->door_switch = input->power = input->quit = false;
    input->pause = input->mute = false;
    input->volume_steps = 0;
}
