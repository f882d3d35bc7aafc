// Records and plays back a session: its setup, each tick's input, and once a second a hash of the
// game's state, by which a desync is noticed. docs/replays.md gives the file format.
#pragma once

#include "games/game.h"

enum { REPLAY_MAX_BYTES = 256 * 1024 };

// One tick as bytes: nine for each player, and four of the state's hash.
enum { REPLAY_PLAYER_BYTES = 9, REPLAY_FRAME_BYTES = MAX_PLAYERS * REPLAY_PLAYER_BYTES + 4 };

struct replay_header {
    char game[16];
    int rules_version;
    struct game_setup setup; // its level index is looked up again from `level`
    char level[64];
    uint64_t level_hash;
    int ticks;
};

// Ticks are delta-encoded: only the bytes that change are kept. A zeroed replay is empty and ready
// for writing.
struct replay {
    struct replay_header header;
    uint8_t *changes;
    size_t size, capacity;
    bool too_long;

    // Where writing or reading has got to.
    uint8_t frame[REPLAY_FRAME_BYTES];
    size_t offset;
    int ticks_since_change;
};

void replay_finish(struct replay *replay);

// Adds a tick: its input, and the latest hash of the state before it.
void replay_write(struct replay *replay, const struct game_input *input, uint32_t check);

// Gives the next tick of a decoded replay, as it was written.
void replay_read(struct replay *replay, struct game_input *input, uint32_t *check);

// Returns the file's bytes for the caller to free, or NULL for a play too long to keep.
uint8_t *replay_encode(const struct replay *replay, size_t *size);

// Fails with the cause if the bytes are not a whole replay.
bool replay_decode(struct replay *replay, const uint8_t *bytes, size_t size, struct error *error);
