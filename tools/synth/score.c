#include "tools/synth/score.h"

#include <stdlib.h>

#define PLAIN_TONE_SECONDS 0.2f

void score_finish(struct synth_score *score)
{
    name_table_finish(&score->voice_names);
    free(score->voices);
    free(score->notes);
}

static struct slide scaled(struct slide slide, float factor)
{
    return (struct slide){slide.from * factor, slide.to * factor, slide.seconds};
}

void score_play(struct synth_score *score, const struct synth_voice *voice, float at, float length,
                float hertz, float volume)
{
    const float transposition = hertz > 0 ? hertz / voice->pitch.to : 1;
    note played = *voice;
    played.at += at;
    if (played.length == 0)
        played.length = length * voice->gate;
    if (played.length == 0)
        played.length = voice->decay > 0 ? voice->attack + voice->decay : PLAIN_TONE_SECONDS;
    played.pitch = scaled(voice->pitch, transposition);
    played.volume = scaled(voice->volume, volume);

    score->notes = reallocate(score->notes, score->note_count + 1, sizeof played);
    score->notes[score->note_count++] = played;
    if (voice->with >= 0) {
        const struct synth_voice *other = &score->voices[voice->with];
        score_play(score, other, played.at, length, hertz > 0 ? other->pitch.to * transposition : 0,
                   played.volume.from);
    }
}
