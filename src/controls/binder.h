// The logic of the bind wizard, apart from its screens. It asks for a range of actions in turn, and
// takes the next press as each one's answer. Nothing is bound until the answers are saved, so the
// menu's buttons go on working. It pauses, for the operator to choose what comes next, after a
// wait, at a press that repeats an answer, or at one that would change a button's role.
#pragma once

#include "controls/controls.h"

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
    bool one_button_each;
    int ticks; // since the question began, or since the last edge while it settles
    struct input_activity press; // that answered this question
    int presses, edges;          // as of the last tick
    struct binder_answer {
        bool asked, given;
        int device, code;
    } answers[ACTION_COUNT];
};

// Asks for the actions from `first` to `last`, where the switches follow the last player's buttons.
// Once answers for coins are saved, no other input gives a credit.
void binder_start(struct binder *binder, struct controls *controls, enum action first,
                  enum action last);

// Asks only for each player's first button, until one is skipped.
void binder_start_one_button_each(struct binder *binder, struct controls *controls);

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

void binder_ask(struct binder *binder, enum action action);

// Takes the press that awaits confirmation as the answer.
void binder_accept(struct binder *binder);

void binder_finish(struct binder *binder);
bool binder_is_for_coins(const struct binder *binder);
bool binder_has_answers(const struct binder *binder);
void binder_save(const struct binder *binder, struct controls *controls);
