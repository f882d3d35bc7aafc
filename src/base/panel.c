#include "base/panel.h"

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

struct pad panel_any_pad(const struct panel *panel)
{
    struct pad all = {0};
    for (int i = 0; i < MAX_PLAYERS; i++) {
        all.held |= panel->pads[i].held;
        all.pressed |= panel->pads[i].pressed;
        all.released |= panel->pads[i].released;
    }
    return all;
}

const struct finger *panel_new_finger(const struct panel *panel)
{
    for (int i = 0; i < MAX_FINGERS; i++)
        if (panel->fingers[i].pressed)
            return &panel->fingers[i];
    return NULL;
}

void panel_next_tick(struct panel *panel)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        pad_next_tick(&panel->pads[i]);
    for (int i = 0; i < MAX_FINGERS; i++)
        panel->fingers[i].pressed = panel->fingers[i].released = false;
    for (int i = 0; i < COIN_CHUTES; i++)
        panel->coin_pulses[i] = 0;
    panel->stray_coin_pulses = 0;
    memset(panel->typed, 0, sizeof(panel->typed));
    panel->service = panel->door_switch = panel->power = panel->quit = false;
}
