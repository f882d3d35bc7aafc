// The game of docs/adding-a-game.md, in a cabinet. every_game_test.c also runs on it.
#include "games/list.h"
#include "games/session.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

// Returns the score of a bot, or of a player who never presses.
static int score_of(struct level_cache *levels, bool bot, int seed)
{
    const struct game_setup setup = {
        .seed = seed, .players = 1, .difficulty = DIFFICULTY_NORMAL, .lives = 3};
    struct session *session = session_create(levels, games_find("catch"), &setup);
    if (bot)
        session_add_bots(session, SKILL_EXPERT);
    while (!session_is_done(session)) {
        assert_true(session->ticks < 180 * TICKS_PER_SECOND);
        session_tick(session, NULL, &(struct cues){0});
    }
    const int score = session->status.scores[0];
    session_destroy(session);
    return score;
}

TEST(the_expert_scores_well_and_an_idle_player_does_not)
{
    struct level_cache *levels = level_cache_create(NULL);
    for (int seed = 1; seed <= 20; seed++) {
        assert_true(score_of(levels, true, seed) >= 30);
        assert_true(score_of(levels, false, seed) < 15);
    }
    level_cache_destroy(levels);
}

TEST(its_own_setting_is_in_the_menu_and_reaches_the_game)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "game.enabled=catch", NULL);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Settings/Games and difficulty/CATCH");
    test_cabinet_find_row(cab, "Basket");
    test_cabinet_press(cab, 0, BUTTON_RIGHT);
    for (int page = 0; page < 4; page++)
        test_cabinet_press(cab, 0, BUTTON_B);
    test_cabinet_run_to(cab, "attract", 5);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_run_to(cab, "play", 10);
    assert_int_equal(cabinet_session(cab->cabinet)->setup.variant, 1);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(the_expert_scores_well_and_an_idle_player_does_not),
          cmocka_unit_test(its_own_setting_is_in_the_menu_and_reaches_the_game))
