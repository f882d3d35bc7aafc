#include "sound/sound_file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ID3_HEADER_BYTES = 10, ID3_HAS_FOOTER = 0x10, ID3_TAGS_MAX = 8, STRAY_ZEROS_MAX = 16384 };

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
    // libsndfile gets a descriptor of its own, as it closes one that it refuses whatever it is
    // told.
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

bool sound_file_open(struct sound_file *file, const char *path, struct error *error)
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

void sound_file_close(struct sound_file *file)
{
    if (file->samples)
        sf_close(file->samples);
    close(file->descriptor);
}

// An MP3, whose end we hide, cannot seek backwards, and some formats cannot seek at all.
bool sound_file_rewind(struct sound_file *file)
{
    if (file->mpeg_start < 0 && sf_seek(file->samples, 0, SEEK_SET) == 0)
        return true;
    if (file->samples)
        sf_close(file->samples);
    return open_samples(file);
}
