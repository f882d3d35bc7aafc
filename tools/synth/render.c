#include "tools/synth/render.h"

#include "tools/synth/filter.h"
#include "tools/synth/oscillator.h"

enum { CONTROL_FRAMES = 16, TAIL_SECONDS = 4 };
enum { LOWPASS, HIGHPASS, BANDPASS, FILTER_COUNT };
enum { DRY, ECHO, REVERB, BUS_COUNT };

#define DECAY_DEPTH 4.6f        // a decay's time is that to fall by 40 dB
#define VIBRATO_ONSET 0.25f     // seconds, so that short notes stay plain
#define DRONE_OVERLAP 0.05f     // seconds over which a note as long as the loop joins itself
#define DETUNED_SIDE_SHARE 0.3f // how much of the far copy of a detuned wave each side hears

// A note as it sounds.
struct note_player {
    note note;
    bool drone;
    struct oscillator oscillators[2];
    struct timbre timbres[2];
    struct synth_filter filters[FILTER_COUNT][2];
    float lfo; // the phase of vibrato and tremolo, in cycles
    float gains[2];
};

static float progress(const struct slide *slide, const note *played, float time)
{
    if (slide->seconds == 0)
        return MIN(time / played->length, 1);
    const float left = 1 - MIN(time / slide->seconds, 1);
    return 1 - left * left * left;
}

static float amount_at(const struct slide *slide, const note *played, float time)
{
    return slide->from + (slide->to - slide->from) * progress(slide, played, time);
}

// Frequencies slide by equal musical steps.
static float hertz_at(const struct slide *slide, const note *played, float time)
{
    return slide->from * powf(slide->to / slide->from, progress(slide, played, time));
}

static float smooth(float t)
{
    return t >= 1 ? 1 : t <= 0 ? 0 : t * t * (3 - 2 * t);
}

static float envelope(const note *played, float time)
{
    const float decayed =
        played->decay > 0 ? expf(-DECAY_DEPTH * MAX(time - played->attack, 0) / played->decay) : 1;
    return smooth(time / played->attack) * (played->sustain + (1 - played->sustain) * decayed) *
           (1 - smooth((time - played->length) / played->release));
}

// Sets all that changes slowly to its value at `time`.
static void update_controls(struct note_player *player, float time)
{
    const note *played = &player->note;
    player->lfo += amount_at(&played->rate, played, time) * CONTROL_FRAMES / SOUND_RATE;
    const float lfo = sinf(2 * PI * player->lfo);
    const float vibrato =
        played->vibrato * lfo * (player->drone ? 1 : smooth(time / VIBRATO_ONSET));
    const float hertz = hertz_at(&played->pitch, played, time);
    const float volume = amount_at(&played->volume, played, time) * envelope(played, time) *
                         (1 - played->tremolo * (1 - lfo) / 2);
    const float pan = amount_at(&played->pan, played, time);
    const struct slide *cutoffs[] = {&played->lowpass, &played->highpass, &played->bandpass};

    for (int side = 0; side < 2; side++) {
        const float sign = side == 0 ? -1 : 1;
        const float step = hertz * exp2f((vibrato + sign * played->detune / 100) / 12) / SOUND_RATE;
        player->timbres[side] = (struct timbre){
            .wave = played->wave,
            .step = MIN(step, 0.45f),
            .width = amount_at(&played->width, played, time),
            .fm = amount_at(&played->fm, played, time),
            .ratio = played->ratio,
        };
        player->gains[side] = volume * sqrtf(MAX(1 + sign * pan, 0));
        for (int kind = 0; kind < FILTER_COUNT; kind++) {
            if (cutoffs[kind]->from > 0)
                filter_tune(&player->filters[kind][side], hertz_at(cutoffs[kind], played, time),
                            played->resonance);
        }
    }
}

static float shape(struct note_player *player, int side, float sample)
{
    const note *played = &player->note;
    if (played->drive > 0)
        sample = tanhf(sample * (1 + played->drive));
    if (played->lowpass.from > 0)
        sample = filter_pass(&player->filters[LOWPASS][side], sample).low;
    if (played->highpass.from > 0)
        sample = filter_pass(&player->filters[HIGHPASS][side], sample).high;
    if (played->bandpass.from > 0)
        sample = filter_pass(&player->filters[BANDPASS][side], sample).band;
    return sample;
}

static void next_frame(struct note_player *player, float frame[2])
{
    const float first = oscillator_next(&player->oscillators[0], &player->timbres[0]);
    if (player->note.detune == 0) {
        frame[0] = frame[1] = shape(player, 0, first);
        return;
    }
    const float second = oscillator_next(&player->oscillators[1], &player->timbres[1]);
    frame[0] = shape(player, 0, first + (second - first) * DETUNED_SIDE_SHARE);
    frame[1] = shape(player, 1, second + (first - second) * DETUNED_SIDE_SHARE);
}

static int end_frame(const note *played)
{
    return (int)((played->at + played->length + played->release + DRONE_OVERLAP) * SOUND_RATE);
}

static void render_note(const struct synth_score *score, int index,
                        struct synth_buffer buses[BUS_COUNT])
{
    struct note_player player = {.note = score->notes[index]};
    note *played = &player.note;
    player.drone = played->length == score->loop_seconds;
    if (player.drone)
        played->attack = played->release = DRONE_OVERLAP;
    for (int i = 0; i < 2; i++)
        oscillator_init(&player.oscillators[i], 0.23f * (float)i, 2 * index + i);

    const float sends[BUS_COUNT] = {1, played->echo, played->reverb};
    const int start = (int)lrintf(played->at * SOUND_RATE);
    const int length = (int)((played->length + played->release) * SOUND_RATE);
    for (int done = 0; done < length; done += CONTROL_FRAMES) {
        const float before[2] = {player.gains[0], player.gains[1]};
        update_controls(&player, (float)(done + CONTROL_FRAMES) / SOUND_RATE);
        for (int i = 0; i < CONTROL_FRAMES; i++) {
            float frame[2];
            next_frame(&player, frame);
            for (int side = 0; side < 2; side++) {
                const float gain =
                    before[side] + (player.gains[side] - before[side]) * (float)i / CONTROL_FRAMES;
                for (int bus = 0; bus < BUS_COUNT; bus++)
                    buses[bus].frames[start + done + i][side] += frame[side] * gain * sends[bus];
            }
        }
    }
}

struct synth_buffer render_score(const struct synth_score *score)
{
    const int loop = (int)lrintf(score->loop_seconds * SOUND_RATE);
    int length = loop;
    for (int i = 0; i < score->note_count; i++)
        length = MAX(length, end_frame(&score->notes[i]));
    struct synth_buffer buses[BUS_COUNT];
    for (int bus = 0; bus < BUS_COUNT; bus++)
        buffer_init(&buses[bus], length + TAIL_SECONDS * SOUND_RATE);
    for (int i = 0; i < score->note_count; i++)
        render_note(score, i, buses);

    struct synth_buffer buffer = buses[DRY];
    buffer_add_echo(&buffer, &buses[ECHO], score->echo_seconds);
    buffer_add_reverb(&buffer, &buses[REVERB], score->room_seconds);
    buffer_finish(&buses[ECHO]);
    buffer_finish(&buses[REVERB]);
    buffer_remove_rumble(&buffer);
    if (loop)
        buffer_fold(&buffer, loop);
    else
        buffer_trim(&buffer);
    buffer_level(&buffer, loop ? loop : SHOT_WINDOW_FRAMES);
    return buffer;
}
