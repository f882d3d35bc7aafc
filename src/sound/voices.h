// The effects that are playing, one voice each. Every start, stop and change is ramped, so that
// nothing clicks.
#pragma once

#include "sound/cue.h"
#include "sound/sound_bank.h"

enum {
    SHOTS_MAX = 24,             // past this many one-shots, the oldest is stopped
    VOICES_MAX = 2 * SHOTS_MAX, // the rest are loops, and voices that are fading out
};

// How to play a clip. See `struct cue`.
struct voice_params {
    const struct clip *clip;
    float volume, pitch, pan;
};

struct mixer_voice {
    struct voice_params wanted; // with no clip, the voice is free
    bool is_loop, stopping;
    int64_t position; // in frames, with 32 bits of fraction
    int64_t age;      // in blocks
    float pitch, gains[2];
};

// A zeroed value is silence.
struct voices {
    struct mixer_voice all[VOICES_MAX];
    struct mixer_voice *loops[LOOPS_MAX];
};

// Plays a clip once.
void voices_play_once(struct voices *voices, struct voice_params params);

// Starts, changes or, given no clip, stops the loop in one slot.
void voices_set_loop(struct voices *voices, int slot, struct voice_params params);

// Adds the next block of every voice.
void voices_mix(struct voices *voices, struct block *block);
