// Streams looping music on two tracks, so that one piece can crossfade into the next. The loader
// thread decodes chunks into each track's queue, two thirds of a second ahead of the audio thread.
#pragma once

#include "base/queue.h"
#include "sound/sound_bank.h"

enum { CHUNK_FRAMES = 32 * BLOCK_FRAMES };

struct chunk {
    uint32_t request; // what was asked for when this was decoded
    struct stereo frames[CHUNK_FRAMES];
};

struct music_track {
    // Shared. A request's low bits are a piece's index plus one, and its high bits a serial number.
    _Atomic uint32_t request;
    struct queue chunks;

    // The loader's.
    uint32_t served;
    struct decoder *decoder;
    struct chunk decoded;
    bool has_decoded;

    // The audio thread's.
    struct chunk playing;
    int position;
    float level;
    float last[2];    // the last frame mixed; if the queue runs dry, it is added to `residue`
    float residue[2]; // ramps to zero, so that the gap does not click
};

struct music {
    struct music_track tracks[2];
};

void music_init(struct music *music);
void music_finish(struct music *music);

// On the audio thread: adds the next block, fading towards `piece`, which may be NO_SOUND.
// Returns true when there is new work for `music_stream`.
bool music_mix(struct music *music, int piece, struct block *block);

// On the loader thread: decodes until both tracks' queues are full.
void music_stream(struct music *music, struct sound_bank *bank);
