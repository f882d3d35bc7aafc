// Sling's camera. It shows the fort as a level opens, the sling while a player aims, and then
// follows the bird. A wide screen shows the whole field and pans only a little; a narrow one zooms
// in.
#pragma once

#include "games/sling/rules/rules.h"

struct sling_camera {
    float now, before; // from 0, on the sling, to 1, on the fort
    int linger_ticks;  // for which it stays on the fort
};

// Returns the camera with which a level opens.
struct sling_camera sling_camera_make(void);

// Call it after each tick of the rules.
void sling_camera_tick(struct sling_camera *camera, const struct sling_rules *rules);

// Returns the view of the world on a stage, and in `pan` how far it has moved from the sling.
struct view sling_camera_view(const struct sling_camera *camera, const struct sling_level *level,
                              const struct stage *stage, float *pan);

// Says whether a stage is too narrow to show the whole field at a good size.
bool sling_camera_is_close(const struct stage *stage);
