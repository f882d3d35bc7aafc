// The moon behind the course, and the course itself. In these views y = 0 is the bottom of the
// world, so a height of h is at y = -h.
#pragma once

#include "games/game.h"
#include "games/hop/rules/course.h"

#define HOP_ART_DENSITY 4.5f

// All that the scenery depends on.
struct hop_scene {
    const struct theme *theme;
    float scroll;
    float seconds;
};

// Returns the view that shows all the gophers and what is ahead of them, the first with its tail
// at x = 0. A tall screen zooms out, and also sees the mine below.
struct view hop_camera(const struct stage *stage, int players);

void hop_scenery_draw(const struct view *camera, const struct hop_scene *scene);

// Fills the high sky of a tall screen, where no logo does.
void hop_scenery_draw_station(const struct view *camera);
