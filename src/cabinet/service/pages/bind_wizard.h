// The screens of press-to-bind: each question, what to do instead of answering it, and a summary
// from which the answers are saved. Its callbacks serve any page whose state is a wizard.
#pragma once

#include "cabinet/service/page.h"
#include "controls/binder.h"

struct bind_wizard {
    struct binder binder; // the page's opener starts it
    struct menu menu;     // shown whenever it is not asking
    bool over;
};

bool bind_wizard_tick(struct service *service, void *state, const struct input_frame *input);
void bind_wizard_draw(const struct cabinet *cabinet, const void *state, const struct stage *stage);
void bind_wizard_leave(struct service *service, void *state);

// Returns an action's name for the operator, as "Player 1: button A".
struct text bind_wizard_action_name(const struct cabinet *cabinet, enum action action);
