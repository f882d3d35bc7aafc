// The sounds that one tick asks for, as data. Names are string literals, such as "flap/wing".
#pragma once

#include "base/common.h"

enum { CUES_MAX = 16, LOOPS_MAX = 6 };

struct cue {
    const char *name;
    float volume; // 1 is as recorded
    float pitch;  // 1 is as recorded, 2 an octave up
    float pan;    // from -1, left, to 1, right
};

// A zeroed value is silence.
struct cues {
    struct cue shots[CUES_MAX]; // one-shots: each plays once
    int shot_count;
    struct cue loops[LOOPS_MAX]; // such as an engine: each plays while every tick names it
    const char *music;           // also loops; a change is crossfaded
};

// Adds a shot, unless the tick is already full of them.
static inline void cues_add(struct cues *cues, struct cue cue)
{
    if (cues->shot_count < CUES_MAX)
        cues->shots[cues->shot_count++] = cue;
}

// Adds a shot, as recorded.
static inline void cues_play(struct cues *cues, const char *name)
{
    cues_add(cues, (struct cue){.name = name, .volume = 1, .pitch = 1});
}
