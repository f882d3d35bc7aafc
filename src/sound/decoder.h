// Reads a sound file as 48 kHz stereo: any format that libsndfile knows, mono or stereo, any rate.
#pragma once

#include "base/error.h"
#include "sound/format.h"

enum { DECODER_MIN_RATE = 1000, DECODER_MAX_RATE = 384000 };

struct decoder;

// Returns NULL for a bad file. One that lasts over `max_seconds` is refused by its header alone.
// With `loop`, the first frame follows the last for ever. A file that does not record its length is
// decoded as far as the limit to find it, unless it is to loop: then it has no length and no limit.
struct decoder *decoder_create(const char *path, int max_seconds, bool loop, struct error *error);

// It takes NULL.
void decoder_destroy(struct decoder *decoder);

// Returns the length, in frames at 48 kHz.
int decoder_length(const struct decoder *decoder);

// Returns how many frames it read, which is fewer than `count` only at the end or at damage.
int decoder_read(struct decoder *decoder, struct stereo *frames, int count);

// Checks the start and the end, as a cheap test of a long file. Do not read from it afterwards.
bool decoder_is_whole(struct decoder *decoder);
