#include "sound/music.h"

#include "base/log.h"
#include "sound/decoder.h"

enum { CHUNKS_AHEAD = 32, PIECE_BITS = 20 };

// A piece comes in faster than the last goes out, so that its first beat is heard.
#define FADE_IN_PER_FRAME (1.0f / (0.1f * SOUND_RATE))
#define FADE_OUT_PER_FRAME (1.0f / (0.6f * SOUND_RATE))
#define RESIDUE_FALL_PER_FRAME (SOUND_FULL_SCALE / (0.01f * SOUND_RATE))

void music_init(struct music *music)
{
    *music = (struct music){0};
    for (int i = 0; i < COUNT_OF(music->tracks); i++)
        queue_init(&music->tracks[i].chunks, sizeof(struct chunk), CHUNKS_AHEAD);
}

void music_finish(struct music *music)
{
    for (int i = 0; i < COUNT_OF(music->tracks); i++) {
        queue_finish(&music->tracks[i].chunks);
        decoder_destroy(music->tracks[i].decoder);
    }
}

static int piece_of(uint32_t request)
{
    return (int)(request % (1u << PIECE_BITS)) - 1;
}

static void request(struct music_track *track, int piece)
{
    track->request = ((track->request >> PIECE_BITS) + 1) << PIECE_BITS | (uint32_t)(piece + 1);
    track->position = CHUNK_FRAMES;
}

// Takes the next chunk, dropping any of an older request. Returns whether the queue got shorter.
static bool take_chunk(struct music_track *track)
{
    bool took = false;
    while (track->position == CHUNK_FRAMES && queue_pop(&track->chunks, &track->playing)) {
        took = true;
        if (track->playing.request == track->request)
            track->position = 0;
    }
    return took;
}

static void mix_track(struct music_track *track, bool wanted, struct block *block)
{
    const bool starved = track->position == CHUNK_FRAMES;
    for (int side = 0; starved && side < 2; side++) {
        track->residue[side] += track->last[side];
        track->level = 0;
    }
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        struct stereo frame = {0};
        if (!starved) {
            frame = track->playing.frames[track->position++];
            track->level =
                ramp(track->level, wanted, wanted ? FADE_IN_PER_FRAME : FADE_OUT_PER_FRAME);
        }
        for (int side = 0; side < 2; side++) {
            track->last[side] = track->level * frame.sides[side];
            track->residue[side] = ramp(track->residue[side], 0, RESIDUE_FALL_PER_FRAME);
            block->frames[i][side] += track->last[side] + track->residue[side];
        }
    }
}

bool music_mix(struct music *music, int piece, struct block *block)
{
    bool work = false;
    bool placed = piece == NO_SOUND || piece == piece_of(music->tracks[0].request) ||
                  piece == piece_of(music->tracks[1].request);
    for (struct music_track *track = music->tracks; track < music->tracks + COUNT_OF(music->tracks);
         track++) {
        const int held = piece_of(track->request);
        if (held != piece && track->level == 0 && (held != NO_SOUND || !placed)) {
            request(track, placed ? NO_SOUND : piece);
            placed = work = true;
        }
        if (piece_of(track->request) == NO_SOUND && track->residue[0] == 0 &&
            track->residue[1] == 0)
            continue;
        work |= take_chunk(track);
        mix_track(track, piece_of(track->request) == piece, block);
    }
    return work;
}

static void open_piece(struct music_track *track, struct sound_bank *bank)
{
    decoder_destroy(track->decoder);
    track->served = track->request;
    track->has_decoded = false;
    const int piece = piece_of(track->served);
    const char *path = piece == NO_SOUND ? NULL : bank_music_path(bank, piece);
    struct error error;
    track->decoder = path ? decoder_create(path, MUSIC_MAX_SECONDS, true, &error) : NULL;
    if (path && !track->decoder)
        log_message("%s", error.message);
}

static void stream_track(struct music_track *track, struct sound_bank *bank)
{
    if (track->served != track->request)
        open_piece(track, bank);
    while (track->decoder && track->served == track->request) {
        track->decoded.request = track->served;
        if (!track->has_decoded)
            track->has_decoded =
                decoder_read(track->decoder, track->decoded.frames, CHUNK_FRAMES) == CHUNK_FRAMES;
        if (!track->has_decoded || !queue_push(&track->chunks, &track->decoded))
            return;
        track->has_decoded = false;
    }
}

void music_stream(struct music *music, struct sound_bank *bank)
{
    for (int i = 0; i < COUNT_OF(music->tracks); i++)
        stream_track(&music->tracks[i], bank);
}
