// The games' short forms, of which a cup is made.
#include "app/assets.h"
#include "games/flap/rules/rules.h"
#include "games/hop/rules/rules.h"
#include "games/list.h"
#include "games/session.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/test.h"

static struct session *play_out(const struct assets *assets, const struct game *game, int players,
                                enum skill skill, int seed)
{
    const struct game_setup setup = {
        .seed = (uint64_t)seed,
        .players = players,
        .difficulty = seed % DIFFICULTY_COUNT,
        .lives = 3,
        .level = seed % level_cache_level_count(assets->level_cache, game),
        .short_form = true,
    };
    struct session *session = session_create(assets->level_cache, game, &setup);
    session_add_bots(session, skill);
    while (!session->status.over) {
        session_tick(session, NULL, &(struct cues){0});
        assert_true(session->ticks < 60 * TICKS_PER_SECOND);
    }
    return session;
}

static struct assets open_assets(void)
{
    struct assets assets;
    assert_true(assets_init(&assets, test_share(), "", NULL, &(struct problems){0}));
    return assets;
}

TEST(each_is_over_within_a_minute_and_replays)
{
    struct assets assets = open_assets();
    for (int i = 0; i < games_count(); i++) {
        const struct game *game = games_at(i);
        struct session *session =
            play_out(&assets, game, game->takes_turns ? 1 : game->max_players, SKILL_NOVICE, i);
        test_assert_replays(assets.level_cache, session);
        session_destroy(session);
    }
    assets_finish(&assets);
}

TEST(a_clean_flight_scores_the_same_from_any_place_in_the_flock)
{
    struct assets assets = open_assets();
    struct session *session = play_out(&assets, games_find("flap"), MAX_PLAYERS, SKILL_EXPERT, 1);
    for (int i = 0; i < MAX_PLAYERS; i++)
        assert_int_equal(session->status.scores[i], FLAP_SHORT_TOWERS);
    session_destroy(session);
    assets_finish(&assets);
}

// Nobody can crash and there are no crystals, so only tiles count.
TEST(every_gopher_has_as_far_to_run)
{
    struct hop_rules rules = hop_rules_make(
        &(struct game_setup){.players = MAX_PLAYERS, .lives = 3, .short_form = true});
    while (!party_status(&rules.party, HOP_SILVER, HOP_GOLD).over) {
        for (int i = 0; i < MAX_PLAYERS; i++)
            rules.party.members[i].safe_ticks = 2;
        for (int i = 0; i < HOP_COLUMNS_KEPT; i++)
            rules.course.columns[i].crystal = 0;
        hop_rules_tick(&rules, &(struct game_input){0});
    }
    for (int i = 0; i < MAX_PLAYERS; i++)
        assert_int_equal(rules.party.members[i].score, 220);
}

RUN_TESTS(cmocka_unit_test(each_is_over_within_a_minute_and_replays),
          cmocka_unit_test(a_clean_flight_scores_the_same_from_any_place_in_the_flock),
          cmocka_unit_test(every_gopher_has_as_far_to_run))
