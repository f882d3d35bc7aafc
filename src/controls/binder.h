// Press-to-bind, without its pictures. It asks for a range of actions in turn and collects the
// answers. Nothing is bound until they are saved, so the controls that work the menu go on working
// it. While it asks, any press is an answer, so it pauses for the operator to say what is next
// after a wait, or at a press that would be a surprising answer.
#pragma once

#include "controls/setup.h"

enum binder_state {
    BINDER_ASKING,
    BINDER_SETTLING, // something was pressed, and its device has yet to fall quiet
    BINDER_PAUSED,
    BINDER_CONFIRMING, // paused at a press that would turn a player's button into a switch, or back
    BINDER_FINISHED,   // the answers are ready to save
};

struct binder {
    enum binder_state state;
    enum action first, last, asking;
    int ticks; // since the question began, or since the last edge while it settles
    struct input_activity press; // that answered this question
    int presses, edges;          // as of the last tick
    struct binder_answer {
        bool asked, given;
        int device, code;
    } answers[ACTION_COUNT];
};

// Asks for one action.
void binder_start_one(struct binder *binder, struct controls *controls, enum action action);

// Asks for each player's buttons, and then for the switches.
void binder_start_all(struct binder *binder, struct controls *controls);

// Asks for a coin in each chute. Once they are saved, no other input gives a credit.
void binder_start_coins(struct binder *binder, struct controls *controls);

// Call it last in each tick: it captures the controls while it asks.
void binder_tick(struct binder *binder, struct controls *controls);

// Gives the controls back, whether or not it was saved.
void binder_stop(struct controls *controls);

// Returns how long the question has waited, from 0 to 1.
float binder_waited(const struct binder *binder);

// Leaves out this action and those that depend on it.
void binder_skip(struct binder *binder);

// Asks the question before, or the same one if it is the first.
void binder_go_back(struct binder *binder);

void binder_ask_again(struct binder *binder);

// Takes the doubted press as the answer.
void binder_accept(struct binder *binder);

void binder_finish(struct binder *binder);
bool binder_has_answers(const struct binder *binder);
void binder_save(const struct binder *binder, struct controls *controls);
