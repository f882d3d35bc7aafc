// An open file in any format that libsndfile reads.
#pragma once

#include <sndfile.h>

#include "base/error.h"

enum { SOUND_FILE_MAX_MEGABYTES = 256 };

// It must not move while it is open.
struct sound_file {
    SNDFILE *samples;
    SF_INFO info; // `frames` is exact, or SF_COUNT_MAX if the file does not record it
    int descriptor;
    sf_count_t size;
    sf_count_t mpeg_start; // where the first frame of an MP3 is, or -1 for other formats
};

// Returns false, with nothing to close, after naming the cause.
bool sound_file_open(struct sound_file *file, const char *path, struct error *error);
void sound_file_close(struct sound_file *file);

// Goes back to the first sample. If that fails, `samples` is NULL.
bool sound_file_rewind(struct sound_file *file);
