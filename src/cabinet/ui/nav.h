// Menu navigation: turns a player's buttons into moves and choices. With a stick, it moves and a
// button chooses. With one button, a tap moves on and a hold chooses.
#pragma once

#include "cabinet/scene.h"

// A zeroed one is ready, and ignores whatever was already held, such as a stuck switch.
struct nav {
    unsigned held;   // what was pressed last, while it stays down
    int stick_ticks; // for which a direction has been held
    int hold_ticks;  // likewise the one button; zero once it has chosen
};

struct nav_action {
    int x, y; // -1, 0 or 1
    bool next, choose, back;
};

struct nav_action nav_tick(struct nav *nav, const struct pad *pad, enum control_style style);

// Returns how far a hold is towards choosing, from 0 to 1.
float nav_hold(const struct nav *nav);

// Moves a cursor over `count` cells laid out in rows of `columns`, with a sound.
void nav_move(struct cabinet *cabinet, struct nav_action choice, int *cursor, int count,
              int columns);

// Returns the words that tell how to choose in that style.
const char *nav_hint(const struct cabinet *cabinet, enum control_style style);
