#include "tools/synth/song.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { STEPS_PER_BEAT = 4, LAYERS_MAX = 8 };

#define SOFT 0.45f
#define STEP_TOLERANCE 0.01f // triplets do not add up exactly

// A chord's tones in semitones above its root. A triad's fourth tone is the octave.
static const struct {
    const char *suffix;
    int tones[CHORD_TONES];
} SHAPES[] = {
    {"", {0, 4, 7, 12}},     {"m", {0, 3, 7, 12}},   {"7", {0, 4, 7, 10}},  {"m7", {0, 3, 7, 10}},
    {"maj7", {0, 4, 7, 11}}, {"sus", {0, 5, 7, 12}}, {"dim", {0, 3, 6, 9}}, {"6", {0, 4, 7, 9}},
};

void song_init(struct song *song)
{
    *song = (struct song){.tempo = 120, .bar_steps = 4 * STEPS_PER_BEAT};
}

void song_finish(struct song *song)
{
    name_table_finish(&song->part_names);
    free(song->parts);
}

bool song_add_part(struct song *song, const char *name, struct error *error)
{
    if (name_table_find(&song->part_names, name) >= 0)
        return failure(error, "there is already a part named \"%s\"", name);
    const int index = name_table_add(&song->part_names, name);
    song->parts = reallocate(song->parts, index + 1, sizeof(struct song_part));
    song->parts[index].line_count = 0;
    return true;
}

static struct song_line *line_for(struct song_part *part, int voice)
{
    for (int i = 0; i < part->line_count; i++) {
        if (part->lines[i].voice == voice)
            return &part->lines[i];
    }
    if (part->line_count == PART_LINES_MAX)
        return NULL;
    part->lines[part->line_count] = (struct song_line){.voice = voice};
    return &part->lines[part->line_count++];
}

static bool add_event(struct song_line *line, struct song_event event, float steps,
                      struct error *error)
{
    if (line->event_count == LINE_EVENTS_MAX)
        return failure(error, "a voice has at most %d notes in a part", LINE_EVENTS_MAX);
    event.step = line->steps;
    event.steps = steps;
    line->events[line->event_count++] = event;
    return true;
}

static bool read_chord(const char *text, struct song_event *event)
{
    event->kind = EVENT_CHORD_CHANGE;
    if (!read_note_letter(&text, &event->semitones))
        return false;
    for (event->degree = 0; event->degree < COUNT_OF(SHAPES); event->degree++) {
        if (text_equal(text, SHAPES[event->degree].suffix))
            return true;
    }
    return false;
}

static bool read_pitch(const char *text, struct song_event *event)
{
    const char *degree = *text ? strchr("1357", *text) : NULL;
    if (degree) {
        event->kind = EVENT_DEGREE;
        event->degree = (*text++ - '1') / 2;
        for (; *text == '\'' || *text == ','; text++)
            event->semitones += *text == ',' ? -12 : 12;
    } else if (*text == '*') {
        event->kind = EVENT_WHOLE_CHORD;
        text++;
    } else if (!read_note(&text, &event->semitones)) {
        return false;
    }
    if (*text == '?')
        event->volume = SOFT;
    return !text[*text == '?'];
}

static bool write_grid(struct song_line *line, const char *word, struct error *error)
{
    for (; *word; word++, line->steps++) {
        const struct song_event hit = {.kind = EVENT_HIT, .volume = *word == 'x' ? 1 : SOFT};
        if (*word != '.' && !add_event(line, hit, 1, error))
            return false;
    }
    return true;
}

// Pitches joined by "+", a chord's name or a rest, and then perhaps ":STEPS".
static bool write_notes(struct song_line *line, const char *word, float steps, struct error *error)
{
    struct text copy = text_format("%s", word);
    char *duration = copy.chars;
    char *pitches = strsep(&duration, ":");
    if (duration && !read_number(duration, 0.1f, 256, &steps, error))
        return false;
    const bool rest = line->voice != CHORDS && text_equal(pitches, "r");
    for (const char *pitch; !rest && (pitch = strsep(&pitches, "+"));) {
        struct song_event event = {.volume = 1};
        if (!(line->voice == CHORDS ? read_chord : read_pitch)(pitch, &event))
            return failure(error, "\"%s\" is not a %s", word,
                           line->voice == CHORDS ? "chord" : "note");
        if (!add_event(line, event, steps, error))
            return false;
    }
    line->steps += steps;
    line->last_duration = steps;
    return true;
}

bool song_write(struct song *song, int voice, const char *word, struct error *error)
{
    if (song->part_names.count == 0)
        song_add_part(song, "", error);
    struct song_line *line = line_for(&song->parts[song->part_names.count - 1], voice);
    if (!line)
        return failure(error, "a part has at most %d voices", PART_LINES_MAX);

    if (text_equal(word, "|")) {
        const float over = remainderf(line->steps, song->bar_steps);
        if (fabsf(over) > STEP_TOLERANCE)
            return failure(error, "bar %.0f is too %s by %g steps", line->steps / song->bar_steps,
                           over > 0 ? "long" : "short", fabsf(over));
        line->steps -= over;
        return true;
    }
    if (voice == CHORDS)
        return write_notes(line, word, song->bar_steps, error);
    if (!word[strspn(word, "xo.")])
        return write_grid(line, word, error);
    return write_notes(line, word, line->last_duration > 0 ? line->last_duration : 1, error);
}

float song_seconds(const struct song *song, float step)
{
    // Swing delays the middle of each beat, and the steps either side of it by half as much.
    const float from_beat = fabsf(remainderf(step, STEPS_PER_BEAT));
    return (step + song->swing * from_beat / 2) * 60 / (song->tempo * STEPS_PER_BEAT);
}

static const struct song_event *chord_at(const struct song_line *chords, float step)
{
    step = fmodf(step + STEP_TOLERANCE, chords->steps);
    const struct song_event *chord = &chords->events[chords->event_count - 1];
    while (chord->step > step)
        chord--;
    return chord;
}

// Returns the lowest note of a pitch class that is not below the voice's own pitch.
static int placed(const struct synth_voice *voice, int pitch_class)
{
    const int lowest = (int)lrintf(12 * log2f(voice->pitch.to / hertz_from_note(0)));
    return lowest + wrap(pitch_class - lowest, 12);
}

// Writes the frequencies that an event sounds, and returns how many.
static int pitches_of(const struct song_event *event, const struct song_event *chord,
                      const struct synth_voice *voice, float hertz[CHORD_TONES])
{
    if (event->kind == EVENT_NOTE || event->kind == EVENT_HIT) {
        hertz[0] = event->kind == EVENT_NOTE ? hertz_from_note(event->semitones) : 0;
        return 1;
    }
    if (!chord)
        return 0;
    const int *tones = SHAPES[chord->degree].tones;
    if (event->kind == EVENT_DEGREE) {
        hertz[0] = hertz_from_note(placed(voice, chord->semitones) + tones[event->degree] +
                                   event->semitones);
        return 1;
    }
    // Folding every chord into one octave keeps the movement between chords small.
    int count = 0;
    for (; count < CHORD_TONES && tones[count] < 12; count++)
        hertz[count] = hertz_from_note(placed(voice, chord->semitones + tones[count]));
    return count;
}

static bool play_line(const struct song *song, const struct song_line *line,
                      const struct song_line *chords, float steps, struct synth_score *score,
                      struct error *error)
{
    const char *name = score->voice_names.by_index[line->voice];
    const struct synth_voice *voice = &score->voices[line->voice];
    if (fabsf(remainderf(steps, line->steps)) > STEP_TOLERANCE)
        return failure(error, "the %g steps of %s do not go into %g", line->steps, name, steps);

    const int count = line->event_count * (int)lrintf(steps / line->steps);
    for (int i = 0; i < count; i++) {
        const struct song_event *event = &line->events[i % line->event_count];
        const int repeat = i / line->event_count;
        const float step = (float)repeat * line->steps + event->step;
        const float at = song_seconds(song, song->steps + step);
        const float length = song_seconds(song, song->steps + step + event->steps) - at;
        float hertz[CHORD_TONES];
        const int tones = pitches_of(event, chords ? chord_at(chords, step) : NULL, voice, hertz);
        if (tones == 0)
            return failure(error, "%s follows chords, but there are none", name);
        for (int tone = 0; tone < tones; tone++)
            score_play(score, voice, at, length, hertz[tone], event->volume);
    }
    return true;
}

bool song_play(struct song *song, const char *names, struct synth_score *score, struct error *error)
{
    const struct song_line *lines[LAYERS_MAX * PART_LINES_MAX], *chords = NULL;
    int count = 0, layers = 0;
    float steps = 0;
    struct text copy = text_format("%s", names);
    for (char *rest = copy.chars, *name; (name = strsep(&rest, "+"));) {
        const int index = name_table_find(&song->part_names, name);
        if (index < 0)
            return failure(error, "there is no part named \"%s\"", name);
        if (++layers > LAYERS_MAX)
            return failure(error, "at most %d parts play together", LAYERS_MAX);
        for (int i = 0; i < song->parts[index].line_count; i++) {
            const struct song_line *line = &song->parts[index].lines[i];
            steps = MAX(steps, line->steps);
            if (line->event_count > 0)
                *(line->voice == CHORDS ? &chords : &lines[count++]) = line;
        }
    }
    for (int i = 0; i < count; i++) {
        // The lines of a jingle, which has no named part, do not repeat.
        if (!play_line(song, lines[i], chords, *names ? steps : lines[i]->steps, score, error))
            return false;
    }
    song->steps += steps;
    return true;
}
