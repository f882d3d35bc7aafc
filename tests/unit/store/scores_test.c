#include "tests/unit/store/fixture.h"

#define assert_table(fixture, span, expected) \
    assert_string_equal(fixture_table(fixture, span).chars, expected)

static void jump_to(struct store_fixture *fixture, int64_t calendar)
{
    fixture->calendar = calendar;
    fixture_wait(fixture, 0);
}

TEST(a_table_holds_the_ten_best_and_ties_go_to_the_earlier_play)
{
    struct store_fixture fixture = fixture_open();
    fixture_play(&fixture, 0);
    assert_table(&fixture, SPAN_ALL_TIME, "");
    for (int i = 0; i < 11; i++) {
        jump_to(&fixture, NOON - i * 600);
        fixture_play(&fixture, i == 4 ? 9 : 5);
        ledger_name_score(fixture.ledger, 0, text_format("%c", 'A' + i).chars);
    }
    assert_table(&fixture, SPAN_ALL_TIME, "E 9, A 5, B 5, C 5, D 5, F 5, G 5, H 5, I 5, J 5");
    assert_int_equal(ledger_rank(fixture.ledger, &flap_key, 0).all_time, 0);
    const struct table_key hard = {"flap", "hard,lives=3", "", 1};
    assert_int_equal(ledger_table(fixture.ledger, &hard, SPAN_ALL_TIME).count, 0);
    fixture_stop(&fixture);
}

TEST(each_player_has_a_rank_and_a_name)
{
    struct store_fixture fixture = fixture_open();
    fixture_play(&fixture, 25);
    ledger_end_play(fixture.ledger, &(struct play_result){flap_key, 3, .points = {10, 30, 20}});
    ledger_name_score(fixture.ledger, 2, "CAT");
    assert_table(&fixture, SPAN_TODAY, "--- 30, --- 25, CAT 20, --- 10");
    assert_int_equal(ledger_rank(fixture.ledger, &flap_key, 0).today, 4);
    assert_int_equal(ledger_rank(fixture.ledger, &flap_key, 1).all_time, 1);
    fixture_stop(&fixture);
}

TEST(midnight_starts_a_new_table_that_a_lesser_score_can_enter)
{
    struct store_fixture fixture = fixture_open();
    for (int i = 0; i < TABLE_ROWS; i++)
        fixture_play(&fixture, 100);
    fixture_wait(&fixture, DAY);
    assert_table(&fixture, SPAN_TODAY, "");
    fixture_play(&fixture, 1);
    fixture_restart(&fixture);
    assert_table(&fixture, SPAN_TODAY, "--- 1");
    const struct rank rank = ledger_rank(fixture.ledger, &flap_key, 0);
    assert_true(rank.today == 1 && rank.all_time == 0);
    fixture_stop(&fixture);
}

TEST(setting_the_clock_keeps_what_was_played_since_the_start)
{
    struct store_fixture fixture = fixture_prepare();
    fixture.calendar = 30;
    fixture_restart(&fixture);
    fixture_play(&fixture, 7);
    assert_int_equal(ledger_table(fixture.ledger, &flap_key, SPAN_TODAY).rows[0].date, 0);
    jump_to(&fixture, NOON);
    assert_table(&fixture, SPAN_TODAY, "--- 7");
    fixture_sync(&fixture);

    // The next morning starts with the time of the last shutdown, until the network corrects it.
    fixture_restart(&fixture);
    fixture_play(&fixture, 3);
    jump_to(&fixture, NOON + DAY);
    assert_table(&fixture, SPAN_TODAY, "--- 3");
    assert_table(&fixture, SPAN_ALL_TIME, "--- 7, --- 3");
    fixture_stop(&fixture);
}

TEST(a_clock_that_strays_and_returns_loses_nothing)
{
    const int64_t strays[] = {0, NOON + 400 * DAY, NOON - 9 * DAY, -5, INT64_C(1) << 50};
    for (int i = 0; i < COUNT_OF(strays); i++) {
        struct store_fixture fixture = fixture_open();
        fixture_play(&fixture, 8);
        fixture_restart(&fixture);
        jump_to(&fixture, strays[i]);
        fixture_play(&fixture, 6);
        jump_to(&fixture, NOON);
        fixture_sync(&fixture);
        assert_table(&fixture, SPAN_TODAY, "--- 8, --- 6");
        fixture_stop(&fixture);
    }
}

TEST(resets_and_deleting_touch_only_their_own_part)
{
    struct store_fixture fixture = fixture_open();
    const struct record lap = {"race/crater", 61, 2, {1, 2}};
    fixture_coins(&fixture, 2);
    fixture_play(&fixture, 4);
    fixture_play(&fixture, 5);
    ledger_end_play(fixture.ledger, &(struct play_result){flap_key, 1, {6}, .records = {&lap, 1}});
    const struct table table = ledger_table(fixture.ledger, &flap_key, SPAN_ALL_TIME);
    ledger_hide_score(fixture.ledger, &table.rows[1]);
    ledger_reset(fixture.ledger, RESET_TODAY);
    fixture_sync(&fixture);
    fixture_restart(&fixture);
    assert_table(&fixture, SPAN_TODAY, "");
    assert_table(&fixture, SPAN_ALL_TIME, "--- 6, --- 4");
    assert_int_equal(fixture_count_files(&fixture, "replays/*"), 2);

    ledger_reset(fixture.ledger, RESET_SCORES);
    assert_table(&fixture, SPAN_ALL_TIME, "");
    assert_memory_equal(records_find(ledger_records(fixture.ledger), lap.name), &lap, sizeof lap);
    ledger_reset(fixture.ledger, RESET_RECORDS);
    assert_int_equal(ledger_records(fixture.ledger).count, 0);
    assert_int_equal(fixture_credits(&fixture), 2);
    ledger_reset(fixture.ledger, RESET_CREDITS);
    assert_int_equal(fixture_credits(&fixture), 0);
    assert_int_equal(fixture_counter(&fixture, "coins"), 2);
    fixture_stop(&fixture);
}

TEST(a_record_that_finds_no_room_is_booked_as_a_fault)
{
    struct store_fixture fixture = fixture_open();
    for (int i = 0; i <= RECORDS_MAX; i++) {
        struct record lap = {.value = i};
        TEXT_COPY(lap.name, text_format("race/%d", i).chars);
        assert_int_equal(fixture_counter(&fixture, "faults"), 0);
        ledger_end_play(fixture.ledger, &(struct play_result){flap_key, 1, .records = {&lap, 1}});
    }
    assert_contains(ledger_books(fixture.ledger)->faults[0].message.chars, "no room");
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(a_table_holds_the_ten_best_and_ties_go_to_the_earlier_play),
          cmocka_unit_test(each_player_has_a_rank_and_a_name),
          cmocka_unit_test(midnight_starts_a_new_table_that_a_lesser_score_can_enter),
          cmocka_unit_test(setting_the_clock_keeps_what_was_played_since_the_start),
          cmocka_unit_test(a_clock_that_strays_and_returns_loses_nothing),
          cmocka_unit_test(resets_and_deleting_touch_only_their_own_part),
          cmocka_unit_test(a_record_that_finds_no_room_is_booked_as_a_fault))
