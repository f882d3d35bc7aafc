// A game played by its bots and drawn, with no cabinet around it: what the benchmarks time.
#pragma once

#include "app/assets.h"
#include "base/time.h"
#include "games/session.h"

// Returns a session on normal with a bot in every seat. `level` wraps around, so -1 is the last.
struct session *bench_scene_create(const struct assets *assets, const struct game *game,
                                   int players, enum skill skill, int level, uint64_t seed);

void bench_scene_tick(struct session *session);

// Draws the session for a display of that many pixels, ready for `renderer_paint`.
void bench_scene_draw(const struct session *session, const struct assets *assets, int width,
                      int height, enum rotation rotation);

// Waits while the raster worker is busy, up to the end of the frame: the time that it has in a real
// cabinet, where the frame thread sleeps.
void bench_scene_rest(const struct assets *assets, nanos frame_began);

// Sorts the times, and returns the one below which that many in a thousand lie.
nanos times_rank(nanos *times, int count, int per_thousand);
