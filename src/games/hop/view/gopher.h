// Draws a gopher from a pose. Each player has a different suit and helmet.
#pragma once

#include "games/hop/rules/motion.h"
#include "gfx/view.h"

struct hop_pose {
    int player;
    vec2 at; // its centre
    float angle;
    float size;    // 1 in play, and at most 2
    float stretch; // upwards; negative squashes
    float stride;  // the phase of its run cycle, in radians
    bool jet, dazed;
    float fade;
};

// Returns the pose of a gopher in that motion, with its centre at `at`.
struct hop_pose hop_gopher_pose(int player, const struct hop_motion *motion, vec2 at);

// Returns the centre of a gopher in that motion.
vec2 hop_gopher_centre(const struct hop_motion *motion);

void hop_gopher_draw(const struct view *view, struct hop_pose figure);
