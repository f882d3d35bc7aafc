// Release 0.1 recorded these replays, on maps that it read otherwise than Tiled shows them.
#include <stdlib.h>

#include "base/file.h"
#include "games/play.h"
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
static struct play *play_again(struct shelf *shelf, const char *name, enum map_reading reading)
{
    struct error error;
    size_t size;
    uint8_t *bytes = (uint8_t *)file_read(text_format(FOLDER "/%s.replay", name).chars,
                                          REPLAY_MAX_BYTES, &size, &error);
    struct replay replay;
    assert_true(replay_decode(&replay, bytes, size, &error));
    assert_int_equal(replay.header.setup.map_reading, MAP_AS_IN_0_1);
    if (reading != MAP_AS_IN_0_1) {
        replay.header.setup.map_reading = reading;
        free(bytes);
        bytes = replay_encode(&replay, &size);
    }
    struct play *play = play_create_replay(shelf, bytes, size, &error);
    assert_non_null(play);
    while (!play_is_done(play))
        play_tick(play, NULL, &(struct cues){0});
    replay_finish(&replay);
    free(bytes);
    return play;
}

TEST(an_old_replay_keeps_the_hulls_and_offsets_that_it_was_played_with)
{
#if !defined(__x86_64__) || __GLIBC_MINOR__ != 36
    skip(); // the C library's trigonometry differs elsewhere
#endif
    struct theme *theme = theme_create(test_share(), FOLDER "/theme", &(struct problems){0});
    struct shelf *shelf = shelf_create(theme);
    for (int i = 0; i < COUNT_OF(REPLAYS); i++) {
        struct play *play = play_again(shelf, REPLAYS[i].name, MAP_AS_IN_0_1);
        assert_true(play->status.over && !play->strayed);
        assert_int_equal(play->status.scores[0], REPLAYS[i].score);
        play_destroy(play);
        play = play_again(shelf, REPLAYS[i].name, MAP_AS_SHOWN);
        assert_int_equal(play->strayed, REPLAYS[i].differs);
        play_destroy(play);
    }
    shelf_destroy(shelf);
    theme_destroy(theme);
}

TEST(a_map_that_is_good_only_as_it_was_read_then_is_named)
{
    struct theme *theme = theme_create(test_share(), FOLDER "/theme", &(struct problems){0});
    struct shelf *shelf = shelf_create(theme);
    const struct problems *problems = shelf_load_all(shelf);
    assert_int_equal(problems->count, 1);
    assert_contains(problems->first[0].message, "0-offset-blocks.tmj: object 233");
    assert_contains(problems->first[0].message, "meanwhile it is played as flapcade 0.1 read it");
    shelf_destroy(shelf);
    theme_destroy(theme);
}

RUN_TESTS(cmocka_unit_test(an_old_replay_keeps_the_hulls_and_offsets_that_it_was_played_with),
          cmocka_unit_test(a_map_that_is_good_only_as_it_was_read_then_is_named))
