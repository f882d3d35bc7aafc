// Music as it is written: parts, each with chords and a line of notes for each voice, and the
// order in which the parts are played. Time is counted in steps, four to a beat.
#pragma once

#include "tools/synth/score.h"

enum { PART_LINES_MAX = 16, LINE_EVENTS_MAX = 512, CHORD_TONES = 4 };

enum event_kind { EVENT_NOTE, EVENT_HIT, EVENT_DEGREE, EVENT_WHOLE_CHORD, EVENT_CHORD_CHANGE };

struct song_event {
    enum event_kind kind;
    float step, steps, volume;
    int semitones; // a note above C0, a chord's root above C, or the octaves added to a degree
    int degree;    // counted through the chord's tones from 0; for a chord change, its shape
};

struct song_line {
    int voice; // CHORDS for the line of chords
    struct song_event events[LINE_EVENTS_MAX];
    int event_count;
    float steps, last_duration;
};

enum { CHORDS = -1 };

struct song_part {
    struct song_line lines[PART_LINES_MAX];
    int line_count;
};

struct song {
    struct name_table part_names;
    struct song_part *parts;
    float tempo, swing, bar_steps;
    float steps; // how much has been played
};

void song_init(struct song *song);
void song_finish(struct song *song);

// Begins a part, to which notes then go.
bool song_add_part(struct song *song, const char *name, struct error *error);

// Adds one word of notation to a voice's line in the latest part.
bool song_write(struct song *song, int voice, const char *word, struct error *error);

// Plays parts together, named as in "verse+drums", after all that was played before.
bool song_play(struct song *song, const char *names, struct synth_score *score,
               struct error *error);

// Returns the time of a step.
float song_seconds(const struct song *song, float step);
