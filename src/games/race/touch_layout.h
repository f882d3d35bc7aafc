// The layout that drawing and touch input share: each player's pane of the split screen, and the
// on-screen buttons in it.
#pragma once

#include "games/game.h"

enum { RACE_BUTTONS = 4, RACE_BUTTONS_HEIGHT = 130 };

struct race_button {
    enum button button;
    vec2 centre;
    float radius;
};

// Returns a player's part of the screen, in screen units of its own: all, a half or a quarter.
struct view race_pane(const struct view *screen, int player, int players);

// Left, right, brake and throttle.
struct race_button race_button(const struct view *pane, int index);

// Holds the buttons that fingers are on. Each finger counts by itself, wherever the others are.
void race_touch(const struct game_setup *setup, const struct view *screen,
                const struct finger fingers[MAX_FINGERS], const struct game_input *before,
                struct game_input *input);
