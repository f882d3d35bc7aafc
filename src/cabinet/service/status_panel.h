// The state of the machine at a glance, for the service menu's first page.
#pragma once

#include "cabinet/service/menu.h"

enum { STATUS_LINES_MAX = 6 };

struct status_panel {
    struct text name, time;
    struct status_line {
        const char *icon;
        struct text words;
        enum row_tone tone;
    } lines[STATUS_LINES_MAX];
    int count;
    int faults; // that stand now
};

void status_panel_read(struct status_panel *panel, const struct cabinet *cabinet);
void status_panel_draw(const struct status_panel *panel, const struct stage *stage,
                       struct rect area);
