// A session is one running game, driven by people, bots or a replay. Create it, call `session_tick`
// 60 times a second, and draw `state` with the game's `draw`. Unless it is playing a replay, it
// records one until the game is over.
#pragma once

#include "games/level_cache.h"
#include "games/replay.h"

struct session {
    const struct game *game;
    struct game_setup setup;
    void *state;
    void *predicted; // see `session_predict`
    int ticks;
    struct game_status status;
    struct game_input input; // the last tick's
    int continues[MAX_PLAYERS];
    int ticks_left; // of the setup's time limit
    bool timed_out; // that has ended the game, which now stands still

    void *bots[MAX_PLAYERS];
    struct replay replay;
    uint32_t check;
    bool replaying;
    bool desynced; // a replay has stopped matching what was recorded
};

struct session *session_create(struct level_cache *level_cache, const struct game *game,
                               const struct game_setup *setup);

// Fails with the cause if the replay is damaged, or was recorded under other rules or on another
// map.
struct session *session_create_replay(struct level_cache *level_cache, const uint8_t *bytes,
                                      size_t size, struct error *error);

void session_destroy(struct session *session);

// Makes every player a bot.
void session_add_bots(struct session *session, enum skill skill);

// Runs a tick. Bots and replays bring their own input, and `people` may then be NULL.
void session_tick(struct session *session, const struct game_input *people, struct cues *cues);

// Continues a game that is over, and has not been ticked since, for the players whose bits are set.
void session_continue(struct session *session, unsigned players);

// Runs the next tick on a copy of the state, `predicted`, which is only for drawing. Nothing is
// heard or recorded. Returns false if the state cannot be copied, or it is not people who play.
bool session_predict(struct session *session, const struct game_input *people);

// Says whether the game is over, or its replay has ended or desynced.
bool session_is_done(const struct session *session);
