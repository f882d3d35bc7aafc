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

enum { ORDERS_MAX = 32, STALE_TICKS = TICKS_FROM_MS(250) };

#define MAX_VOLUME 4.0f
#define MAX_PITCH 8.0f
#define MUSIC_GAIN 0.55f // every file is equally loud, and effects must carry over the music
#define VOLUME_RAMP_PER_FRAME (1.0f / (0.03f * SOUND_RATE))

// One tick's cues with their names looked up, on the way to the audio thread.
struct order {
    uint32_t tick;
    struct playing shots[CUES_MAX], drones[DRONES_MAX];
    int shot_count;
    int piece;
    float gains[SOUND_KIND_COUNT];
};

struct mixer {
    // Shared.
    struct bank bank;
    struct music music;
    struct queue orders;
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
    struct order order;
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
    queue_init(&mixer->orders, sizeof(struct order), ORDERS_MAX);
    sem_init(&mixer->loader_work, 0, 0);
    mixer_set_volumes(mixer, 100, 100);
    mixer->order.piece = NO_SOUND;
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
    queue_finish(&mixer->orders);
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
    const int index = names_find(&mixer->bank.names[kind], name);
    if (index == NO_SOUND && mixer->unknown_names++ == 0)
        log_message("there is no %s named %s", kind == SOUND_MUSIC ? "music" : "sound", name);
    return index;
}

// Unlike CLAMP, it also turns NaN into `low`.
static float limit(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static struct playing playing_from(struct mixer *mixer, const struct cue *cue)
{
    const int index = look_up(mixer, SOUND_EFFECT, cue->name);
    return (struct playing){
        .clip = index == NO_SOUND ? NULL : bank_clip(&mixer->bank, index),
        .volume = limit(cue->volume, 0, MAX_VOLUME),
        .pitch = limit(cue->pitch, 1 / MAX_PITCH, MAX_PITCH),
        .pan = limit(cue->pan, -1, 1),
    };
}

void mixer_submit(struct mixer *mixer, const struct cues *cues)
{
    struct order order = {.tick = ++mixer->tick, .piece = look_up(mixer, SOUND_MUSIC, cues->music)};
    memcpy(order.gains, mixer->wanted_gains, sizeof order.gains);
    for (int i = 0; i < cues->shot_count; i++) {
        const struct playing shot = playing_from(mixer, &cues->shots[i]);
        if (shot.clip && shot.volume > 0)
            order.shots[order.shot_count++] = shot;
    }
    for (int slot = 0; slot < DRONES_MAX; slot++)
        order.drones[slot] = playing_from(mixer, &cues->drones[slot]);
    queue_push(&mixer->orders, &order);
}

int mixer_unknown_names(const struct mixer *mixer)
{
    return mixer->unknown_names;
}

static void take_orders(struct mixer *mixer)
{
    for (struct order order; queue_pop(&mixer->orders, &order);) {
        if (mixer->tick - order.tick > STALE_TICKS)
            continue;
        if (mixer->order.tick == 0) // nothing is sounding yet, so there is nothing to ramp
            memcpy(mixer->gains, order.gains, sizeof mixer->gains);
        mixer->order = order;
        for (int i = 0; i < order.shot_count; i++)
            voices_shoot(&mixer->voices, order.shots[i]);
        for (int slot = 0; slot < DRONES_MAX; slot++)
            voices_drone(&mixer->voices, slot, order.drones[slot]);
    }
}

static void mix_block(struct mixer *mixer)
{
    struct block blocks[SOUND_KIND_COUNT] = {0}, sum = {0};
    voices_mix(&mixer->voices, &blocks[SOUND_EFFECT]);
    if (music_mix(&mixer->music, mixer->order.piece, &blocks[SOUND_MUSIC])) {
        if (mixer->offline)
            music_stream(&mixer->music, &mixer->bank);
        else
            sem_post(&mixer->loader_work);
    }
    for (int kind = 0; kind < SOUND_KIND_COUNT; kind++) {
        float *gain = &mixer->gains[kind];
        for (int i = 0; i < BLOCK_FRAMES; i++) {
            *gain = ramp(*gain, mixer->order.gains[kind], VOLUME_RAMP_PER_FRAME);
            for (int side = 0; side < 2; side++)
                sum.frames[i][side] += blocks[kind].frames[i][side] * *gain;
        }
    }
    limiter_pass(&mixer->limiter, &sum, mixer->mixed);
    mixer->mixed_left = BLOCK_FRAMES;
}

void mixer_mix(struct mixer *mixer, int16_t *samples, int frames)
{
    take_orders(mixer);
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
