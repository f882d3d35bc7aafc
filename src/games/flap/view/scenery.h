// The space port around the course, and the towers on it. Layers are drawn in the camera's view,
// where the first bird is always at x = 0.
#pragma once

#include "games/flap/rules/course.h"
#include "games/flap/view/sky.h"

// Returns the view that shows all the birds and what is ahead of them. A tall screen also sees
// above the ceiling and below the ground.
struct view flap_camera(const struct view *screen, int players);

// What lies behind the towers.
void flap_scenery_draw_back(const struct view *camera, const struct flap_scene *scene);

// What the towers stand on, and what they hang from.
void flap_scenery_draw_ground(const struct view *camera, const struct flap_scene *scene);
void flap_scenery_draw_ceiling(const struct view *camera, const struct flap_scene *scene);

// Draws both halves of a tower, in a view that scrolls. Its lamps turn green once it is passed.
void flap_scenery_draw_tower(const struct view *world, const struct theme *theme,
                             const struct flap_tower *tower, int number, bool passed);
