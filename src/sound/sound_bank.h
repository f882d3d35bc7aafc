// The effects and music by name. Each name has a list of files, a theme's after ours, and uses the
// last good one. Names are added first and then never change; after that the loader thread decodes
// the effects into memory while other threads read them.
#pragma once

#include <stdatomic.h>

#include "base/error.h"
#include "base/name_table.h"
#include "sound/format.h"

enum {
    EFFECT_MAX_SECONDS = 15,
    ALL_EFFECTS_MAX_SECONDS = 240, // they stay in memory, at up to 192 KB a second
    MUSIC_MAX_SECONDS = 20 * 60,
    NO_SOUND = -1,
};

struct clip {
    int16_t *samples; // interleaved
    int length;       // in frames
    int channels;     // one if both sides are the same, which halves its memory
};

struct bank_entry {
    char **paths; // the last is preferred; the loader drops those that are bad
    int path_count;
    struct clip clip; // for an effect
    atomic_bool loaded;
};

static inline int16_t clip_sample(const struct clip *clip, int frame, int side)
{
    return clip->samples[frame * clip->channels + (side & (clip->channels - 1))];
}

// A zeroed bank is empty.
struct sound_bank {
    struct name_table names[SOUND_KIND_COUNT];
    struct bank_entry *entries[SOUND_KIND_COUNT];
    int loaded_frames;
    struct problems problems;
};

void bank_finish(struct sound_bank *bank);

void bank_add(struct sound_bank *bank, enum sound_kind kind, const char *name, const char *path);

// Decodes an effect or tests a piece of music, unless that is done. Only the loader may call it.
void bank_load(struct sound_bank *bank, enum sound_kind kind, int index);

// Returns an effect, or NULL if it is not loaded yet or has no good file.
const struct clip *bank_clip(const struct sound_bank *bank, int index);

// Returns a piece of music's file, or NULL if it has no good one. Only the loader may call it.
const char *bank_music_path(struct sound_bank *bank, int index);
