// Joining and leaving, and who is charged.
#include "cabinet/scene.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { SECONDS = TICKS_PER_SECOND };

// With one player seated, on the select screen and over a play alike.
static const vec2 INVITATION = {420, 442}, CONFIRMATION = {420, 366};

static struct test_cabinet *paid_test_cabinet(const char *game, const char *settings, int credits)
{
    struct test_cabinet *cab =
        test_cabinet_create(game, text_format("coins.mode=paid %s", settings).chars, NULL);
    while (credits--)
        test_cabinet_coin(cab);
    test_cabinet_run(cab, 2 * SECONDS);
    return cab;
}

static int seated(const struct test_cabinet *cab)
{
    return roster_count(&cab->cabinet->roster);
}

static void touch(struct test_cabinet *cab, vec2 at)
{
    test_cabinet_touch(cab, at.x, at.y);
    test_cabinet_draw(cab);
}

TEST(one_thumb_at_the_bottom_pays_once)
{
    for (int one_game = 0; one_game <= 1; one_game++) {
        struct test_cabinet *cab = paid_test_cabinet(one_game ? "flap" : NULL, "", 2);
        for (int taps = 0; taps < 12; taps++) {
            touch(cab, vec(400, taps % 3 ? 442 : 432));
            test_cabinet_run(cab, 43);
            assert_int_equal(seated(cab), 1);
        }
        assert_int_equal(test_cabinet_logged(cab, "start game=flap players=1"), one_game);
        assert_int_equal(ledger_credits(cab->ledger).count, 2 - one_game);
        test_cabinet_destroy(cab);
    }
}

TEST(a_second_player_joins_by_touch_in_two_steps_and_leaves_by_their_badge)
{
    for (int one_game = 0; one_game <= 1; one_game++) {
        struct test_cabinet *cab = paid_test_cabinet(one_game ? "flap" : NULL, "", 2);
        cab->status.pads = 0;
        touch(cab, vec(400, 240));
        touch(cab, INVITATION);
        assert_int_equal(seated(cab), 1);
        touch(cab, CONFIRMATION);
        assert_int_equal(seated(cab), 2);
        test_cabinet_run(cab, SECONDS);
        touch(cab, vec(310, 442));
        assert_int_equal(seated(cab), 1);
        test_cabinet_run(cab, 4 * SECONDS);
        assert_int_equal(ledger_credits(cab->ledger).count, 2 - one_game);
        test_cabinet_destroy(cab);
    }
}

TEST(someone_who_joined_by_a_button_can_back_out)
{
    struct test_cabinet *cab = paid_test_cabinet(NULL, "", 2);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 1, BUTTON_START);
    test_cabinet_press(cab, 1, BUTTON_B);
    assert_true(test_cabinet_shows(cab, "select"));
    assert_int_equal(seated(cab), 1);
    test_cabinet_destroy(cab);

    for (int holds = 0; holds <= 1; holds++) {
        cab = paid_test_cabinet("flap", "controls.style=button", 2);
        test_cabinet_press(cab, 0, BUTTON_A);
        test_cabinet_press(cab, 1, BUTTON_A);
        test_cabinet_draw(cab);
        test_cabinet_hold(cab, 1, BUTTON_A, holds ? SECONDS : 6);
        test_cabinet_press(cab, 0, BUTTON_A);
        assert_true(
            test_cabinet_logged(cab, text_format("start game=flap players=%d", 2 - holds).chars));
        test_cabinet_destroy(cab);
    }
}

TEST(holding_the_throttle_is_not_backing_out)
{
    for (int stick = 0; stick <= 1; stick++) {
        struct test_cabinet *cab =
            paid_test_cabinet("race", stick ? "" : "controls.style=button", 2);
        test_cabinet_press(cab, 0, BUTTON_A);
        test_cabinet_run_to(cab, "play", 7);
        test_cabinet_press(cab, 1, BUTTON_A);
        test_cabinet_hold(cab, 1, BUTTON_A, 3 * SECONDS);
        assert_true(test_cabinet_logged(cab, "start game=race players=2"));
        test_cabinet_destroy(cab);
    }
}

TEST(looking_at_a_game_for_two_drops_nobody)
{
    struct test_cabinet *cab = test_cabinet_create(NULL, "game.enabled=flap,race", NULL);
    for (int pad = 0; pad < 4; pad++)
        test_cabinet_press(cab, pad, BUTTON_START);
    static const enum button keys[] = {BUTTON_RIGHT, BUTTON_A, BUTTON_B,
                                       BUTTON_LEFT,  BUTTON_A, BUTTON_A};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        test_cabinet_press(cab, 0, keys[i]);
        test_cabinet_draw(cab);
    }
    assert_true(test_cabinet_logged(cab, "levels game=race"));
    assert_true(test_cabinet_logged(cab, "start game=flap players=4"));
    test_cabinet_destroy(cab);
}

TEST(a_player_who_presses_nothing_makes_no_table)
{
    struct test_cabinet *cab = test_cabinet_create("hop", "", NULL);
    pad_set(&cab->input.pads[1], BUTTON_B, true); // stuck from the moment that it joins
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run_to(cab, "result", 60);
    const struct table_key key = test_table_key("hop", "normal,lives=3");
    const struct table table = ledger_table(cab->ledger, &key, SPAN_TODAY);
    assert_true(cabinet_session(cab->cabinet)->status.scores[1] > 0);
    assert_int_equal(table.count, 1);
    assert_int_equal(table.rows[0].player, 0);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(holding_the_throttle_is_not_backing_out),
          cmocka_unit_test(one_thumb_at_the_bottom_pays_once),
          cmocka_unit_test(a_second_player_joins_by_touch_in_two_steps_and_leaves_by_their_badge),
          cmocka_unit_test(someone_who_joined_by_a_button_can_back_out),
          cmocka_unit_test(looking_at_a_game_for_two_drops_nobody),
          cmocka_unit_test(a_player_who_presses_nothing_makes_no_table))
