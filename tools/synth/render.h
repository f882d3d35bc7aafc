// Performs a score.
#pragma once

#include "tools/synth/buffer.h"
#include "tools/synth/score.h"

// A sound that plays once is levelled by its loudest fifth of a second; a loop, by all of it.
enum { SHOT_WINDOW_FRAMES = SOUND_RATE / 5 };

// Returns the finished recording, which is the same every time, for the caller to finish.
struct synth_buffer render_score(const struct synth_score *score);
