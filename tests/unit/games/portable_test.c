// Sling and Race must come out the same with every C library, processor and build of Chipmunk.
// `make test-cross` checks the same hashes on ARM.
#include <stdlib.h>

#include "base/hash.h"
#include "base/rng.h"
#include "games/list.h"
#include "games/session.h"
#include "tests/unit/support/test.h"

TEST(our_trigonometry_agrees_with_the_c_library_and_never_changes)
{
    struct rng rng = rng_seeded(1, 0);
    uint64_t hash = 0;
    for (int i = 0; i < 20000; i++) {
        const double angle = rng_float(&rng, -50, 50);
        const struct sincos ours = trig_sincos(angle);
        assert_true(fabs(ours.sin - sin(angle)) <= 2e-16 * fmax(1, fabs(angle)));
        assert_true(fabs(ours.cos - cos(angle)) <= 2e-16 * fmax(1, fabs(angle)));

        // Small whole numbers also give the axes, the diagonals and the zero vector.
        const float x = rng_float(&rng, -9, 9), y = rng_float(&rng, -9, 9);
        const vec2 v = i % 2 ? vec(x, y) : vec(truncf(x), truncf(y));
        const float direction = trig_angle(TRIG_PORTABLE, v);
        assert_true(fabs(direction - atan2((double)v.y, (double)v.x)) < 1.2e-7);
        hash = hash_float(hash_bytes(hash, &ours, sizeof ours), direction);
    }
    assert_int_equal(hash, 0xdf6a2291811ed663);
}

// Returns the state's hash once the bot has played for a while.
static uint64_t hash_after(struct level_cache *level_cache, const char *game, int level,
                           int seconds)
{
    const struct game_setup setup = {.seed = 7,
                                     .players = 1,
                                     .styles = {STYLE_TOUCH},
                                     .difficulty = DIFFICULTY_NORMAL,
                                     .lives = 3,
                                     .level = level};
    struct session *session = session_create(level_cache, games_find(game), &setup);
    session_add_bots(session, SKILL_EXPERT);
    for (int i = 0; i < seconds * TICKS_PER_SECOND; i++)
        session_tick(session, NULL, &(struct cues){0});
    const uint64_t hash = session->game->hash(session->state);
    session_destroy(session);
    return hash;
}

// A change to the rules that moves these also needs a new mode or `rules_version`.
TEST(sling_and_race_reach_their_pinned_states)
{
    struct theme *theme = theme_create(test_share(), "", &(struct problems){0});
    struct level_cache *level_cache = level_cache_create(theme);
    assert_int_equal(hash_after(level_cache, "race", 0, 30), 0x1d49a3dfd66dd95d);
    assert_int_equal(hash_after(level_cache, "sling", 6, 30), 0x46cea7a8c3cb4f2);
    level_cache_destroy(level_cache);
    theme_destroy(theme);
}

TEST(our_sling_maps_have_the_hashes_that_release_0_1_recorded)
{
    struct theme *theme = theme_create(test_share(), "", &(struct problems){0});
    struct level_cache *level_cache = level_cache_create(theme);
    uint64_t hash = 0;
    for (int i = 0; i < level_cache_level_count(level_cache, games_find("sling")); i++)
        hash = hash_add(hash, level_cache_level(level_cache, games_find("sling"), i).hash);
    level_cache_destroy(level_cache);
    theme_destroy(theme);
    assert_int_equal(hash, 0xdb7d3e989844fe02);
}

TEST(a_replay_keeps_its_arithmetic)
{
    for (enum trig trig = 0; trig < TRIG_COUNT; trig++) {
        struct replay replay = {.header.setup = {.players = 1, .lives = 1, .trig = trig}};
        size_t size;
        uint8_t *bytes = replay_encode(&replay, &size);
        assert_int_equal(bytes[132], trig == TRIG_PORTABLE ? 2 : 0);
        assert_true(replay_decode(&replay, bytes, size, &(struct error){0}));
        assert_int_equal(replay.header.setup.trig, trig);
        assert_int_equal(replay.header.setup.tilemap_mode, TILEMAP_AS_IN_TILED);
        replay_finish(&replay);
        free(bytes);
    }
}

RUN_TESTS(cmocka_unit_test(our_trigonometry_agrees_with_the_c_library_and_never_changes),
          cmocka_unit_test(sling_and_race_reach_their_pinned_states),
          cmocka_unit_test(our_sling_maps_have_the_hashes_that_release_0_1_recorded),
          cmocka_unit_test(a_replay_keeps_its_arithmetic))
