#include "sound/mixer.h"

#include <math.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/thread.h"
#include "sound/limiter.h"
#include "sound/music.h"
#include "sound/voices.h"

enum { COMMANDS_MAX = 32, STALE_TICKS = TICKS_FROM_MS(250) };

#define MAX_VOLUME 4.0f
#define MAX_PITCH 8.0f
#define MUSIC_GAIN 0.55f // every file is equally loud, and effects must carry over the music
#define VOLUME_RAMP_PER_FRAME (1.0f / (0.03f * SOUND_RATE))

// One tick's cues with their names looked up, on the way to the audio thread.
struct mixer_command {
    uint32_t tick;
    struct voice_params shots[CUES_MAX], loops[LOOPS_MAX];
    int shot_count;
    int piece;
    float gains[SOUND_KIND_COUNT];
};

struct mixer {
    // Shared.
    struct sound_bank bank;
    struct music music;
    struct queue commands;
    _Atomic uint32_t tick;
    bool offline;
    sem_t loader_work;
    atomic_bool loaded, quitting;

    // The frame thread's.
    bool has_loader;
    pthread_t loader;
    float wanted_gains[SOUND_KIND_COUNT];
    int unknown_names;

    // The audio thread's.
    struct mixer_command command;
    float gains[SOUND_KIND_COUNT];
    struct voices voices;
    struct limiter limiter;
    struct stereo mixed[BLOCK_FRAMES];
    int mixed_left;
};

struct mixer *mixer_create(void)
{
    struct mixer *mixer = allocate(1, sizeof *mixer);
    music_init(&mixer->music);
    queue_init(&mixer->commands, sizeof(struct mixer_command), COMMANDS_MAX);
    sem_init(&mixer->loader_work, 0, 0);
    mixer_set_volumes(mixer, 100, 100);
    mixer->command.piece = NO_SOUND;
    return mixer;
}

void mixer_destroy(struct mixer *mixer)
{
    if (!mixer)
        return;
    if (mixer->has_loader) {
        mixer->quitting = true;
        sem_post(&mixer->loader_work);
        pthread_join(mixer->loader, NULL);
    }
    sem_destroy(&mixer->loader_work);
    queue_finish(&mixer->commands);
    music_finish(&mixer->music);
    bank_finish(&mixer->bank);
    free(mixer);
}

void mixer_add(struct mixer *mixer, enum sound_kind kind, const char *name, const char *path)
{
    assert(!mixer->has_loader && !mixer->offline);
    bank_add(&mixer->bank, kind, name, path);
}

static void load_all(struct mixer *mixer)
{
    for (int kind = 0; kind < SOUND_KIND_COUNT; kind++) {
        for (int i = 0; i < mixer->bank.names[kind].count && !mixer->quitting; i++) {
            bank_load(&mixer->bank, kind, i);
            music_stream(&mixer->music, &mixer->bank);
        }
    }
    mixer->loaded = true;
}

static void *run_loader(void *context)
{
    struct mixer *mixer = context;
    load_all(mixer);
    while (!mixer->quitting) {
        music_stream(&mixer->music, &mixer->bank);
        sem_wait(&mixer->loader_work);
    }
    return NULL;
}

void mixer_start(struct mixer *mixer, enum mixer_pace pace)
{
    if (pace == MIXER_OFFLINE) {
        mixer->offline = true;
        load_all(mixer);
        return;
    }
    mixer->has_loader = true;
    mixer->loader = thread_start("sound loader", run_loader, mixer);
}

const struct problems *mixer_problems(const struct mixer *mixer)
{
    return mixer->loaded ? &mixer->bank.problems : NULL;
}

// Squared, so that each step of the setting sounds about as large as the last.
static float gain_from_percent(int percent)
{
    return (float)(percent * percent) / (100 * 100);
}

void mixer_set_volumes(struct mixer *mixer, int volume, int music_volume)
{
    const float gain = gain_from_percent(volume);
    mixer->wanted_gains[SOUND_EFFECT] = gain;
    mixer->wanted_gains[SOUND_MUSIC] = gain * gain_from_percent(music_volume) * MUSIC_GAIN;
}

static int look_up(struct mixer *mixer, enum sound_kind kind, const char *name)
{
    if (!name)
        return NO_SOUND;
    const int index = name_table_find(&mixer->bank.names[kind], name);
    if (index == NO_SOUND && mixer->unknown_names++ == 0)
        log_message("there is no %s named %s", kind == SOUND_MUSIC ? "music" : "sound", name);
    return index;
}

// Unlike CLAMP, it also turns NaN into `low`.
static float limit(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static struct voice_params params_from_cue(struct mixer *mixer, const struct cue *cue)
{
    const int index = look_up(mixer, SOUND_EFFECT, cue->name);
    return (struct voice_params){
        .clip = index == NO_SOUND ? NULL : bank_clip(&mixer->bank, index),
        .volume = limit(cue->volume, 0, MAX_VOLUME),
        .pitch = limit(cue->pitch, 1 / MAX_PITCH, MAX_PITCH),
        .pan = limit(cue->pan, -1, 1),
    };
}

void mixer_submit(struct mixer *mixer, const struct cues *cues)
{
    struct mixer_command command = {.tick = ++mixer->tick,
                                    .piece = look_up(mixer, SOUND_MUSIC, cues->music)};
    memcpy(command.gains, mixer->wanted_gains, sizeof command.gains);
    for (int i = 0; i < cues->shot_count; i++) {
        const struct voice_params shot = params_from_cue(mixer, &cues->shots[i]);
        if (shot.clip && shot.volume > 0)
            command.shots[command.shot_count++] = shot;
    }
    for (int slot = 0; slot < LOOPS_MAX; slot++)
        command.loops[slot] = params_from_cue(mixer, &cues->loops[slot]);
    queue_push(&mixer->commands, &command);
}

int mixer_unknown_names(const struct mixer *mixer)
{
    return mixer->unknown_names;
}

static void run_commands(struct mixer *mixer)
{
    for (struct mixer_command command; queue_pop(&mixer->commands, &command);) {
        if (mixer->tick - command.tick > STALE_TICKS)
            continue;
        if (mixer->command.tick == 0) // nothing is sounding yet, so there is nothing to ramp
            memcpy(mixer->gains, command.gains, sizeof mixer->gains);
        mixer->command = command;
        for (int i = 0; i < command.shot_count; i++)
            voices_play_once(&mixer->voices, command.shots[i]);
        for (int slot = 0; slot < LOOPS_MAX; slot++)
            voices_set_loop(&mixer->voices, slot, command.loops[slot]);
    }
}

static void mix_block(struct mixer *mixer)
{
    struct block blocks[SOUND_KIND_COUNT] = {0}, sum = {0};
    voices_mix(&mixer->voices, &blocks[SOUND_EFFECT]);
    if (music_mix(&mixer->music, mixer->command.piece, &blocks[SOUND_MUSIC])) {
        if (mixer->offline)
            music_stream(&mixer->music, &mixer->bank);
        else
            sem_post(&mixer->loader_work);
    }
    for (int kind = 0; kind < SOUND_KIND_COUNT; kind++) {
        float *gain = &mixer->gains[kind];
        for (int i = 0; i < BLOCK_FRAMES; i++) {
            *gain = ramp(*gain, mixer->command.gains[kind], VOLUME_RAMP_PER_FRAME);
            for (int side = 0; side < 2; side++)
                sum.frames[i][side] += blocks[kind].frames[i][side] * *gain;
        }
    }
    limiter_pass(&mixer->limiter, &sum, mixer->mixed);
    mixer->mixed_left = BLOCK_FRAMES;
}

void mixer_mix(struct mixer *mixer, int16_t *samples, int frames)
{
    run_commands(mixer);
    while (frames > 0) {
        if (mixer->mixed_left == 0)
            mix_block(mixer);
        const int count = MIN(frames, mixer->mixed_left);
        memcpy(samples, &mixer->mixed[BLOCK_FRAMES - mixer->mixed_left],
               count * sizeof(struct stereo));
        mixer->mixed_left -= count;
        samples += 2 * count;
        frames -= count;
    }
}
