#include "sound/decoder.h"

#include <math.h>
#include <samplerate.h>
#include <stdlib.h>
#include <unistd.h>

#include "sound/sound_file.h"

enum { BATCH_FRAMES = 1024 };

struct decoder {
    struct sound_file file;
    SRC_STATE *resampler; // NULL for a file at our own rate
    bool loop;
    int padding; // frames of silence still to follow the file, which flush the resampler
    float input[BATCH_FRAMES * 2];
};

static bool check_format(const SF_INFO *info, const char *path, struct error *error)
{
    if (info->channels > 2)
        return failure(error, "%s: has %d channels; save it as mono or stereo", path,
                       info->channels);
    if (info->samplerate < DECODER_MIN_RATE || info->samplerate > DECODER_MAX_RATE)
        return failure(error, "%s: its rate of %d Hz is outside %d to %d", path, info->samplerate,
                       DECODER_MIN_RATE, DECODER_MAX_RATE);
    return true;
}

// Counts the frames, and returns false as soon as there are more than `most`.
static bool measure(struct decoder *decoder, sf_count_t most)
{
    sf_count_t frames = 0;
    for (sf_count_t read = 1; read > 0 && frames <= most; frames += read)
        read = sf_readf_float(decoder->file.samples, decoder->input, BATCH_FRAMES);
    decoder->file.info.frames = sound_file_rewind(&decoder->file) ? frames : 0;
    return frames <= most;
}

static bool check_length(struct decoder *decoder, const char *path, int max_seconds,
                         struct error *error)
{
    const SF_INFO *info = &decoder->file.info;
    if (info->frames == SF_COUNT_MAX) {
        // An Ogg file's length is in its last page. FLAC and MP3 have none if written to a pipe.
        if ((info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG)
            return failure(error, "%s: has no recorded length; it may be cut short", path);
        if (decoder->loop)
            return true;
        if (!measure(decoder, (sf_count_t)max_seconds * info->samplerate))
            return failure(error, "%s: lasts longer than the limit of %d s", path, max_seconds);
    }
    if (info->frames > (sf_count_t)max_seconds * info->samplerate)
        return failure(error, "%s: lasts %.1f s, over the limit of %d s", path,
                       (double)info->frames / info->samplerate, max_seconds);
    if (info->frames * SOUND_RATE < info->samplerate)
        return failure(error, "%s: holds no sound", path);
    return true;
}

static int read_file(struct decoder *decoder, float *samples, int count)
{
    sf_count_t read = sf_readf_float(decoder->file.samples, samples, count);
    if (read <= 0 && decoder->loop && sound_file_rewind(&decoder->file))
        read = sf_readf_float(decoder->file.samples, samples, count);
    // A file of floats can hold anything, and one NaN would spread through the resampler.
    for (int i = 0; i < read * decoder->file.info.channels; i++)
        samples[i] = isnan(samples[i]) ? 0 : CLAMP(samples[i], -1, 1);
    return (int)MAX(read, 0);
}

static long feed_resampler(void *context, float **samples)
{
    struct decoder *decoder = context;
    *samples = decoder->input;
    int count = read_file(decoder, decoder->input, BATCH_FRAMES);
    if (count == 0) {
        count = decoder->padding;
        decoder->padding = 0;
        for (int i = 0; i < count * decoder->file.info.channels; i++)
            decoder->input[i] = 0;
    }
    return count;
}

struct decoder *decoder_create(const char *path, int max_seconds, bool loop, struct error *error)
{
    struct decoder *decoder = allocate(1, sizeof *decoder);
    decoder->loop = loop;
    if (!sound_file_open(&decoder->file, path, error)) {
        free(decoder);
        return NULL;
    }
    if (!check_format(&decoder->file.info, path, error) ||
        !check_length(decoder, path, max_seconds, error)) {
        decoder_destroy(decoder);
        return NULL;
    }
    if (decoder->file.info.samplerate != SOUND_RATE) {
        int unwanted;
        decoder->padding = 1 + decoder->file.info.samplerate / SOUND_RATE;
        decoder->resampler = src_callback_new(feed_resampler, SRC_SINC_FASTEST,
                                              decoder->file.info.channels, &unwanted, decoder);
        assert(decoder->resampler);
    }
    return decoder;
}

void decoder_destroy(struct decoder *decoder)
{
    if (!decoder)
        return;
    src_delete(decoder->resampler);
    sound_file_close(&decoder->file);
    free(decoder);
}

int decoder_length(const struct decoder *decoder)
{
    assert(decoder->file.info.frames != SF_COUNT_MAX);
    return (int)(decoder->file.info.frames * SOUND_RATE / decoder->file.info.samplerate);
}

static int read_batch(struct decoder *decoder, struct stereo *frames, int count)
{
    float samples[BATCH_FRAMES * 2];
    const double ratio = (double)SOUND_RATE / decoder->file.info.samplerate;
    count = decoder->resampler ? (int)src_callback_read(decoder->resampler, ratio, count, samples)
                               : read_file(decoder, samples, count);
    const int channels = decoder->file.info.channels;
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < 2; side++) {
            const float sample = samples[i * channels + side % channels];
            frames[i].sides[side] = (int16_t)lrintf(CLAMP(sample, -1, 1) * SOUND_FULL_SCALE);
        }
    }
    return count;
}

int decoder_read(struct decoder *decoder, struct stereo *frames, int count)
{
    int done = 0;
    for (int read = 1; read > 0 && done < count; done += read)
        read = read_batch(decoder, frames + done, MIN(count - done, BATCH_FRAMES));
    return done;
}

bool decoder_is_whole(struct decoder *decoder)
{
    const struct sound_file *file = &decoder->file;
    const sf_count_t frames = file->info.frames;
    if (sf_readf_float(file->samples, decoder->input, BATCH_FRAMES) <= 0)
        return false;
    // An MP3 can seek only forwards, and only by more than a few of its frames.
    if (frames == SF_COUNT_MAX || !file->info.seekable || frames < 8 * BATCH_FRAMES)
        return true;
    if (sf_seek(file->samples, frames - BATCH_FRAMES, SEEK_SET) < 0)
        return false;
    // libmpg123 may print an error for a good frame that is decoded after a seek, so none is. The
    // seek stops a few frames early, and meets the end of the file only if that is cut short.
    if (file->mpeg_start >= 0)
        return lseek(file->descriptor, 0, SEEK_CUR) < file->size;
    return sf_readf_float(file->samples, decoder->input, BATCH_FRAMES) > 0;
}
