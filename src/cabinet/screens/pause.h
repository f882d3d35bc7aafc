// The pause menu, over a play at home: resume, volume and leave.
#pragma once

#include "cabinet/ui/nav.h"

// A zeroed one is closed.
struct pause_menu {
    bool open;
    int ticks, cursor;
    struct nav navs[MAX_PLAYERS];
};

enum pause_result { PAUSE_CLOSED, PAUSE_OPEN, PAUSE_RESUMED, PAUSE_LEFT };

// Opens it if the input asks and the cabinet allows, and then follows it. While it is open the
// scene can time out.
enum pause_result pause_tick(struct pause_menu *pause, struct cabinet *cabinet,
                             const struct input_frame *input);

// Draws the button that opens it, where someone plays by touch and the cabinet allows.
void pause_draw_button(const struct cabinet *cabinet, const struct stage *stage,
                       const struct session *session);

void pause_draw(const struct pause_menu *pause, const struct cabinet *cabinet,
                const struct scene *scene, const struct stage *stage);
