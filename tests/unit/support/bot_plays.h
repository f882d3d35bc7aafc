// Plays games with nobody at the controls: a bot over many seeds, or a session's replay.
#pragma once

#include "games/session.h"

struct bot_plays {
    int median_seconds, longest_seconds;
    int median_score, least_score;
};

// Plays the seeds from 1 to `seeds` with that setup. The test fails if a play does not end.
struct bot_plays test_bot_plays(const struct game *game, struct game_setup setup, enum skill skill,
                                int seeds);

// Returns the session's replay, encoded, read back and played to its end, for the caller to
// destroy.
struct session *test_replay(struct level_cache *level_cache, const struct session *session);

// Fails the test unless the replay ends as the session did.
void test_assert_replays(struct level_cache *level_cache, const struct session *session);

// Sorts the numbers, and returns the middle one.
int test_median(int *numbers, int count);
