#include "platform/alsa/playback.h"

#include <alsa/asoundlib.h>
#include <stdatomic.h>

#include "base/thread.h"
#include "base/time.h"
#include "platform/system/clock.h"

enum {
    PERIODS = 4,
    REALTIME_PRIORITY = 10,
    WAIT_MS = 50,
    STALLED_AFTER_WAITS = 60,
    GROW_WITHIN_SECONDS = 10, // one underrun alone is not worth the lag of a larger buffer
    SHRINK_AFTER_SECONDS = 600,
    KERNEL_ENOTSUPP = 524,
};

struct playback {
    snd_pcm_t *pcm;
    audio_mix *mix;
    void *context;
    pthread_t thread;
    atomic_bool stopping;
    atomic_int failure, buffer_frames, underruns, seconds_played;

    // The audio thread's. Times are counts of frames written.
    int asked_frames, period_frames;
    int least_frames; // the smallest buffer still worth trying
    bool shrunk;      // by the last change
    int64_t written, last_underrun, last_change, last_sound;
    int16_t samples[2 * LARGEST_BUFFER_FRAMES];
};

static int configure_hardware(struct playback *playback, int frames)
{
    snd_pcm_t *pcm = playback->pcm;
    snd_pcm_hw_params_t *params;
    snd_pcm_hw_params_alloca(&params);
    snd_pcm_uframes_t period = frames / PERIODS;
    unsigned least_periods = 2;
    int result;
    if ((result = snd_pcm_hw_params_any(pcm, params)) < 0 ||
        (result = snd_pcm_hw_params_set_access(pcm, params, SND_PCM_ACCESS_RW_INTERLEAVED)) < 0 ||
        (result = snd_pcm_hw_params_set_format(pcm, params, SND_PCM_FORMAT_S16)) < 0 ||
        (result = snd_pcm_hw_params_set_channels(pcm, params, 2)) < 0 ||
        (result = snd_pcm_hw_params_set_rate(pcm, params, PLAYBACK_RATE, 0)) < 0 ||
        (result = snd_pcm_hw_params_set_periods_min(pcm, params, &least_periods, NULL)) < 0 ||
        (result = snd_pcm_hw_params_set_period_size_near(pcm, params, &period, NULL)) < 0)
        return result;
    // A card that insists on long periods, as a Pi's jack does, needs as many of them as any other.
    snd_pcm_uframes_t buffer =
        MAX((snd_pcm_uframes_t)frames, MIN(PERIODS * period, LARGEST_BUFFER_FRAMES));
    if ((result = snd_pcm_hw_params_set_buffer_size_near(pcm, params, &buffer)) < 0 ||
        (result = snd_pcm_hw_params(pcm, params)) < 0)
        return result;
    playback->asked_frames = frames;
    playback->period_frames = (int)MIN(period, LARGEST_BUFFER_FRAMES);
    playback->buffer_frames = (int)buffer;
    playback->last_change = playback->written;
    return 0;
}

// The card starts once its buffer is full, and wakes us whenever a period is free.
static int configure(struct playback *playback, int frames)
{
    snd_pcm_t *pcm = playback->pcm;
    snd_pcm_sw_params_t *params;
    snd_pcm_sw_params_alloca(&params);
    int result = configure_hardware(playback, frames);
    if (result < 0 || (result = snd_pcm_sw_params_current(pcm, params)) < 0)
        return result;
    const int period = playback->period_frames;
    snd_pcm_sw_params_set_avail_min(pcm, params, period);
    snd_pcm_sw_params_set_start_threshold(pcm, params, playback->buffer_frames / period * period);
    return snd_pcm_sw_params(pcm, params);
}

static int resize(struct playback *playback, int frames)
{
    playback->shrunk = frames < playback->asked_frames;
    snd_pcm_drop(playback->pcm);
    snd_pcm_hw_free(playback->pcm);
    return configure(playback, frames);
}

static void ignore_message(const char *file, int line, const char *function, int code,
                           const char *format, va_list arguments)
{
    (void)file, (void)line, (void)function, (void)code, (void)format, (void)arguments;
}

int playback_open(struct playback **playback, const char *name)
{
    // alsa-lib would print every route that fails, at every retry.
    snd_lib_error_set_local(ignore_message);
    struct playback *opened = allocate(1, sizeof *opened);
    int result = snd_pcm_open(&opened->pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
    if (result >= 0 && (result = configure(opened, SMALLEST_BUFFER_FRAMES)) < 0)
        snd_pcm_close(opened->pcm);
    if (result < 0) {
        free(opened);
        return result;
    }
    opened->least_frames = opened->buffer_frames;
    *playback = opened;
    return 0;
}

static nanos duration_of(int frames)
{
    return frames * SECOND / PLAYBACK_RATE;
}

static int recover_from_underrun(struct playback *playback)
{
    const bool repeated = playback->underruns++ > 0 && playback->written - playback->last_underrun <
                                                           GROW_WITHIN_SECONDS * PLAYBACK_RATE;
    playback->last_underrun = playback->written;
    if (!repeated || playback->buffer_frames >= LARGEST_BUFFER_FRAMES)
        return snd_pcm_prepare(playback->pcm);
    const int larger = MIN(2 * playback->buffer_frames, LARGEST_BUFFER_FRAMES);
    // A size that fails again after shrinking back to it is too small for this card.
    if (playback->shrunk)
        playback->least_frames = larger;
    return resize(playback, larger);
}

// A change of buffer makes a gap, so it waits for the buffer to hold only silence.
static bool may_shrink(const struct playback *playback)
{
    const int64_t clean_frames =
        playback->written - MAX(playback->last_underrun, playback->last_change);
    return playback->asked_frames > playback->least_frames &&
           clean_frames > SHRINK_AFTER_SECONDS * PLAYBACK_RATE &&
           playback->written - playback->last_sound > playback->buffer_frames;
}

// Writes one period, at a volume that goes from `from` to `to`.
static int write_period(struct playback *playback, int from, int to)
{
    const int frames = playback->period_frames;
    playback->mix(playback->context, playback->samples, frames);
    playback->written += frames;
    playback->seconds_played = (int)(playback->written / PLAYBACK_RATE);
    for (int i = 0; i < 2 * frames; i++) {
        int16_t *sample = &playback->samples[i];
        if (from != to)
            *sample = (int16_t)(*sample * (from * frames + (to - from) * (i / 2)) / frames);
        if (*sample != 0)
            playback->last_sound = playback->written;
    }
    return (int)snd_pcm_writei(playback->pcm, playback->samples, frames);
}

// Returns how many frames it wrote, or a negative errno. The mix is taken only once there is room
// for it, so that it is as fresh as can be.
static int feed(struct playback *playback, bool last)
{
    int result = snd_pcm_wait(playback->pcm, WAIT_MS);
    if (result >= 0)
        result = (int)snd_pcm_avail_update(playback->pcm);
    if (result >= 0) {
        const bool first = result >= playback->buffer_frames;
        result = result >= playback->period_frames ? write_period(playback, !first, !last) : 0;
    }
    switch (result) {
    case -EAGAIN:
    case -EINTR:
        return 0;
    case -EPIPE:
        return recover_from_underrun(playback);
    case -ESTRPIPE: // after a suspend; snd_pcm_recover could wait for ever
        return snd_pcm_prepare(playback->pcm);
    default:
        return result;
    }
}

static void *run(void *context)
{
    struct playback *playback = context;
    thread_hurry(REALTIME_PRIORITY);
    snd_lib_error_set_local(ignore_message);

    int result = 0, idle_waits = 0;
    nanos earliest = 0;
    while (result >= 0 && !playback->stopping) {
        result = feed(playback, false);
        idle_waits = result == 0 ? idle_waits + 1 : 0;
        if (idle_waits > STALLED_AFTER_WAITS)
            result = -ETIMEDOUT;
        if (result > 0 && may_shrink(playback))
            result = resize(playback, MAX(playback->asked_frames / 2, playback->least_frames));

        // A device that never blocks must not make this real-time thread spin.
        const nanos now = clock_now();
        earliest = MAX(earliest, now - duration_of(4 * playback->buffer_frames)) +
                   duration_of(playback->period_frames) / 2;
        if (earliest > now)
            clock_wait(NULL, 0, earliest);
    }
    if (result >= 0 && feed(playback, true) > 0)
        clock_wait(NULL, 0, clock_now() + duration_of(playback->buffer_frames));
    playback->failure = MIN(result, 0);
    return NULL;
}

void playback_start(struct playback *playback, audio_mix *mix, void *context)
{
    playback->mix = mix;
    playback->context = context;
    playback->thread = thread_start("audio", run, playback);
}

void playback_close(struct playback *playback)
{
    if (!playback)
        return;
    playback->stopping = true;
    if (playback->mix)
        pthread_join(playback->thread, NULL);
    snd_pcm_close(playback->pcm);
    free(playback);
}

struct playback_status playback_status(const struct playback *playback)
{
    return (struct playback_status){
        .failure = playback->failure,
        .buffer_frames = playback->buffer_frames,
        .underruns = playback->underruns,
        .seconds_played = playback->seconds_played,
    };
}

const char *playback_explain(int failure)
{
    switch (-failure) {
    case EBUSY:
        return "another program is using it";
    case EACCES:
    case EPERM:
        return "permission denied; add this user to the group audio";
    case ENOENT:
    case ENODEV:
    case EBADFD:
        return "it is not connected";
    case KERNEL_ENOTSUPP:
        return "the screen is off, or takes no sound";
    case EHOSTDOWN:
    case ECONNREFUSED:
        return "its sound server is not running";
    case EINVAL:
        return "it cannot play 48 kHz stereo, or its name is wrong";
    case ETIMEDOUT:
        return "it has stopped taking sound";
    default:
        return snd_strerror(failure);
    }
}
