// synth OUTPUT SOURCE...: renders sources as a WAV file, or as Ogg Vorbis if OUTPUT ends in ".ogg".

#include <sndfile.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "tools/synth/parser.h"
#include "tools/synth/render.h"

// The Vorbis encoder puts each write on its stack.
enum { WRITE_FRAMES = 4096 };

static bool write_buffer(const struct synth_buffer *buffer, const char *path, struct error *error)
{
    const char *ending = strrchr(path, '.');
    SF_INFO info = {
        .samplerate = SOUND_RATE,
        .channels = 2,
        .format = ending && text_equal(ending, ".ogg") ? SF_FORMAT_OGG | SF_FORMAT_VORBIS
                                                       : SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file)
        return failure(error, "%s: %s", path, sf_strerror(NULL));
    bool written = true;
    for (int at = 0; written && at < buffer->length; at += WRITE_FRAMES) {
        const int count = MIN(WRITE_FRAMES, buffer->length - at);
        written = sf_writef_float(file, buffer->frames[at], count) == count;
    }
    return (sf_close(file) == 0 && written) || failure(error, "%s: %m", path);
}

int main(int count, const char **arguments)
{
    if (count < 3) {
        fputs("usage: synth OUTPUT.wav|OUTPUT.ogg SOURCE...\n", stderr);
        return 2;
    }
    struct synth_score score;
    struct error error;
    bool made = parse_files(&score, arguments + 2, count - 2, &error);
    if (made) {
        struct synth_buffer buffer = render_score(&score);
        made = write_buffer(&buffer, arguments[1], &error);
        buffer_finish(&buffer);
    }
    score_finish(&score);
    if (!made)
        fprintf(stderr, "%s\n", error.message);
    return made ? 0 : 1;
}
