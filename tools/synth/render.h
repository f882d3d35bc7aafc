// Renders a score to audio: each note's oscillators, filters and envelope, then echo and reverb.
#pragma once

#include "tools/synth/buffer.h"
#include "tools/synth/score.h"

// A sound that plays once is levelled by its loudest fifth of a second; a loop, by all of it.
enum { SHOT_WINDOW_FRAMES = SOUND_RATE / 5 };

// Returns the audio, which is the same every time. Free it with `buffer_finish`.
struct synth_buffer render_score(const struct synth_score *score);
