// The input of one tick: buttons, fingers and coins, whatever the devices behind them. Presses and
// releases are kept as edges, so a tap shorter than a tick counts.
#pragma once

#include "base/geometry.h"

enum { MAX_PLAYERS = 8, MAX_FINGERS = 10, COIN_CHUTES = 2, STICK_MAX = 127 };

enum button {
    BUTTON_START = 1 << 0,
    BUTTON_A = 1 << 1,
    BUTTON_B = 1 << 2,
    BUTTON_UP = 1 << 3,
    BUTTON_DOWN = 1 << 4,
    BUTTON_LEFT = 1 << 5,
    BUTTON_RIGHT = 1 << 6,
    BUTTON_POINTER = 1 << 7, // a finger that a game follows; only a game sets it
};

// Everything that is pushed, as opposed to a stick.
enum { BUTTONS_PUSH = BUTTON_START | BUTTON_A | BUTTON_B };

// One player's buttons and stick.
struct pad {
    uint8_t held, pressed, released; // sets of `enum button`
    int8_t x, y;                     // the stick, to ±STICK_MAX; a digital one goes all the way
};

struct finger {
    vec2 at; // from 0 to 1 across and down the upright picture; kept after the release
    bool held, pressed, released;
};

struct input_frame {
    struct pad pads[MAX_PLAYERS];
    struct finger fingers[MAX_FINGERS];
    int coin_pulses[COIN_CHUTES];
    int stray_coin_pulses; // on a coin input that is not bound, so they give no credit
    // What was typed on a keyboard while typing is expected: ASCII, '\n', '\b' and '\033'.
    char typed[16];
    bool service;     // the service action was pressed
    bool door_switch; // ... and by a switch that the operator bound, which needs no PIN
    bool power;       // the power key was pressed
    bool power_held;  // ... and is still down
    bool quit;        // Esc or the bound exit button was pressed
    bool pause, mute; // likewise
    int volume_steps; // presses of volume up, less those of volume down
};

// Which of a keyboard's keys are taken as typed, and not as buttons.
enum typing { TYPING_NONE, TYPING_DIGITS, TYPING_TEXT };

// How a person plays. A cabinet has a set of these, as bits numbered by them.
enum control_style { STYLE_ONE_BUTTON, STYLE_STICK, STYLE_TOUCH, STYLE_COUNT };

// Holds or lets go of `buttons`, recording the edges. Directions also move the stick.
void pad_set(struct pad *pad, unsigned buttons, bool down);

// Forgets the edges and keeps what is held.
void pad_next_tick(struct pad *pad);

// Puts a finger down, moves it or lifts it.
void finger_set(struct finger *finger, vec2 at, bool down);

// Returns every player's buttons as one pad's, without the stick's position.
struct pad input_frame_any_pad(const struct input_frame *input);

// Returns a finger that has just come down, or NULL.
const struct finger *input_frame_new_finger(const struct input_frame *input);

// Forgets the edges and pulses, and keeps what is held.
void input_frame_clear_edges(struct input_frame *input);
