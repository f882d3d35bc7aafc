// A parsed source file: a list of timed notes, and the loop, echo and reverb settings.
#pragma once

#include "base/name_table.h"
#include "tools/synth/voice.h"

// A voice whose `at`, `length` and `pitch` are all settled.
typedef struct synth_voice note;

// A zeroed score is empty.
struct synth_score {
    struct name_table voice_names;
    struct synth_voice *voices;
    note *notes;
    int note_count;
    float loop_seconds; // zero for a sound that plays once
    float echo_seconds, room_seconds;
};

void score_finish(struct synth_score *score);

// Adds a voice's note, and those of the voices that go with it. `at` and `length` are in seconds,
// and count only where the voice has none of its own; `hertz` is zero for the voice's own pitch.
void score_play(struct synth_score *score, const struct synth_voice *voice, float at, float length,
                float hertz, float volume);
