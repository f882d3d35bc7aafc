// People at a cup: they gather, keep their characters' names, and play each heat.
#pragma once

#include "cabinet/scene.h"
#include "tests/unit/support/test_cabinet.h"

struct guests {
    struct test_cabinet *cab;
    bool are_bots; // the games' novices; otherwise each presses to a rhythm of their own
    void *bots[MAX_PLAYERS];
};

// Goes from attract mode to the lobby, with that many seats taken and the rest taking turns. The
// cabinet's styles say how: by touch if it has only that.
void guests_gather(struct guests *guests, int seats, int entrants);

// Plays a tick of whatever screen of the cup is showing, up to the champion's.
void guests_tick(struct guests *guests);
