// A game played by its bots and drawn, with no cabinet around it: what the benchmarks time.
#pragma once

#include "app/media.h"
#include "base/time.h"
#include "games/play.h"

// Returns a play on normal with a bot in every seat. `level` wraps around, so -1 is the last.
struct play *exhibit_create(const struct media *media, const struct game *game, int players,
                            enum skill skill, int level, uint64_t seed);

void exhibit_tick(struct play *play);

// Draws the play for a panel of that many pixels, ready for `renderer_paint`.
void exhibit_draw(const struct play *play, const struct media *media, int width, int height,
                  enum rotation rotation);

// Gives the renderer's workshop what it needs of the time that it would have after a frame.
void exhibit_rest(const struct media *media, nanos frame_began);

// Sorts the times, and returns the one that so many in a thousand lie below.
nanos times_rank(nanos *times, int count, int per_thousand);
