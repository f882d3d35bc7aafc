// Another library, carrying out lists of calls on a canvas in ordinary memory.
#pragma once

#include "tests/bench/peer_calls.h"

struct peer {
    const char *name;
    int tolerance; // how far a channel may be from ours
    void *(*create)(const struct surface *canvas);
    void (*destroy)(void *self);
    // Returns the library's own object for a part.
    void *(*prepare)(void *self, const struct sprite_part *part);
    void (*release)(void *prepared);
    void (*paint)(void *self, const struct peer_calls *list);
};

extern const struct peer peer_pixman, peer_sdl_blit, peer_sdl_renderer;
