// A voice is how a note sounds: a wave, through filters, under an envelope. Its fields are the
// properties in docs/synth.md.
#pragma once

#include "base/error.h"

enum wave {
    WAVE_SINE,
    WAVE_TRIANGLE,
    WAVE_SAW,
    WAVE_SQUARE,
    WAVE_NOISE,
    WAVE_METAL,
    WAVE_PLUCK,
    WAVE_COUNT,
};

// A value that moves during a note. With no `seconds`, it takes the whole note.
struct slide {
    float from, to, seconds;
};

struct synth_voice {
    enum wave wave;
    struct slide pitch, width, fm, lowpass, highpass, bandpass, volume, pan, rate;
    float at, length, gate, attack, decay, sustain, release;
    float ratio, detune, resonance, vibrato, tremolo, drive, echo, reverb;
    int with; // the index of a voice that sounds along with this one, or -1
};

// Returns a plain sine at concert pitch.
struct synth_voice voice_default(void);

// Sets any property but `with`.
bool voice_set(struct synth_voice *voice, const char *key, const char *value, struct error *error);

// Reads a whole word as a number within a range.
bool read_number(const char *word, float low, float high, float *number, struct error *error);

// Reads a letter and any sharp or flat as semitones above C, and moves past them.
bool read_note_letter(const char **text, int *semitones);

// Reads a note such as "f#4" as semitones above C0, and moves past it.
bool read_note(const char **text, int *note);

float hertz_from_note(int note);
