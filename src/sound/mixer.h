// Turns cues into 48 kHz stereo, without clicks or clipping. Add the files, start it, then submit
// each tick's cues on the frame thread while the audio thread calls `mixer_mix`. Neither of them
// ever waits, allocates or reads a file: a loader thread decodes effects and streams the music.
#pragma once

#include "base/error.h"
#include "sound/cue.h"
#include "sound/format.h"

enum mixer_pace {
    MIXER_LIVE,    // an effect asked for before the loader reaches it is skipped
    MIXER_OFFLINE, // no thread: callers do the loader's work, so that a run repeats exactly
};

struct mixer;

struct mixer *mixer_create(void);

// Call it once the audio thread has stopped. It takes NULL.
void mixer_destroy(struct mixer *mixer);

// Adds a sound file under a name, before `mixer_start`. A name's last file is the one played; if
// that is bad it becomes a problem, and the one before it is tried.
void mixer_add(struct mixer *mixer, enum sound_kind kind, const char *name, const char *path);

// Begins loading. Offline, it returns when that is done. Live, the mixer may be in use already.
void mixer_start(struct mixer *mixer, enum mixer_pace pace);

// Returns what was wrong with the files, or NULL while they are still loading.
const struct problems *mixer_problems(const struct mixer *mixer);

// Takes two percentages, which hold from the next `mixer_submit`. Both begin at 100.
void mixer_set_volumes(struct mixer *mixer, int volume, int music_volume);

// Hands over one tick's cues. Shots that nobody mixes within a quarter of a second are dropped.
void mixer_submit(struct mixer *mixer, const struct cues *cues);

// Returns how many cues have named a sound that was never added. The first is logged.
int mixer_unknown_names(const struct mixer *mixer);

// Fills `frames` pairs of samples. Offline, ask for SOUND_FRAMES_PER_TICK after each submit.
void mixer_mix(struct mixer *mixer, int16_t *samples, int frames);
