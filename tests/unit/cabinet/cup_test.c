// Podiums and cups, in a whole cabinet.
#include <stdlib.h>
#include <string.h>

#include "cabinet/ui/podium.h"
#include "tests/unit/support/guests.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND };

static struct test_cabinet *cabinet_with(enum control_style style, int pads, const char *settings)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, settings, NULL);
    cab->status.styles = 1 << style;
    cab->status.pads = style == STYLE_TOUCH ? 0 : pads;
    return cab;
}

static int count_logged(const struct test_cabinet *cab, const char *event)
{
    int count = 0;
    for (const char *at = cab->log; (at = strstr(at, event)); at++)
        count++;
    return count;
}

static void play_to(struct guests *guests, const char *screen)
{
    for (int ticks = 0; !test_cabinet_shows(guests->cab, screen); ticks++) {
        assert_true(ticks < 15 * 60 * SECONDS);
        guests_tick(guests);
        if (ticks % 211 == 0)
            test_cabinet_draw(guests->cab);
    }
}

static struct cup finish_cup(struct guests *guests)
{
    struct test_cabinet *cab = guests->cab;
    play_to(guests, "cup-champion");
    test_cabinet_run(cab, PODIUM_WINNER_TICKS + SECONDS);
    test_cabinet_draw(cab);
    const struct cup *cup = &cab->cabinet->cup;
    const int champion = cup_standings(cup).order[0];
    assert_true(
        test_cabinet_logged(cab, text_format("winner game=cup player=%d", champion + 1).chars));
    for (int i = 0; i < cup->entrants; i++)
        assert_in_range(cup_points(cup, i), 1, cup_points(cup, champion));
    return *cup;
}

TEST(eight_finish_a_cup_and_score_the_same_by_buttons_and_by_touch)
{
    for (int bots = 0; bots <= 1; bots++) {
        struct cup cups[2];
        for (int touch = 0; touch <= 1; touch++) {
            struct guests guests = {
                cabinet_with(touch ? STYLE_TOUCH : STYLE_ONE_BUTTON, MAX_PLAYERS, ""),
                .are_bots = bots};
            guests.cab->status.height = bots ? 1280 : 480;
            guests_gather(&guests, MAX_PLAYERS, MAX_PLAYERS);
            cups[touch] = finish_cup(&guests);
            assert_int_equal(count_logged(guests.cab, "name=play\n"), 3);
            assert_int_equal(count_logged(guests.cab, "name=cup-standings"), 3);
            assert_int_equal(test_cabinet_counter(guests.cab, "plays"), 0);
            test_cabinet_destroy(guests.cab);
        }
        for (int i = 0; i < CUP_FEW_ROUNDS; i++) {
            const int *scores = cups[0].schedule[i].scores;
            assert_int_equal(cups[0].schedule[i].game->max_players, MAX_PLAYERS);
            assert_memory_equal(scores, cups[1].schedule[i].scores,
                                sizeof cups[0].schedule[i].scores);
            for (int player = 0; bots && player < MAX_PLAYERS; player++)
                assert_true(scores[player] >= 5);
        }
        const struct placing standings = cup_standings(&cups[0]);
        assert_int_equal(placing_count_within(&standings, 1), 1);
    }
}

TEST(three_people_take_turns_on_one_button_through_every_game)
{
    struct guests guests = {cabinet_with(STYLE_ONE_BUTTON, 1, ""), .are_bots = true};
    guests_gather(&guests, 1, 3);
    guests.cab->cabinet->cup.rounds = CUP_MANY_ROUNDS;
    const struct cup cup = finish_cup(&guests);
    assert_int_equal(count_logged(guests.cab, "name=play\n"), 3 * CUP_MANY_ROUNDS);
    unsigned games = 0;
    for (int i = 0; i < CUP_MANY_ROUNDS; i++)
        games |= 1u << games_index(cup.schedule[i].game);
    assert_int_equal(games, (1u << games_count()) - 1);
    test_cabinet_destroy(guests.cab);
}

static void spell(struct test_cabinet *cab, int pad, const char *name)
{
    test_cabinet_press(cab, pad, BUTTON_RIGHT);
    for (char at = 'A'; *name; at = *name++) {
        for (int steps = abs(*name - at); steps > 0; steps--)
            test_cabinet_press(cab, pad, *name > at ? BUTTON_RIGHT : BUTTON_LEFT);
        test_cabinet_press(cab, pad, BUTTON_A);
    }
    test_cabinet_draw(cab);
    test_cabinet_press(cab, pad, BUTTON_A);
}

TEST(names_are_asked_once_and_a_rude_or_missing_one_is_the_characters)
{
    struct guests guests = {.cab = cabinet_with(STYLE_STICK, 2, "game.enabled=flap,hop")};
    struct test_cabinet *cab = guests.cab;
    const struct theme *theme = cab->cabinet->parts.theme;
    const struct cup *cup = &cab->cabinet->cup;
    guests_gather(&guests, 2, 4);
    play_to(&guests, "cup-names");
    test_cabinet_run(cab, SECONDS);
    spell(cab, 1, "BEA");
    spell(cab, 0, "ANN");
    spell(cab, 0, "CAL");
    spell(cab, 1, "ASS");
    test_cabinet_run_to(cab, "cup-briefing", 16);
    for (int cups = 0; cups < 2; cups++) {
        finish_cup(&guests);
        static const char *const NAMES[] = {"ANN", "BEA", "CAL", "WHIRL"};
        for (int i = 0; i < COUNT_OF(NAMES); i++)
            assert_string_equal(cup_name(cup, theme, i), NAMES[i]);
        test_cabinet_run(cab, 5 * SECONDS);
        test_cabinet_press(cab, 1, BUTTON_A);
        assert_true(test_cabinet_shows(cab, "cup-lobby"));
    }
    assert_int_equal(count_logged(cab, "name=cup-names"), 1);
    test_cabinet_destroy(cab);
}

TEST(a_cup_is_offered_only_in_free_play_and_seats_no_more_than_its_games)
{
    static const struct {
        const char *settings;
        int capacity;
    } CASES[] = {
        {"", 8}, {"game.enabled=race,sling", 4}, {"coins.mode=paid", 0}, {"game.cup=off", 0}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct test_cabinet *cab = cabinet_with(STYLE_STICK, MAX_PLAYERS, CASES[i].settings);
        test_cabinet_coin(cab);
        test_cabinet_run(cab, SECONDS);
        test_cabinet_press(cab, 0, BUTTON_A);
        test_cabinet_press(cab, 0, BUTTON_UP);
        test_cabinet_press(cab, 0, BUTTON_A);
        assert_int_equal(test_cabinet_shows(cab, "cup-lobby"), CASES[i].capacity > 0);
        for (int pad = 1; pad < MAX_PLAYERS; pad++)
            test_cabinet_press(cab, pad, BUTTON_A);
        assert_int_equal(cab->cabinet->cup.entrants, CASES[i].capacity);
        test_cabinet_destroy(cab);
    }
}

TEST(a_cup_waits_for_nobody_who_has_left_and_ends_when_all_have)
{
    struct guests guests = {.cab = cabinet_with(STYLE_STICK, 3, "scores.names=off")};
    struct test_cabinet *cab = guests.cab;
    guests_gather(&guests, 3, 3);
    play_to(&guests, "cup-briefing");
    test_cabinet_run(cab, SECONDS);
    test_cabinet_press(cab, 2, BUTTON_A);
    test_cabinet_run_to(cab, "play", 11);
    test_cabinet_run_to(cab, "attract", 100);
    assert_false(test_cabinet_logged(cab, "screen name=cup-names"));

    test_cabinet_press(cab, 0, BUTTON_A);
    for (int presses = 0; !test_cabinet_shows(cab, "play") && presses < 2; presses++)
        test_cabinet_press(cab, 0, BUTTON_A);
    assert_false(cabinet_session(cab->cabinet)->setup.short_form);
    test_cabinet_destroy(cab);
}

TEST(points_go_by_place_and_double_in_the_final_and_a_tie_goes_to_more_wins)
{
    struct cup cup = {.entrants = 4,
                      .rounds = 3,
                      .round = 3,
                      .schedule = {{.scores = {9, 5, 5, 0}},
                                   {.scores = {9, 5, 7, 3}},
                                   {.scores = {2, 9, 9, 9}, .tiebreaks = {0, 2, 1, 0}}}};
    static const int POINTS[] = {10 + 10 + 10, 8 + 6 + 20, 8 + 8 + 16, 0 + 5 + 12};
    for (int i = 0; i < cup.entrants; i++)
        assert_int_equal(cup_points(&cup, i), POINTS[i]);

    cup = (struct cup){.entrants = 2,
                       .rounds = 3,
                       .round = 3,
                       .schedule = {{.scores = {1, 2}}, {.scores = {1, 2}}, {.scores = {2, 1}}}};
    assert_int_equal(cup_points(&cup, 0), cup_points(&cup, 1));
    assert_int_equal(cup_standings(&cup).places[0], 2);
}

TEST(a_place_is_one_more_than_the_players_who_did_better)
{
    struct rng rng = rng_seeded(1, 0);
    for (int trial = 0; trial < 500; trial++) {
        int scores[MAX_PLAYERS], tiebreaks[MAX_PLAYERS];
        for (int i = 0; i < MAX_PLAYERS; i++) {
            scores[i] = rng_int(&rng, 0, 3);
            tiebreaks[i] = rng_int(&rng, 0, 1);
        }
        const struct placing placing =
            placing_make(rng_int(&rng, 1, MAX_PLAYERS), scores, tiebreaks);
        unsigned seen = 1u << placing.order[0];
        assert_int_equal(placing.places[placing.order[0]], 1);
        for (int i = 1; i < placing.count; i++) {
            const int above = placing.order[i - 1], player = placing.order[i];
            const int gap =
                2 * (scores[above] - scores[player]) + tiebreaks[above] - tiebreaks[player];
            assert_true(gap >= 0);
            assert_int_equal(placing.places[player], gap ? i + 1 : placing.places[above]);
            seen |= 1u << player;
        }
        assert_int_equal(seen, (1u << placing.count) - 1);
    }
}

TEST(a_continue_does_not_buy_the_win)
{
    const struct placing placing = placing_of(&(struct session){
        .setup.players = 3, .status.scores = {30, 5, 40}, .continues = {1, 0, 2}});
    assert_memory_equal(placing.places, ((int[]){3, 1, 2}), 3 * sizeof(int));
}

TEST(every_game_with_several_players_ends_on_a_podium_and_a_lone_one_does_not)
{
    for (int i = 0; i < 2 * games_count(); i++) {
        const struct game *game = games_at(i / 2);
        const int players = i % 2 ? game->max_players : 1;
        struct test_cabinet *cab = test_cabinet_create(game->name, "", NULL);
        for (int pad = 0; pad < players; pad++)
            test_cabinet_press(cab, pad, BUTTON_A);
        test_cabinet_run_to(cab, "play", 10);
        test_cabinet_run(cab, SECONDS);
        test_cabinet_draw(cab);
        if (players > 1) {
            test_cabinet_run_to(cab, "podium", 90);
            test_cabinet_run(cab, 3 * SECONDS);
            test_cabinet_draw(cab);
        }
        test_cabinet_run_to(cab, "result", 90);
        test_cabinet_draw(cab);
        assert_int_equal(cabinet_session(cab->cabinet)->setup.players, players);
        assert_int_equal(count_logged(cab, "winner game=") > 0, players > 1);
        test_cabinet_destroy(cab);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_continue_does_not_buy_the_win),
    cmocka_unit_test(eight_finish_a_cup_and_score_the_same_by_buttons_and_by_touch),
    cmocka_unit_test(three_people_take_turns_on_one_button_through_every_game),
    cmocka_unit_test(names_are_asked_once_and_a_rude_or_missing_one_is_the_characters),
    cmocka_unit_test(a_cup_is_offered_only_in_free_play_and_seats_no_more_than_its_games),
    cmocka_unit_test(a_cup_waits_for_nobody_who_has_left_and_ends_when_all_have),
    cmocka_unit_test(points_go_by_place_and_double_in_the_final_and_a_tie_goes_to_more_wins),
    cmocka_unit_test(a_place_is_one_more_than_the_players_who_did_better),
    cmocka_unit_test(every_game_with_several_players_ends_on_a_podium_and_a_lone_one_does_not))
