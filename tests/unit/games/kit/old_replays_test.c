// Release 0.1 recorded these replays, on maps that it read differently from how Tiled shows them.
#include <stdlib.h>

#include "base/file.h"
#include "games/session.h"
#include "tests/unit/support/test.h"

#define FOLDER "tests/unit/games/kit/recorded-by-0.1"

static const struct {
    const char *name;
    int score;
    bool differs; // when the map is read as it is shown
} REPLAYS[] = {
    {"race-0-concave", 20, true},
    {"race-0-offset", 20, true},
    {"race-0-offset-blocks", 20, false},
    {"sling-00-offset", 1490, true},
};

// Plays a replay again from its own inputs, with its maps read in the given way.
static struct session *play_again(struct level_cache *level_cache, const char *name,
                                  enum tilemap_mode reading)
{
    struct error error;
    size_t size;
    uint8_t *bytes = (uint8_t *)file_read(text_format(FOLDER "/%s.replay", name).chars,
                                          REPLAY_MAX_BYTES, &size, &error);
    struct replay replay;
    assert_true(replay_decode(&replay, bytes, size, &error));
    assert_int_equal(replay.header.setup.tilemap_mode, TILEMAP_AS_IN_0_1);
    if (reading != TILEMAP_AS_IN_0_1) {
        replay.header.setup.tilemap_mode = reading;
        free(bytes);
        bytes = replay_encode(&replay, &size);
    }
    struct session *session = session_create_replay(level_cache, bytes, size, &error);
    assert_non_null(session);
    while (!session_is_done(session))
        session_tick(session, NULL, &(struct cues){0});
    replay_finish(&replay);
    free(bytes);
    return session;
}

TEST(an_old_replay_keeps_the_hulls_and_offsets_that_it_was_played_with)
{
#if !defined(__x86_64__) || __GLIBC_MINOR__ != 36
    skip(); // the C library's trigonometry differs elsewhere
#endif
    struct theme *theme = theme_create(test_share(), FOLDER "/theme", &(struct problems){0});
    struct level_cache *level_cache = level_cache_create(theme);
    for (int i = 0; i < COUNT_OF(REPLAYS); i++) {
        struct session *session = play_again(level_cache, REPLAYS[i].name, TILEMAP_AS_IN_0_1);
        assert_true(session->status.over && !session->desynced);
        assert_int_equal(session->status.scores[0], REPLAYS[i].score);
        session_destroy(session);
        session = play_again(level_cache, REPLAYS[i].name, TILEMAP_AS_IN_TILED);
        assert_int_equal(session->desynced, REPLAYS[i].differs);
        session_destroy(session);
    }
    level_cache_destroy(level_cache);
    theme_destroy(theme);
}

// It wins by holding the button throughout, which no longer works.
TEST(an_old_one_button_race_keeps_its_rule_for_bends)
{
#if !defined(__x86_64__) || __GLIBC_MINOR__ != 36
    skip();
#endif
    struct theme *theme = theme_create(test_share(), "", &(struct problems){0});
    struct level_cache *level_cache = level_cache_create(theme);
    struct session *session = play_again(level_cache, "race-one-button", TILEMAP_AS_IN_0_1);
    assert_true(session->status.over && !session->desynced);
    assert_int_equal(session->status.scores[0], 4575);
    session_destroy(session);
    level_cache_destroy(level_cache);
    theme_destroy(theme);
}

TEST(a_map_that_is_good_only_as_it_was_read_then_is_named)
{
    struct theme *theme = theme_create(test_share(), FOLDER "/theme", &(struct problems){0});
    struct level_cache *level_cache = level_cache_create(theme);
    const struct problems *problems = level_cache_load_all(level_cache);
    assert_int_equal(problems->count, 1);
    assert_contains(problems->first[0].message, "0-offset-blocks.tmj: object 233");
    assert_contains(problems->first[0].message, "meanwhile it is played as flapcade 0.1 read it");
    level_cache_destroy(level_cache);
    theme_destroy(theme);
}

RUN_TESTS(cmocka_unit_test(an_old_one_button_race_keeps_its_rule_for_bends),
          cmocka_unit_test(an_old_replay_keeps_the_hulls_and_offsets_that_it_was_played_with),
          cmocka_unit_test(a_map_that_is_good_only_as_it_was_read_then_is_named))
