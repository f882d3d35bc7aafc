// Counts all that a frame costs at 1280x720, as shipped: the tick, the view, the rasters made on
// any thread, and painting. Each figure is the mean over one second, after a second to fill the
// cache.
#pragma once

#include "tests/bench/count.h"
#include "tests/bench/scenes.h"

void whole_frames_count_scene(const struct count_source *source, struct scene_setup setup);

// Visits every other screen of a cabinet that offers one game, and counts those whose names, such
// as "flap-title", start with `only`.
void whole_frames_count_screens(const struct count_source *source, const struct game *game,
                                uint64_t seed, const char *only);
