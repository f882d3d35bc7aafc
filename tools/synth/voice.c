#include "tools/synth/voice.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum form { NUMBER, SLIDE };

struct voice_property {
    const char *name;
    size_t offset;
    enum form form;
    float low, high;
};

#define PROPERTY(field, ...) \
    { \
#field, offsetof(struct synth_voice, field), __VA_ARGS__ \
    }

static const struct voice_property PROPERTIES[] = {
    PROPERTY(pitch, SLIDE, 1, 20000),
    PROPERTY(width, SLIDE, 0.02f, 0.98f),
    PROPERTY(fm, SLIDE, 0, 30),
    PROPERTY(lowpass, SLIDE, 20, 20000),
    PROPERTY(highpass, SLIDE, 20, 20000),
    PROPERTY(bandpass, SLIDE, 20, 20000),
    PROPERTY(volume, SLIDE, 0, 20),
    PROPERTY(pan, SLIDE, -1, 1),
    PROPERTY(rate, SLIDE, 0, 200),
    PROPERTY(at, NUMBER, 0, 10),
    PROPERTY(length, NUMBER, 0, 10),
    PROPERTY(gate, NUMBER, 0.05f, 4),
    PROPERTY(attack, NUMBER, 0.0005f, 5),
    PROPERTY(decay, NUMBER, 0, 10),
    PROPERTY(sustain, NUMBER, 0, 1),
    PROPERTY(release, NUMBER, 0.002f, 3),
    PROPERTY(ratio, NUMBER, 0.01f, 32),
    PROPERTY(detune, NUMBER, 0, 100),
    PROPERTY(resonance, NUMBER, 0.3f, 30),
    PROPERTY(vibrato, NUMBER, 0, 24),
    PROPERTY(tremolo, NUMBER, 0, 1),
    PROPERTY(drive, NUMBER, 0, 30),
    PROPERTY(echo, NUMBER, 0, 1),
    PROPERTY(reverb, NUMBER, 0, 1),
};

static const char *const WAVE_NAMES[WAVE_COUNT] = {
    "sine", "triangle", "saw", "square", "noise", "metal", "pluck",
};

struct synth_voice voice_default(void)
{
    return (struct synth_voice){
        .pitch = {440, 440, 0},
        .width = {0.5f, 0.5f, 0},
        .volume = {1, 1, 0},
        .rate = {6, 6, 0},
        .gate = 0.9f,
        .attack = 0.002f,
        .release = 0.03f,
        .ratio = 1,
        .resonance = 0.7f,
        .with = -1,
    };
}

bool read_number(const char *word, float low, float high, float *number, struct error *error)
{
    char *end;
    *number = strtof(word, &end);
    return (end > word && !*end && *number >= low && *number <= high) ||
           failure(error, "\"%s\" is not a number from %g to %g", word, low, high);
}

bool read_note_letter(const char **text, int *semitones)
{
    static const int FROM_A[] = {9, 11, 0, 2, 4, 5, 7};
    const int letter = tolower((unsigned char)**text) - 'a';
    if (letter < 0 || letter >= COUNT_OF(FROM_A))
        return false;
    const int shift = ((*text)[1] == '#') - ((*text)[1] == 'b');
    *semitones = FROM_A[letter] + shift;
    *text += shift ? 2 : 1;
    return true;
}

bool read_note(const char **text, int *note)
{
    if (!read_note_letter(text, note) || **text < '0' || **text > '8')
        return false;
    *note += 12 * (*(*text)++ - '0');
    return true;
}

float hertz_from_note(int note)
{
    enum { A4 = 4 * 12 + 9 };
    return 440 * exp2f((float)(note - A4) / 12);
}

static bool read_end(const struct voice_property *property, const char *word, float *number,
                     struct error *error)
{
    const char *rest = word;
    int note;
    if (!read_note(&rest, &note) || *rest)
        return read_number(word, property->low, property->high, number, error);
    *number = hertz_from_note(note);
    return (*number >= property->low && *number <= property->high) ||
           failure(error, "%s cannot be the note %s", property->name, word);
}

// FROM, FROM>TO or FROM>TO/SECONDS.
static bool read_slide(const struct voice_property *property, const char *value,
                       struct slide *slide, struct error *error)
{
    struct text copy = text_format("%s", value);
    char *rest = copy.chars;
    const char *from = strsep(&rest, ">");
    const char *to = rest ? strsep(&rest, "/") : from;
    slide->seconds = 0;
    return read_end(property, from, &slide->from, error) &&
           read_end(property, to, &slide->to, error) &&
           (!rest || read_number(rest, 0.001f, 10, &slide->seconds, error));
}

static bool read_wave(const char *value, enum wave *wave, struct error *error)
{
    for (*wave = 0; *wave < WAVE_COUNT; (*wave)++) {
        if (text_equal(value, WAVE_NAMES[*wave]))
            return true;
    }
    return failure(error, "there is no wave named \"%s\"", value);
}

bool voice_set(struct synth_voice *voice, const char *key, const char *value, struct error *error)
{
    if (text_equal(key, "wave"))
        return read_wave(value, &voice->wave, error);
    for (int i = 0; i < COUNT_OF(PROPERTIES); i++) {
        const struct voice_property *property = &PROPERTIES[i];
        if (!text_equal(key, property->name))
            continue;
        void *field = (char *)voice + property->offset;
        return property->form == SLIDE
                   ? read_slide(property, value, field, error)
                   : read_number(value, property->low, property->high, field, error);
    }
    return failure(error, "there is no property named \"%s\"", key);
}
