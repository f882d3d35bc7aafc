// Draws a bird from a pose. Each player has a different bird.
#pragma once

#include "gfx/view.h"

#define FLAP_BEAT_SECONDS 0.3f

enum flap_wing { FLAP_WING_UP, FLAP_WING_MIDDLE, FLAP_WING_DOWN };

struct flap_pose {
    int player;
    vec2 at;
    float angle;
    float size;    // 1 in play, and at most 3
    float stretch; // along its length; negative squashes
    enum flap_wing wing;
    bool dazed;
    float fade;
};

// Returns where the wing is that long after a tap: it beats twice, then glides.
enum flap_wing flap_wing_after_tap(float seconds);

// Returns where a wing is that never stops beating.
enum flap_wing flap_wing_beating(float seconds);

void flap_bird_draw(const struct view *view, struct flap_pose figure);
