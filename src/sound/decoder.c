#include "sound/decoder.h"

#include <fcntl.h>
#include <math.h>
#include <samplerate.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SOUND_FILE_MAX_MEGABYTES = 256, BATCH_FRAMES = 1024 };
enum { ID3_HEADER_BYTES = 10, ID3_HAS_FOOTER = 0x10, ID3_TAGS_MAX = 8, STRAY_ZEROS_MAX = 16384 };

// libsndfile points to it, so it must not move while it is open.
struct sound_file {
    SNDFILE *samples;
    SF_INFO info; // `frames` is exact, or SF_COUNT_MAX if the file does not record it
    int descriptor;
    sf_count_t size;
    sf_count_t mpeg_start; // where the first frame of an MP3 is, or -1 for other formats
};

struct decoder {
    struct sound_file file;
    SRC_STATE *resampler; // NULL for a file at our own rate
    bool loop;
    int padding; // frames of silence still to follow the file, which flush the resampler
    float input[BATCH_FRAMES * 2];
};

// Returns the offset past any ID3 tags, and past the zeros that some taggers leave after them.
static off_t skip_tags(int descriptor)
{
    off_t at = 0;
    uint8_t bytes[STRAY_ZEROS_MAX];
    for (int tags = 0; tags < ID3_TAGS_MAX; tags++) {
        if (pread(descriptor, bytes, ID3_HEADER_BYTES, at) != ID3_HEADER_BYTES ||
            memcmp(bytes, "ID3", 3) != 0)
            break;
        int size = 0;
        for (int i = 6; i < ID3_HEADER_BYTES; i++)
            size = size << 7 | (bytes[i] & 0x7f);
        at += ID3_HEADER_BYTES + size + (bytes[5] & ID3_HAS_FOOTER ? ID3_HEADER_BYTES : 0);
    }
    const ssize_t count = at > 0 ? pread(descriptor, bytes, sizeof bytes, at) : 0;
    for (ssize_t i = 0; i < count && bytes[i] == 0; i++)
        at++;
    return at;
}

// An MPEG frame starts with eleven set bits.
static off_t find_mpeg(int descriptor)
{
    const off_t at = skip_tags(descriptor);
    uint8_t sync[2];
    return pread(descriptor, sync, 2, at) == 2 && sync[0] == 0xff && sync[1] >= 0xe0 ? at : -1;
}

static sf_count_t mpeg_length(void *context)
{
    const struct sound_file *file = context;
    return file->size - file->mpeg_start;
}

static sf_count_t mpeg_tell(void *context)
{
    const struct sound_file *file = context;
    return lseek(file->descriptor, 0, SEEK_CUR) - file->mpeg_start;
}

// Given the end of an MP3 that does not record its length, libmpg123 guesses one from the first
// frame's bit rate, and libsndfile stops there. With a variable rate that cuts the sound short.
static sf_count_t mpeg_seek(sf_count_t offset, int whence, void *context)
{
    const struct sound_file *file = context;
    if (whence == SEEK_END ||
        lseek(file->descriptor, offset + (whence == SEEK_SET ? file->mpeg_start : 0), whence) < 0)
        return -1;
    return mpeg_tell(context);
}

static sf_count_t mpeg_read(void *bytes, sf_count_t count, void *context)
{
    const struct sound_file *file = context;
    const ssize_t length = read(file->descriptor, bytes, (size_t)count);
    return MAX(length, 0);
}

static bool open_samples(struct sound_file *file)
{
    SF_VIRTUAL_IO mpeg = {
        .get_filelen = mpeg_length, .seek = mpeg_seek, .read = mpeg_read, .tell = mpeg_tell};
    SF_INFO info = {0};
    lseek(file->descriptor, MAX(file->mpeg_start, 0), SEEK_SET);
    // libsndfile gets a duplicate, since it always closes the descriptor of a file that it refuses.
    file->samples = file->mpeg_start >= 0 ? sf_open_virtual(&mpeg, SFM_READ, &info, file)
                                          : sf_open_fd(fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0),
                                                       SFM_READ, &info, SF_TRUE);
    if (!file->info.channels)
        file->info = info;
    // A file that is overwritten as it plays must not outgrow its reader's buffers.
    if (file->samples && info.channels != file->info.channels) {
        sf_close(file->samples);
        file->samples = NULL;
    }
    return file->samples != NULL;
}

// libsndfile's own message for these would not tell the owner what to do.
static const char *explain_format(int descriptor)
{
    static const struct {
        size_t at;
        const char *magic, *cause;
    } FORMATS[] = {
        {28, "\x80theora",
         "holds a picture stream, such as cover art, beside the sound; convert it with ffmpeg -vn"},
        {28, "\177FLAC", "FLAC inside Ogg cannot be read; save it as plain FLAC"},
        {28, "Speex", "Speex cannot be read; save it as Opus or MP3"},
        {4, "ftyp", "M4A and MP4 cannot be read; save it as Ogg, MP3 or WAV"},
        {0, "\xff\xf1", "AAC cannot be read; save it as Ogg, MP3 or WAV"},
        {0, "\xff\xf9", "AAC cannot be read; save it as Ogg, MP3 or WAV"},
        {0, "\x30\x26\xb2\x75", "WMA cannot be read; save it as Ogg, MP3 or WAV"},
        {0, "\x1a\x45\xdf\xa3", "WebM and Matroska cannot be read; save it as Ogg, MP3 or WAV"},
        {0, "MThd", "MIDI holds notes, not sound; record it as Ogg, MP3 or WAV"},
    };
    char start[64] = "";
    if (pread(descriptor, start, sizeof start, skip_tags(descriptor)) < 0)
        return NULL;
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        if (memcmp(start + FORMATS[i].at, FORMATS[i].magic, strlen(FORMATS[i].magic)) == 0)
            return FORMATS[i].cause;
    }
    return NULL;
}

// On failure there is nothing to close.
static bool sound_file_open(struct sound_file *file, const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return failure(error, "%s: %m", path);
    if (!S_ISREG(status.st_mode))
        return failure(error, "%s: not an ordinary file", path);
    if (status.st_size > (off_t)SOUND_FILE_MAX_MEGABYTES << 20)
        return failure(error, "%s: larger than the limit of %d MB", path, SOUND_FILE_MAX_MEGABYTES);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return failure(error, "%s: %m", path);
    *file = (struct sound_file){
        .descriptor = descriptor, .size = status.st_size, .mpeg_start = find_mpeg(descriptor)};
    if (open_samples(file))
        return true;
    const char *cause = explain_format(descriptor);
    close(descriptor);
    return cause ? failure(error, "%s: %s", path, cause)
                 : failure(error, "%s: not a sound file, or damaged: %s", path, sf_strerror(NULL));
}

// An MP3 cannot seek backwards, as `mpeg_seek` hides its end, and some formats cannot seek at all.
// Those are reopened. If that fails, `samples` is NULL.
static bool sound_file_rewind(struct sound_file *file)
{
    if (file->mpeg_start < 0 && sf_seek(file->samples, 0, SEEK_SET) == 0)
        return true;
    if (file->samples)
        sf_close(file->samples);
    return open_samples(file);
}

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
    if (decoder->file.samples)
        sf_close(decoder->file.samples);
    close(decoder->file.descriptor);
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
