// Press-to-bind, without its pictures. It asks for each player's buttons, then for the coins and
// switches. A step is skipped by waiting, by a touch, or by a button that has been bound already,
// and takes with it those that depend on it.
#pragma once

#include "controls/setup.h"

enum {
    BINDER_WAIT_TICKS = 6 * TICKS_PER_SECOND,
    BINDER_STEPS = MAX_PLAYERS * BUTTONS_PER_PLAYER + ACTION_QUIT - ACTION_COIN1 + 1,
};

struct binder {
    int step;
    int ticks;            // since the step began, or since the last edge once it has an answer
    bool answered;        // and it is waiting for the device to fall quiet
    struct activity seen; // as of the answer, or else of the last tick
    int edges;
    struct bound_contact {
        int device, contact;
        bool bound;
    } answers[BINDER_STEPS], opener;
};

// Captures the controls and asks the first question.
void binder_start(struct binder *binder, struct controls *controls);

// Returns false when it is over. The controls are captured until then.
bool binder_tick(struct binder *binder, struct controls *controls, const struct panel *panel);

// Returns what a step asks for.
enum action binder_action(int step);
