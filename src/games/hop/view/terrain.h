// Draws what is in view of a course, in a view that scrolls along it.
#pragma once

#include "games/hop/view/scenery.h"

void hop_terrain_draw_ground(const struct view *world, const struct hop_scene *scene,
                             const struct hop_course *course);

// The saws before the column `moving_until` are drawn `drop` units lower than they are.
void hop_terrain_draw_saws(const struct view *world, const struct hop_scene *scene,
                           const struct hop_course *course, int moving_until, float drop);

// Draws the crystals that any of `collectors`, a bit for each player, has yet to take.
void hop_terrain_draw_crystals(const struct view *world, const struct hop_scene *scene,
                               const struct hop_course *course, unsigned collectors);
