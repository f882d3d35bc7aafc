// The wizard that binds buttons and coin inputs. It shows each question, a menu of what to do
// instead of answering it, and a summary from which the answers are saved. Its logic is in
// controls/binder.h.
#pragma once

#include "cabinet/service/page.h"
#include "controls/binder.h"

// Returns the binder, for the caller to start.
struct binder *bind_wizard_open(struct service *service);

// Names an action in the operator's language.
struct text bind_wizard_label(const struct cabinet *cabinet, enum action action);
