// What can be touched or chosen on a service page, by label. The event log is told of it, so that a
// test can work the menu as a person would, without knowing its layout.
#pragma once

#include "cabinet/service/menu.h"

enum { TARGETS_MAX = 60 };

struct targets {
    struct target {
        char label[80]; // as shown, or for a sign its name in brackets: "[back]"
        struct rect area;
    } items[TARGETS_MAX];
    int count;
    int selected; // at the cursor, or -1
    bool secret;  // what is entered here must not be logged
};

// What the log has been told.
struct targets_log {
    struct targets targets;
    struct text title;
    uint64_t hash;
    int presses;
};

void targets_add(struct targets *targets, const char *label, struct rect area, bool selected);
void targets_add_menu(struct targets *targets, const struct menu *menu, struct rect screen);

// Logs the targets if they have changed, and then the page and the cursor if anything has happened.
void targets_log(struct targets_log *log, struct cabinet *cabinet, const struct targets *targets,
                 const char *title, bool pressed);
