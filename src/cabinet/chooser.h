// Menu navigation: turns a player's buttons into moves and choices. With a stick, it moves and a
// button chooses. With one button, a tap moves on and a hold chooses.
#pragma once

#include "cabinet/scene.h"

// A zeroed chooser is ready, and ignores whatever was already held, such as a stuck switch.
struct chooser {
    unsigned held;   // what was pressed last, while it stays down
    int stick_ticks; // for which a direction has been held
    int hold_ticks;  // likewise the one button; zero once it has chosen
};

struct choice {
    int x, y; // -1, 0 or 1
    bool next, choose, back;
};

struct choice chooser_tick(struct chooser *chooser, const struct pad *pad,
                           enum control_style style);

// Returns how far a hold is towards choosing, from 0 to 1.
float chooser_hold(const struct chooser *chooser);

// Moves a cursor over `count` cells laid out in rows of `columns`, with a sound.
void chooser_move(struct cabinet *cabinet, struct choice choice, int *cursor, int count,
                  int columns);

// Returns the words that tell how to choose in that style.
const char *chooser_hint(const struct cabinet *cabinet, enum control_style style);
