// Score pop-ups, such as "+50", that rise and fade where the points were won. They are only an
// effect. A zeroed `struct popups` is empty.
#pragma once

#include "games/game.h"

enum { POPUPS_MAX = 16, POPUP_TICKS = 48 };

struct popup {
    vec2 at;
    int points;
    const char *fill;
    int ticks_left;
};

struct popups {
    struct popup items[POPUPS_MAX];
    int next;
};

// Adds one in a colour of the theme, such as "kit/gold". When full, it takes the oldest's place.
// Points within `reach` of a fresh one join its sum instead, so that both can be read. Returns the
// one that shows them.
struct popup *popups_add(struct popups *popups, vec2 at, int points, const char *fill, float reach);

void popups_tick(struct popups *popups);

// Draws them on the stage, at the same size whatever the scale of the `world` that they are in.
void popups_draw(const struct popups *popups, const struct stage *stage, const struct view *world);
