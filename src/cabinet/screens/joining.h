// The first moments of a play, during the game's own "get ready", in which others may still join
// or back out. Nothing is paid until they are over.
#pragma once

#include "cabinet/scene.h"

struct joining {
    int first_players; // seated before the play's screen
    bool closed;       // somebody has said that nobody else is coming
    // By seat: who joined here by a button, for a credit, and may hold one to back out.
    bool may_leave[MAX_PLAYERS];
    int leaving_seat, leaving_ticks;
};

// Changes the roster as the input asks. Returns whether the game must stand still for this tick.
bool joining_tick(struct joining *joining, struct cabinet *cabinet,
                  const struct input_frame *input);

// Says whether its time is up, or nobody else could join.
bool joining_is_over(const struct joining *joining, const struct cabinet *cabinet);

void joining_draw(const struct joining *joining, const struct cabinet *cabinet,
                  const struct stage *stage);
