// Joining and leaving, and who is charged.
#include "cabinet/scene.h"
#include "tests/unit/support/booth.h"
#include "tests/unit/support/test.h"

enum { SECONDS = TICKS_PER_SECOND };

// With one player seated, on the select screen and over a play alike.
static const vec2 INVITATION = {420, 442}, CONFIRMATION = {420, 366};

static struct booth *paid_booth(const char *game, const char *settings, int credits)
{
    struct booth *booth =
        booth_create(game, text_format("coins.mode=paid %s", settings).chars, NULL);
    while (credits--)
        booth_coin(booth);
    booth_run(booth, 2 * SECONDS);
    return booth;
}

static int seated(const struct booth *booth)
{
    return roster_count(&booth->cabinet->roster);
}

static void touch(struct booth *booth, vec2 at)
{
    booth_touch(booth, at.x, at.y);
    booth_draw(booth);
}

TEST(one_thumb_at_the_bottom_pays_once)
{
    for (int one_game = 0; one_game <= 1; one_game++) {
        struct booth *booth = paid_booth(one_game ? "flap" : NULL, "", 2);
        for (int taps = 0; taps < 12; taps++) {
            touch(booth, vec(400, taps % 3 ? 442 : 432));
            booth_run(booth, 43);
            assert_int_equal(seated(booth), 1);
        }
        assert_int_equal(booth_logged(booth, "start game=flap players=1"), one_game);
        assert_int_equal(ledger_credits(booth->ledger).count, 2 - one_game);
        booth_destroy(booth);
    }
}

TEST(a_second_player_joins_by_touch_in_two_steps_and_leaves_by_their_badge)
{
    for (int one_game = 0; one_game <= 1; one_game++) {
        struct booth *booth = paid_booth(one_game ? "flap" : NULL, "", 2);
        booth->status.pads = 0;
        touch(booth, vec(400, 240));
        touch(booth, INVITATION);
        assert_int_equal(seated(booth), 1);
        touch(booth, CONFIRMATION);
        assert_int_equal(seated(booth), 2);
        booth_run(booth, SECONDS);
        touch(booth, vec(420, 442));
        assert_int_equal(seated(booth), 1);
        booth_run(booth, 4 * SECONDS);
        assert_int_equal(ledger_credits(booth->ledger).count, 2 - one_game);
        booth_destroy(booth);
    }
}

TEST(someone_who_joined_by_a_button_can_back_out)
{
    struct booth *booth = paid_booth(NULL, "", 2);
    booth_press(booth, 0, BUTTON_START);
    booth_press(booth, 1, BUTTON_START);
    booth_press(booth, 1, BUTTON_B);
    assert_true(booth_shows(booth, "select"));
    assert_int_equal(seated(booth), 1);
    booth_destroy(booth);

    for (int holds = 0; holds <= 1; holds++) {
        booth = paid_booth("flap", "controls.style=button", 2);
        booth_press(booth, 0, BUTTON_A);
        booth_press(booth, 1, BUTTON_A);
        booth_draw(booth);
        booth_hold(booth, 1, BUTTON_A, holds ? SECONDS : 6);
        booth_press(booth, 0, BUTTON_A);
        assert_true(
            booth_logged(booth, text_format("start game=flap players=%d", 2 - holds).chars));
        booth_destroy(booth);
    }
}

TEST(holding_the_throttle_is_not_backing_out)
{
    for (int stick = 0; stick <= 1; stick++) {
        struct booth *booth = paid_booth("race", stick ? "" : "controls.style=button", 2);
        booth_press(booth, 0, BUTTON_A);
        booth_run_to(booth, "play", 7);
        booth_press(booth, 1, BUTTON_A);
        booth_hold(booth, 1, BUTTON_A, 3 * SECONDS);
        assert_true(booth_logged(booth, "start game=race players=2"));
        booth_destroy(booth);
    }
}

TEST(looking_at_a_game_for_two_drops_nobody)
{
    struct booth *booth = booth_create(NULL, "game.enabled=flap,race", NULL);
    for (int pad = 0; pad < 4; pad++)
        booth_press(booth, pad, BUTTON_START);
    static const enum button keys[] = {BUTTON_RIGHT, BUTTON_A, BUTTON_B,
                                       BUTTON_LEFT,  BUTTON_A, BUTTON_A};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        booth_press(booth, 0, keys[i]);
        booth_draw(booth);
    }
    assert_true(booth_logged(booth, "levels game=race"));
    assert_true(booth_logged(booth, "start game=flap players=4"));
    booth_destroy(booth);
}

TEST(a_player_who_presses_nothing_makes_no_table)
{
    struct booth *booth = booth_create("hop", "", NULL);
    pad_set(&booth->panel.pads[1], BUTTON_B, true); // stuck from the moment that it joins
    booth_press(booth, 0, BUTTON_START);
    booth_press(booth, 0, BUTTON_A);
    booth_run_to(booth, "result", 60);
    const struct table_key key = table_key_of("hop", "normal,lives=3");
    const struct table table = ledger_table(booth->ledger, &key, SPAN_TODAY);
    assert_true(cabinet_play(booth->cabinet)->status.scores[1] > 0);
    assert_int_equal(table.count, 1);
    assert_int_equal(table.rows[0].player, 0);
    booth_destroy(booth);
}

RUN_TESTS(cmocka_unit_test(holding_the_throttle_is_not_backing_out),
          cmocka_unit_test(one_thumb_at_the_bottom_pays_once),
          cmocka_unit_test(a_second_player_joins_by_touch_in_two_steps_and_leaves_by_their_badge),
          cmocka_unit_test(someone_who_joined_by_a_button_can_back_out),
          cmocka_unit_test(looking_at_a_game_for_two_drops_nobody),
          cmocka_unit_test(a_player_who_presses_nothing_makes_no_table))
