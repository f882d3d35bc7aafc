// Draws the moon behind Hop's course, in the `camera` view, and the visible part of the course, in
// a `world` view that scrolls. In both, y is 0 at the bottom of the world, and negative above.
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

// Draws a space station in the empty upper sky of a tall screen.
void hop_scenery_draw_station(const struct view *camera);

void hop_scenery_draw_ground(const struct view *world, const struct hop_scene *scene,
                             const struct hop_course *course);

// The saws before the column `moving_until` are drawn `drop` units lower than they are.
void hop_scenery_draw_saws(const struct view *world, const struct hop_scene *scene,
                           const struct hop_course *course, int moving_until, float drop);

// Draws the crystals that any of `collectors`, a bit for each player, has yet to take.
void hop_scenery_draw_crystals(const struct view *world, const struct hop_scene *scene,
                               const struct hop_course *course, unsigned collectors);
