// After a play: the result, its score table and the players' initials.
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { SECONDS = TICKS_PER_SECOND };

// The first gap of Flap is always passed by tapping in this rhythm.
static void score_and_die(struct test_cabinet *cab)
{
    for (int taps = 0; taps < 6; taps++) {
        test_cabinet_press(cab, 0, BUTTON_A);
        test_cabinet_run(cab, 46);
    }
    test_cabinet_run_to(cab, "result", 40);
}

static struct table flap_table(const struct test_cabinet *cab)
{
    const struct table_key key = test_table_key("flap", "normal,lives=3");
    return ledger_table(cab->ledger, &key, SPAN_ALL_TIME);
}

static struct test_cabinet *cabinet_at_initials(const char *settings)
{
    struct test_cabinet *cab = test_cabinet_create("flap", settings, NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    score_and_die(cab);
    assert_string_equal(flap_table(cab).rows[0].name, "---");
    test_cabinet_run_to(cab, "initials", 5);
    test_cabinet_run(cab, SECONDS);
    test_cabinet_draw(cab);
    return cab;
}

static void touch_key(struct test_cabinet *cab, int key)
{
    const int row = key / 7, column = key % 7;
    test_cabinet_touch(cab, 400 + (column - 3) * 61, 197 + row * 56);
}

TEST(the_result_is_deaf_for_a_second_and_then_one_tap_flies_again)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "scores.names=off", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    score_and_die(cab);
    test_cabinet_run(cab, SECONDS - 2);
    test_cabinet_press(cab, 0, BUTTON_A);
    assert_true(test_cabinet_shows(cab, "result"));
    test_cabinet_press(cab, 0, BUTTON_A);
    assert_true(test_cabinet_shows(cab, "play"));
    test_cabinet_destroy(cab);
}

TEST(initials_work_by_stick)
{
    struct test_cabinet *cab = cabinet_at_initials("");
    static const enum button keys[] = {BUTTON_A, BUTTON_B,     BUTTON_RIGHT, BUTTON_A, BUTTON_DOWN,
                                       BUTTON_A, BUTTON_RIGHT, BUTTON_A,     BUTTON_A};
    for (int i = 0; i < COUNT_OF(keys); i++)
        test_cabinet_press(cab, 0, keys[i]);
    assert_true(test_cabinet_shows(cab, "result"));
    assert_string_equal(flap_table(cab).rows[0].name, "BIJ");
    test_cabinet_destroy(cab);
}

TEST(initials_work_by_one_button)
{
    struct test_cabinet *cab = cabinet_at_initials("controls.style=button");
    for (int letter = 0; letter < 3; letter++) {
        test_cabinet_press(cab, 0, BUTTON_A);
        test_cabinet_hold(cab, 0, BUTTON_A, 40);
    }
    test_cabinet_hold(cab, 0, BUTTON_A, 40);
    assert_string_equal(flap_table(cab).rows[0].name, "BCD");
    test_cabinet_destroy(cab);
}

TEST(a_blocked_name_is_never_stored)
{
    struct test_cabinet *cab = cabinet_at_initials("");
    for (const char *key = "ASS\\ASS"; *key; key++)
        touch_key(cab, *key - 'A');
    assert_true(test_cabinet_shows(cab, "initials"));
    test_cabinet_run_to(cab, "attract", 21);
    assert_string_equal(flap_table(cab).rows[0].name, "---");
    test_cabinet_destroy(cab);
}

TEST(a_long_name_is_kept_whole_unless_it_holds_a_long_blocked_word)
{
    struct test_cabinet *cab = cabinet_at_initials("scores.name_length=7");
    for (const char *key = "MRNAZI\\JESSICXA\\"; *key; key++)
        touch_key(cab, *key - 'A');
    test_cabinet_draw(cab);
    assert_string_equal(flap_table(cab).rows[0].name, "JESSICA");
    test_cabinet_destroy(cab);
}

TEST(someone_who_walks_away_keeps_what_they_typed)
{
    struct test_cabinet *cab = cabinet_at_initials("");
    touch_key(cab, 'J' - 'A');
    touch_key(cab, 'O' - 'A');
    test_cabinet_run_to(cab, "attract", 21);
    assert_string_equal(flap_table(cab).rows[0].name, "JO");

    test_cabinet_run(cab, 70 * SECONDS);
    assert_true(test_cabinet_logged(cab, "demo game=flap record=yes"));
    test_cabinet_destroy(cab);
}

TEST(the_last_name_is_offered_but_never_assumed)
{
    struct test_cabinet *cab = cabinet_at_initials("");
    for (const char *key = "JO\\"; *key; key++)
        touch_key(cab, *key - 'A');
    for (int round = 1; round <= 2; round++) {
        test_cabinet_run(cab, 2 * SECONDS);
        test_cabinet_press(cab, 0, BUTTON_A);
        score_and_die(cab);
        test_cabinet_run_to(cab, "initials", 5);
        test_cabinet_run(cab, SECONDS);
        for (const char *key = "ABI\\"; round == 1 && *key; key++)
            touch_key(cab, *key - 'A');
    }
    test_cabinet_run_to(cab, "attract", 21);
    struct text names = {0};
    for (int i = 0; i < 3; i++)
        names = text_format("%s %s", names.chars, flap_table(cab).rows[i].name);
    assert_contains(names.chars, " JO");
    assert_contains(names.chars, " ABI");
    assert_contains(names.chars, " ---");
    test_cabinet_destroy(cab);
}

TEST(an_absent_player_holds_up_neither_initials_nor_the_next_play)
{
    struct test_cabinet *cab = test_cabinet_create("hop", "", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 1, BUTTON_START);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_press(cab, 1, BUTTON_A);
    test_cabinet_run_to(cab, "initials", 60);
    for (int presses = 0; presses < 30 && test_cabinet_shows(cab, "initials"); presses++) {
        test_cabinet_run(cab, SECONDS);
        test_cabinet_press(cab, 1, BUTTON_A);
    }
    assert_true(test_cabinet_logged(cab, "named player=2 name=AAA"));

    test_cabinet_run(cab, 2 * SECONDS);
    test_cabinet_press(cab, 1, BUTTON_START);
    test_cabinet_press(cab, 1, BUTTON_A);
    assert_true(test_cabinet_logged(cab, "start game=hop players=1"));
    test_cabinet_destroy(cab);
}

TEST(tables_are_kept_apart_by_the_rules)
{
    struct test_cabinet *cab =
        test_cabinet_create("flap", "game.lives=1 game.difficulty=easy", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    score_and_die(cab);
    const struct table_key key = test_table_key("flap", "easy,lives=1");
    assert_int_equal(ledger_table(cab->ledger, &key, SPAN_TODAY).count, 1);
    assert_int_equal(flap_table(cab).count, 0);
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(the_result_is_deaf_for_a_second_and_then_one_tap_flies_again),
          cmocka_unit_test(initials_work_by_stick), cmocka_unit_test(initials_work_by_one_button),
          cmocka_unit_test(a_blocked_name_is_never_stored),
          cmocka_unit_test(a_long_name_is_kept_whole_unless_it_holds_a_long_blocked_word),
          cmocka_unit_test(someone_who_walks_away_keeps_what_they_typed),
          cmocka_unit_test(the_last_name_is_offered_but_never_assumed),
          cmocka_unit_test(an_absent_player_holds_up_neither_initials_nor_the_next_play),
          cmocka_unit_test(tables_are_kept_apart_by_the_rules))
