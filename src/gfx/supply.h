// Finds the stamp for each thing that is drawn, and keeps the making of new ones out of the frame.
//
// A frame may spend a small allowance on stamps of its own. The rest are ordered from the workshop:
// those that are clipped away, in time for when they show, and those of loose things, which look as
// they did in the last frame until theirs arrives. Only what must fit exactly, and was not
// foreseen, holds up a frame. While the workshop is closed every stamp is made as it is needed, so
// that pictures repeat exactly.
//
// A slide takes as long to decode as dozens of frames, and its stamp is as large as half the cache.
// So slides have a workshop and a cache of their own, which keeps one only while it is drawn.
#pragma once

#include "gfx/sightings.h"
#include "gfx/workshop.h"

// Nothing larger is prepared, or drawn.
enum { STAMP_MAX_SIDE = 16384, STAMP_MAX_PIXELS = 32 << 20 };

// Making a pixel of a stamp takes about twenty times as long as painting one, so this allowance
// is a third of a repaint.
enum { PANEL_PIXELS_PER_ALLOWED = 64 };

// Orders are made in turn, so on a slow board one can wait long. After this the frame makes it.
enum { MOST_FRAMES_LATE = 6 };

// A stamp that a view wants drawn. All is in pixels of the upright picture.
struct wish {
    struct recipe recipe;
    int x, y;       // where to draw it
    struct box box; // it covers no more than this
    // A loose thing stands free, so a pose that is a frame old will do. It is known again by its
    // anchor, if that moves no further than its size, which is `loose_within`. Zero means exact.
    vec2 anchor;
    float loose_within;
};

struct grant {
    const struct stamp *stamp; // NULL if there is nothing to draw
    int x, y;
};

struct supply {
    struct cache *cache;
    struct toolkit toolkit;
    struct workshop *workshop;
    struct cache *slide_cache;
    struct workshop *slide_workshop;
    struct sightings sightings;
    int width, height;
    enum rotation rotation;
    int allowance; // what is left of this frame's, as `recipe_cost` counts
    bool afresh;   // the panel is new, so there is no last frame to go by
};

void supply_init(struct supply *supply);
void supply_finish(struct supply *supply);

// Starts a frame for a panel of that many pixels. Stamps given out before may be dropped.
void supply_begin(struct supply *supply, int width, int height, enum rotation rotation);

// Says whether a sprite can be wished for. While the workshop is open, one that is slow to decode
// is left to the loader thread, and cannot be until then.
bool supply_has_sprite(const struct supply *supply, struct sprite *sprite);

// Returns what to draw for a wish, of which only what is within `clip` will show.
struct grant supply_grant(struct supply *supply, const struct wish *wish, struct box clip);
