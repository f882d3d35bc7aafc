// A frame as a list of calls for a peer, made before the clock starts. What lies behind an opaque
// part is left out wherever that takes few more calls, so the screen is never cleared in vain.
#pragma once

#include "tests/bench/peer_sprites.h"

struct peer_call {
    enum peer_action action;
    struct box box;
    pixel colour;
    struct sprite_part *part; // NULL for a fill
    int x, y;                 // where in the part the box starts
};

struct peer_calls {
    struct peer_call *calls;
    int count, room;
};

void peer_calls_init(struct peer_calls *list, const struct frame *frame,
                     struct peer_sprites *sprites);
void peer_calls_finish(struct peer_calls *list);
