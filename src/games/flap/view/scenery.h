// Draws Flap's sky, space port, ground and towers. Layers are drawn in the camera's view, where the
// first bird is always at x = 0. The time of day is a float from FLAP_DAWN to FLAP_NIGHT, and
// blends between the theme's colours for each whole step.
#pragma once

#include "games/flap/rules/course.h"

enum { FLAP_DAWN, FLAP_NOON, FLAP_DUSK, FLAP_NIGHT };

// All that the scenery depends on.
struct flap_scene {
    const struct theme *theme;
    float day;
    float scroll;
    float seconds;
};

// Returns the view that shows all the birds and what is ahead of them. A tall screen also sees
// above the ceiling and below the ground.
struct view flap_camera(const struct view *screen, int players);

// What lies behind the towers.
void flap_scenery_draw_back(const struct view *camera, const struct flap_scene *scene);

void flap_scenery_draw_ground(const struct view *camera, const struct flap_scene *scene);
void flap_scenery_draw_ceiling(const struct view *camera, const struct flap_scene *scene);

// Draws both halves of a tower, in a view that scrolls. Its lamps turn green once it is passed.
void flap_scenery_draw_tower(const struct view *world, const struct theme *theme,
                             const struct flap_tower *tower, int number, bool passed);
