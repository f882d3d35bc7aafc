// The sky over the space port. The time of day runs from FLAP_DAWN to FLAP_NIGHT, through all that
// lies between, and the theme has a set of colours for each whole step.
#pragma once

#include "games/game.h"

enum { FLAP_DAWN, FLAP_NOON, FLAP_DUSK, FLAP_NIGHT };

// All that the scenery depends on.
struct flap_scene {
    const struct theme *theme;
    float day;
    float scroll;
    float seconds;
};

// Returns the colour of a part of the scenery, such as "mountains", at the scene's time of day.
colour flap_sky_colour(const struct flap_scene *scene, const char *part);

void flap_sky_draw(const struct view *camera, const struct flap_scene *scene);
