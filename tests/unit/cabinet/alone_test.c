// Playing alone and at home: the time limit, the score to beat, the ghost, the result's table,
// pause and volume.
#include "cabinet/enabled_games.h"
#include "cabinet/record_ghost.h"
#include "cabinet/score_key.h"
#include "cabinet/ui/place_table.h"
#include "gfx/raster/bitmap.h"
#include "tests/unit/support/bot_plays.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

static struct session *bot_session(struct test_cabinet *cab, const struct game *game, int players,
                                   enum skill skill)
{
    struct game_setup setup = enabled_games_setup(cab->cabinet, game, 0);
    setup.players = players;
    struct session *session = session_create(cab->cabinet->parts.level_cache, game, &setup);
    session_add_bots(session, skill);
    return session;
}

static void enter_score(struct test_cabinet *cab, const char *game, const char *rules, int points)
{
    assert_true(ledger_start_play(cab->ledger, game, 1, 0));
    ledger_end_play(cab->ledger,
                    &(struct play_result){test_table_key(game, rules), 1, .points = {points}});
}

static void start_running(struct test_cabinet *cab)
{
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run(cab, 10);
}

TEST(a_time_limit_ends_every_game_with_a_score_and_a_replay)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "game.time_limit=12", NULL);
    for (int i = 0; i < games_count(); i++) {
        struct session *session = bot_session(cab, games_at(i), 1, SKILL_EXPERT);
        int played = 0;
        while (!session_is_done(session)) {
            session_tick(session, NULL, &(struct cues){0});
            played += !session->status.waiting;
        }
        assert_true(session->timed_out && session->status.scores[0] > 0);
        assert_int_equal(played, 12 * TICKS_PER_SECOND);
        assert_contains(score_key_for(cab->cabinet, session->game, &session->setup).rules,
                        ",seconds=12");
        test_assert_replays(cab->cabinet->parts.level_cache, session);
        session_destroy(session);
    }
    test_cabinet_destroy(cab);
}

TEST(the_last_bird_of_eight_loses_no_tower_to_the_time_limit)
{
    for (int seconds = 6; seconds < 9; seconds++) {
        struct test_cabinet *cab = test_cabinet_create(
            "flap", text_format("game.time_limit=%d game.difficulty=easy", seconds).chars, NULL);
        struct session *session = bot_session(cab, games_find("flap"), MAX_PLAYERS, SKILL_EXPERT);
        while (!session_is_done(session))
            session_tick(session, NULL, &(struct cues){0});
        assert_int_equal(session->status.scores[MAX_PLAYERS - 1], session->status.scores[0]);
        session_destroy(session);
        test_cabinet_destroy(cab);
    }
}

TEST(todays_best_is_passed_first_and_the_result_shows_a_place_far_down)
{
    struct test_cabinet *cab =
        test_cabinet_create("hop", "game.time_limit=2 scores.names=off", NULL);
    enter_score(cab, "hop", "normal,lives=3,seconds=2", 3);
    cab->status.calendar += 86400;
    cab->status.now += 86400 * SECOND;
    test_cabinet_run(cab, 2);
    enter_score(cab, "hop", "normal,lives=3,seconds=2", 1);
    start_running(cab);
    while (cabinet_session(cab->cabinet)->status.scores[0] < 2)
        test_cabinet_run(cab, 1);
    assert_true(test_cabinet_logged(cab, "passed game=hop best=today score=1"));
    assert_false(test_cabinet_logged(cab, "passed game=hop best=ever score=3"));
    test_cabinet_draw(cab);
    test_cabinet_run_to(cab, "result", 5);
    assert_true(test_cabinet_logged(cab, "passed game=hop best=ever score=3"));

    for (int i = 0; i < 30; i++)
        enter_score(cab, "hop", "normal,lives=3,seconds=2", 1000 + i);
    test_cabinet_run_to(cab, "attract", 21);
    start_running(cab);
    test_cabinet_run_to(cab, "result", 5);
    test_cabinet_run(cab, 120);
    const struct session *session = cabinet_session(cab->cabinet);
    const struct place_table table = place_table_around(cab->cabinet, session, 0);
    assert_int_equal(table.rows[table.own].points, session->status.scores[0]);
    assert_in_range(table.rows[table.own].place, 31, 32);
    assert_true(table.rows[0].points > 1000 && table.rows[table.count - 1].points == 1);
    test_cabinet_draw(cab);
    test_cabinet_destroy(cab);
}

static struct test_cabinet *cabinet_with_a_record(const char *game, const char *settings)
{
    struct test_cabinet *cab = test_cabinet_create(game, settings, NULL);
    start_running(cab);
    session_add_bots(cab->cabinet->scene->session, SKILL_EXPERT);
    test_cabinet_run_to(cab, "result", 25);
    return cab;
}

TEST(on_a_fixed_course_the_records_ghost_keeps_pace)
{
    for (int i = 0; i < 4; i++) {
        const struct game *game = games_find(i % 2 ? "hop" : "flap");
        const bool fixed = i < 2;
        struct test_cabinet *cab = cabinet_with_a_record(
            game->name, fixed ? "game.course=5 game.time_limit=20" : "game.time_limit=20");

        // This player never presses, and so loses every life.
        struct session *session = session_create(cab->cabinet->parts.level_cache, game,
                                                 &cabinet_session(cab->cabinet)->setup);
        struct record_ghost ghost = record_ghost_for(cab->cabinet, session);
        while (!session_is_done(session)) {
            test_cabinet_run(cab, ghost.awaited);
            session_tick(session, NULL, &(struct cues){0});
            record_ghost_tick(&ghost, cab->cabinet, session);
            const struct ghost shown = record_ghost_on_stage(&ghost, session);
            if (!fixed || session->status.waiting)
                assert_null(shown.state);
            else if (session->ticks < 8 * TICKS_PER_SECOND)
                assert_true(game->distance(shown.state) >= game->distance(session->state));
        }
        assert_true(!fixed || !ghost.session->desynced);
        record_ghost_finish(&ghost);
        session_destroy(session);
        test_cabinet_destroy(cab);
    }
}

TEST(a_ghost_that_the_disk_gives_late_shows_once_it_has_caught_up)
{
    struct test_cabinet *cab = cabinet_with_a_record("hop", "game.course=5 game.time_limit=20");
    struct session *session = bot_session(cab, games_find("hop"), 1, SKILL_EXPERT);
    struct record_ghost ghost = record_ghost_for(cab->cabinet, session);
    while (session->ticks < 18 * TICKS_PER_SECOND)
        session_tick(session, NULL, &(struct cues){0});
    while (ghost.awaited) {
        test_cabinet_run(cab, 1);
        record_ghost_tick(&ghost, cab->cabinet, session);
    }
    assert_null(record_ghost_on_stage(&ghost, session).state);
    for (int i = 0; i < 4; i++)
        record_ghost_tick(&ghost, cab->cabinet, session);
    assert_non_null(record_ghost_on_stage(&ghost, session).state);
    record_ghost_finish(&ghost);
    session_destroy(session);
    test_cabinet_destroy(cab);
}

static void press_pause(struct test_cabinet *cab)
{
    cab->input.pause = true;
    test_cabinet_run(cab, 20);
}

TEST(a_pause_holds_the_game_until_it_is_resumed_left_or_times_out)
{
    for (int way = 0; way < 3; way++) {
        struct test_cabinet *cab = test_cabinet_create("hop", "", NULL);
        start_running(cab);
        const struct session *session = cabinet_session(cab->cabinet);
        const int ticks = session->ticks;
        press_pause(cab);
        test_cabinet_run(cab, 170 * TICKS_PER_SECOND);
        test_cabinet_draw(cab);
        assert_true(test_cabinet_shows(cab, "play") && session->ticks == ticks);
        assert_null(cab->requests->cues.music);
        if (way == 0) {
            test_cabinet_press(cab, 0, BUTTON_A);
            test_cabinet_run_to(cab, "result", 200);
        } else {
            if (way == 1)
                test_cabinet_touch(cab, 400, 310);
            test_cabinet_run_to(cab, "attract", way == 1 ? 0 : 11);
        }
        assert_int_equal(test_cabinet_counter(cab, "plays_cut_short"), way > 0);
        test_cabinet_destroy(cab);
    }
}

TEST(pause_and_volume_need_free_play_and_under_the_unit_the_setting)
{
    static const struct {
        const char *settings;
        bool under_unit, allowed;
    } cases[] = {{"", false, true},
                 {"", true, false},
                 {"controls.at_home=on", true, true},
                 {"controls.at_home=on coins.mode=paid", false, false}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct test_cabinet *cab =
            test_cabinet_create("hop", cases[i].settings, text_format("home%d", i).chars);
        const bool allowed = cases[i].allowed;
        cab->status.under_unit = cases[i].under_unit;
        test_cabinet_coin(cab);
        start_running(cab);
        press_pause(cab);
        assert_int_equal(test_cabinet_logged(cab, "pause state=on"), allowed);
        cab->input.mute = true;
        test_cabinet_run(cab, 1);
        assert_int_equal(cab->requests->muted, allowed);
        cab->input.volume_steps = -2;
        test_cabinet_run(cab, 2);
        assert_false(cab->requests->muted);
        test_cabinet_restart(cab, true);
        assert_int_equal(cabinet_settings(cab->cabinet)->audio.volume, allowed ? 60 : 80);
        test_cabinet_destroy(cab);
    }
}

TEST(a_touch_in_the_corner_pauses_at_home_and_nowhere_else)
{
    for (int at_home = 0; at_home <= 1; at_home++) {
        struct test_cabinet *cab = test_cabinet_create("hop", "", NULL);
        cab->status.styles = 1 << STYLE_TOUCH;
        cab->status.under_unit = !at_home;
        for (int i = 0; i < 3; i++) {
            test_cabinet_touch(cab, 400, 200);
            test_cabinet_run(cab, 20);
        }
        test_cabinet_draw(cab);
        assert_false(test_cabinet_logged(cab, "pause"));
        test_cabinet_touch(cab, 766, 34);
        test_cabinet_run(cab, 20);
        test_cabinet_touch(cab, 400, 160);
        assert_true(test_cabinet_shows(cab, "play"));
        assert_int_equal(test_cabinet_logged(cab, "pause state=on"), at_home);
        assert_int_equal(test_cabinet_logged(cab, "pause state=off"), at_home);
        test_cabinet_destroy(cab);
    }
}

// Counts the pixels of a colour of the theme in a part of the screen.
static int count_pixels(struct test_cabinet *cab, const char *name, struct rect area)
{
    const colour wanted = theme_colour(cab->cabinet->parts.theme, name);
    struct surface picture = test_cabinet_paint(cab);
    int count = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.height); y++)
        for (int x = (int)area.x; x < (int)(area.x + area.width); x++)
            count += (picture.pixels[y * picture.width + x] | 0xff000000) == wanted;
    bitmap_destroy(&picture);
    return count;
}

TEST(a_lone_racer_sees_the_score_to_beat)
{
    int gold[2];
    for (int has_best = 0; has_best <= 1; has_best++) {
        struct test_cabinet *cab = test_cabinet_create("race", "", NULL);
        const struct game *race = enabled_games_list(cab->cabinet).games[0];
        const struct game_setup setup = enabled_games_setup(cab->cabinet, race, 0);
        assert_true(ledger_start_play(cab->ledger, "race", 1, 0));
        ledger_end_play(cab->ledger,
                        &(struct play_result){score_key_for(cab->cabinet, race, &setup), 1,
                                              .points = {has_best * 4321}});
        for (int i = 0; i < 2; i++) {
            test_cabinet_press(cab, 0, BUTTON_A);
            test_cabinet_run(cab, TICKS_PER_SECOND);
        }
        assert_true(test_cabinet_shows(cab, "play"));
        gold[has_best] = count_pixels(cab, "kit/gold", (struct rect){340, 86, 120, 18});
        test_cabinet_destroy(cab);
    }
    assert_true(gold[1] > gold[0] + 100);
}

TEST(on_a_wide_screen_the_lanes_numbers_are_above_the_gophers)
{
    struct test_cabinet *cab = test_cabinet_create("hop", "", NULL);
    static const float TAPS[] = {200, 446, 382}; // to start, to add a player, and yes
    for (int i = 0; i < COUNT_OF(TAPS); i++) {
        test_cabinet_touch(cab, 430, TAPS[i]);
        test_cabinet_run(cab, 30);
    }
    assert_true(count_pixels(cab, "kit/player-1", (struct rect){170, 180, 60, 60}) > 400);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(a_time_limit_ends_every_game_with_a_score_and_a_replay),
          cmocka_unit_test(the_last_bird_of_eight_loses_no_tower_to_the_time_limit),
          cmocka_unit_test(todays_best_is_passed_first_and_the_result_shows_a_place_far_down),
          cmocka_unit_test(on_a_fixed_course_the_records_ghost_keeps_pace),
          cmocka_unit_test(a_ghost_that_the_disk_gives_late_shows_once_it_has_caught_up),
          cmocka_unit_test(a_pause_holds_the_game_until_it_is_resumed_left_or_times_out),
          cmocka_unit_test(a_touch_in_the_corner_pauses_at_home_and_nowhere_else),
          cmocka_unit_test(a_lone_racer_sees_the_score_to_beat),
          cmocka_unit_test(on_a_wide_screen_the_lanes_numbers_are_above_the_gophers),
          cmocka_unit_test(pause_and_volume_need_free_play_and_under_the_unit_the_setting))
