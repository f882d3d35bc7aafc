// A buffer of stereo audio at 48 kHz, and the effects and mastering that are applied to it.
#pragma once

#include "sound/format.h"

// The loudness of every file, in LUFS.
#define BUFFER_LOUDNESS (-17.0f)

struct synth_buffer {
    float (*frames)[2];
    int length;
};

void buffer_init(struct synth_buffer *buffer, int length);
void buffer_finish(struct synth_buffer *buffer);

// Adds echoes of `sent`, `seconds` apart, that bounce between left and right.
void buffer_add_echo(struct synth_buffer *buffer, const struct synth_buffer *sent, float seconds);

// Adds the reverberation of `sent` in a room where it dies away in `seconds`.
void buffer_add_reverb(struct synth_buffer *buffer, const struct synth_buffer *sent, float seconds);

// Removes what is too low to hear, which would only use up a small speaker's travel.
void buffer_remove_rumble(struct synth_buffer *buffer);

// Adds all that lies past `length` onto the start, so that the sound loops with no seam.
void buffer_fold(struct synth_buffer *buffer, int length);

// Fades out and cuts off the tail that is too quiet to hear.
void buffer_trim(struct synth_buffer *buffer);

// Returns the K-weighted loudness of the loudest `window` frames, in LUFS.
float buffer_loudness(const struct synth_buffer *buffer, int window);

// Brings that loudness to BUFFER_LOUDNESS, soft-clipping any peak that is too high.
void buffer_level(struct synth_buffer *buffer, int window);
