#include "games/flap/rules/rules.h"
#include "games/flap/view/scenery.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/test.h"

static const struct game_setup NORMAL = {.players = 1, .difficulty = DIFFICULTY_NORMAL, .lives = 3};

extern const struct game flap_game;

TEST(the_novice_lasts_30_to_90_seconds_and_scores)
{
    const struct bot_plays plays = test_bot_plays(&flap_game, NORMAL, SKILL_NOVICE, 15);
    assert_in_range(plays.median_seconds, 30, 90);
    assert_true(plays.least_score > 0);
}

TEST(the_expert_scores_20_and_ends)
{
    assert_true(test_bot_plays(&flap_game, NORMAL, SKILL_EXPERT, 3).least_score >= 20);
}

TEST(medals_are_from_10_and_50)
{
    static const int SCORES[] = {9, 10, 49, 50};
    for (int i = 0; i < COUNT_OF(SCORES); i++) {
        void *session = flap_game.create(&NORMAL, NULL);
        party_score(session, 0, SCORES[i]);
        assert_int_equal(flap_game.status(session).medals[0], (i + 1) / 2);
        flap_game.destroy(session);
    }
}

TEST(every_screen_shows_every_bird_and_320_ahead)
{
    for (int width = 270; width <= 1120; width += 10) {
        const struct view screen = view_of_screen(NULL, width, 480);
        for (int players = 1; players <= MAX_PLAYERS; players++) {
            const struct rect seen = rect_grow(flap_camera(&screen, players).bounds, 0.01f);
            assert_true(rect_contains(seen, vec(320, 480)));
            assert_true(rect_contains(seen, vec(-(players - 1) * FLAP_BIRDS_APART - 34, 0)));
        }
    }
}

// When this fails, replays have changed too: raise the rules' version.
TEST(a_seed_and_its_taps_give_a_known_state)
{
    struct game_setup setup = NORMAL;
    setup.seed = 42;
    struct flap_rules rules = flap_rules_make(&setup);
    for (int tick = 0; tick < 700; tick++)
        flap_rules_tick(&rules,
                        &(struct game_input){.players[0].pad.pressed = tick % 48 ? 0 : BUTTON_A});
    assert_true(rules.party.members[0].score > 0);
    assert_int_equal(flap_rules_hash(&rules), 0xdf2fd94b214e438f);
    assert_int_equal(flap_game.rules_version, 1);
}

RUN_TESTS(cmocka_unit_test(the_novice_lasts_30_to_90_seconds_and_scores),
          cmocka_unit_test(the_expert_scores_20_and_ends),
          cmocka_unit_test(medals_are_from_10_and_50),
          cmocka_unit_test(every_screen_shows_every_bird_and_320_ahead),
          cmocka_unit_test(a_seed_and_its_taps_give_a_known_state))
