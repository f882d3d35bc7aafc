#include "sound/voices.h"

#include <math.h>

enum {
    FRACTION_BITS = 32,
    EDGE_FRAMES = 48, // a shot fades over this much of each end, in case its file does not
};

#define ONE_FRAME ((int64_t)1 << FRACTION_BITS)

// Gains move this far in a block: a one-shot fades out in 5 ms, and a loop in 33 ms.
#define SHOT_RAMP (1.0f / 8)
#define LOOP_RAMP (1.0f / 50)

// A voice's pitch moves this share of the way to its target in a block, to smooth each tick's step.
#define GLIDE 0.04f

// Panning turns down the far side only, so that a centred sound is as recorded.
static float wanted_gain(const struct mixer_voice *voice, int side)
{
    const float away = side == 0 ? voice->wanted.pan : -voice->wanted.pan;
    return voice->stopping ? 0 : voice->wanted.volume * (1 - MAX(away, 0));
}

static struct mixer_voice *start(struct voices *voices, struct voice_params params, bool is_loop)
{
    for (struct mixer_voice *voice = voices->all; voice < voices->all + VOICES_MAX; voice++) {
        if (!voice->wanted.clip) {
            *voice =
                (struct mixer_voice){.wanted = params, .is_loop = is_loop, .pitch = params.pitch};
            return voice;
        }
    }
    return NULL;
}

static void stop(struct mixer_voice *voice)
{
    voice->stopping = true;
    if (voice->age == 0)
        voice->wanted.clip = NULL;
}

void voices_play_once(struct voices *voices, struct voice_params params)
{
    int heard = 0;
    struct mixer_voice *oldest = NULL;
    for (struct mixer_voice *voice = voices->all; voice < voices->all + VOICES_MAX; voice++) {
        if (voice->wanted.clip && !voice->is_loop && !voice->stopping) {
            heard++;
            oldest = oldest && oldest->age >= voice->age ? oldest : voice;
        }
    }
    if (heard == SHOTS_MAX)
        stop(oldest);

    struct mixer_voice *voice = start(voices, params, false);
    for (int side = 0; voice && side < 2; side++)
        voice->gains[side] = wanted_gain(voice, side);
}

void voices_set_loop(struct voices *voices, int slot, struct voice_params params)
{
    struct mixer_voice *voice = voices->loops[slot];
    if (voice && voice->wanted.clip == params.clip) {
        voice->wanted = params;
        return;
    }
    if (voice)
        stop(voice);
    voices->loops[slot] = params.clip ? start(voices, params, true) : NULL;
}

// A Catmull-Rom curve through four samples, between the middle two.
static float interpolate(float a, float b, float c, float d, float t)
{
    return b + 0.5f * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

// Returns the frame that stands for `index`, which may be past an end of the clip.
static int frame_at(const struct mixer_voice *voice, int index)
{
    const int length = voice->wanted.clip->length;
    if (index >= 0 && index < length)
        return index;
    return voice->is_loop ? wrap(index, length) : CLAMP(index, 0, length - 1);
}

static void mix_voice(struct mixer_voice *voice, struct block *block)
{
    float gains[2], slopes[2];
    for (int side = 0; side < 2; side++) {
        gains[side] = voice->gains[side];
        voice->gains[side] =
            ramp(gains[side], wanted_gain(voice, side), voice->is_loop ? LOOP_RAMP : SHOT_RAMP);
        slopes[side] = (voice->gains[side] - gains[side]) / BLOCK_FRAMES;
    }
    voice->pitch += (voice->wanted.pitch - voice->pitch) * GLIDE;
    const int64_t step = llrintf(voice->pitch * (float)ONE_FRAME);
    const struct clip *clip = voice->wanted.clip;
    const int length = clip->length;
    const int64_t end = length * ONE_FRAME;

    for (int i = 0; i < BLOCK_FRAMES && voice->position < end; i++) {
        const int index = (int)(voice->position >> FRACTION_BITS);
        const float t = (float)(uint32_t)voice->position / (float)ONE_FRAME;
        const int from_edge = voice->is_loop ? EDGE_FRAMES : MIN(index, length - 1 - index);
        const float fade = (float)MIN(from_edge, EDGE_FRAMES) / EDGE_FRAMES;
        const int a = frame_at(voice, index - 1), c = frame_at(voice, index + 1),
                  d = frame_at(voice, index + 2);
        for (int side = 0; side < 2; side++) {
            const float sample =
                interpolate(clip_sample(clip, a, side), clip_sample(clip, index, side),
                            clip_sample(clip, c, side), clip_sample(clip, d, side), t);
            block->frames[i][side] += sample * fade * (gains[side] + slopes[side] * (float)i);
        }
        voice->position += step;
        if (voice->is_loop && voice->position >= end)
            voice->position %= end;
    }
    voice->age++;
    if (voice->position >= end || (voice->stopping && voice->gains[0] + voice->gains[1] == 0))
        voice->wanted.clip = NULL;
}

void voices_mix(struct voices *voices, struct block *block)
{
    for (struct mixer_voice *voice = voices->all; voice < voices->all + VOICES_MAX; voice++) {
        if (voice->wanted.clip)
            mix_voice(voice, block);
    }
}
