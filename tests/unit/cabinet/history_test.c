// The menu's history pages.
#include <string.h>

#include "cabinet/score_key.h"
#include "cabinet/service/page.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

enum { SECONDS = TICKS_PER_SECOND, HOUR = 60 * 60, DAY = 24 * HOUR };

static struct table_key flap_key(const struct test_cabinet *cab)
{
    const struct game_setup setup = {.difficulty = DIFFICULTY_NORMAL, .lives = 3};
    return score_key_for(cab->cabinet, games_find("flap"), &setup);
}

// Returns its claim code.
static struct text add_play(struct test_cabinet *cab, const char *name, int points)
{
    const struct play_result result = {
        flap_key(cab), 1, {points}, .ticks = (int64_t)points * SECONDS};
    assert_true(ledger_start_play(cab->ledger, "flap", 1, false));
    ledger_end_play(cab->ledger, &result);
    ledger_name_score(cab->ledger, 0, name);
    test_cabinet_run(cab, 2);
    return text_format("%s", ledger_claim_code(cab->ledger, 0));
}

static void wait_seconds(struct test_cabinet *cab, int seconds)
{
    cab->status.calendar += seconds;
    cab->status.now += seconds * SECOND;
    test_cabinet_run(cab, 2);
}

static const char *value_of(struct test_cabinet *cab, const char *label)
{
    return service_menu(cab->cabinet)->rows[test_cabinet_find_row(cab, label)].value.chars;
}

static const char *score_of(struct test_cabinet *cab, const char *label)
{
    return strrchr(value_of(cab, label), '\t') + 1;
}

static bool has_row(struct test_cabinet *cab, const char *label)
{
    const struct menu *menu = service_menu(cab->cabinet);
    for (int moves = 0; moves <= menu->count; moves++) {
        const int shown = menu->cursor - menu->first;
        if (shown >= 0 && strstr(menu->rows[shown].label.chars, label))
            return true;
        test_cabinet_press(cab, 0, menu->as_tiles ? BUTTON_RIGHT : BUTTON_DOWN);
    }
    return false;
}

static void go_back(struct test_cabinet *cab, int pages)
{
    for (int i = 0; i < pages; i++)
        test_cabinet_press(cab, 0, BUTTON_B);
}

TEST(yesterdays_winner_can_be_found)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    add_play(cab, "ABI", 41);
    wait_seconds(cab, 13 * HOUR); // past midnight, and still the same party
    add_play(cab, "MAXIMILIANE", 52);
    wait_seconds(cab, 12 * HOUR);
    add_play(cab, "TOM", 7);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Scores/Today");
    assert_string_equal(value_of(cab, "FLAP  (Normal, Lives: 3)"), "TOM\t7");
    go_back(cab, 1);
    test_cabinet_choose(cab, "Every day");
    assert_string_equal(value_of(cab, "2030-06-15"), "2");
    test_cabinet_choose(cab, "2030-06-15/FLAP");
    assert_string_equal(score_of(cab, "1.  MAXIMILIANE"), "52");
    assert_string_equal(score_of(cab, "2.  ABI"), "41");
    assert_false(has_row(cab, "TOM"));
    test_cabinet_destroy(cab);
}

TEST(a_deleted_score_makes_room_and_can_be_put_back)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    for (int i = 1; i <= TABLE_ROWS + 1; i++)
        add_play(cab, text_format("N%c", 'A' + i).chars, i);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Scores/All time/FLAP/1./Delete this score");
    test_cabinet_confirm(cab);
    go_back(cab, 1);
    assert_string_equal(score_of(cab, "1."), "10");
    assert_string_equal(score_of(cab, "10."), "1");
    go_back(cab, 2);
    test_cabinet_choose(cab, "Deleted scores/2030/Put this score back");
    test_cabinet_confirm(cab);
    go_back(cab, 1);
    assert_true(has_row(cab, "Nothing here yet"));
    const struct table_key key = flap_key(cab);
    assert_int_equal(ledger_table(cab->ledger, &key, SPAN_TODAY).rows[0].points, 11);
    test_cabinet_destroy(cab);
}

TEST(the_plays_turn_by_the_page_and_round_again)
{
    static const struct {
        enum button button;
        const char *page, *newest;
    } turns[] = {{BUTTON_LEFT, "1", "25"}, {BUTTON_RIGHT, "2", "15"}, {BUTTON_RIGHT, "3", "5"},
                 {BUTTON_LEFT, "2", "15"}, {BUTTON_A, "3", "5"},      {BUTTON_A, "1", "25"}};
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    for (int i = 1; i <= 25; i++)
        add_play(cab, "ABI", i);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Scores/Every play");
    for (int i = 0; i < COUNT_OF(turns); i++) {
        test_cabinet_find_row(cab, "Page");
        test_cabinet_press(cab, 0, turns[i].button);
        assert_string_equal(value_of(cab, "Page"), turns[i].page);
        assert_string_equal(score_of(cab, "2030"), turns[i].newest);
    }
    test_cabinet_destroy(cab);
}

// `cursor` is the keypad's, which one button moves only forwards.
static void type_symbol(struct test_cabinet *cab, enum control_style style, int *cursor,
                        char symbol)
{
    enum { KEYS = sizeof CLAIM_CODE_SYMBOLS + 1, COLUMNS = 7 };
    const int key = (int)strcspn(CLAIM_CODE_SYMBOLS, (char[]){symbol, '\0'});
    const int row = key / COLUMNS, column = key % COLUMNS;
    if (style == STYLE_TOUCH) {
        test_cabinet_touch(cab, 400 + (column - 3) * 65, 198 + row * 59);
        return;
    }
    for (; *cursor != key; *cursor = (*cursor + 1) % KEYS)
        test_cabinet_press(cab, 0, style == STYLE_STICK ? BUTTON_RIGHT : BUTTON_A);
    test_cabinet_hold(cab, 0, BUTTON_A, 40);
}

static void look_up(struct test_cabinet *cab, enum control_style style, const char *code)
{
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Scores/Look up a claim code");
    if (style == STYLE_ONE_BUTTON)
        live_settings_set(cab->cabinet, SETTING(controls.style), "button");
    for (int cursor = 0; *code; code++)
        if (*code != '-')
            type_symbol(cab, style, &cursor, *code);
    live_settings_set(cab->cabinet, SETTING(controls.style), NULL);
    test_cabinet_draw(cab);
}

TEST(a_claim_code_leads_to_its_score_in_every_control_style)
{
    for (enum control_style style = 0; style < STYLE_COUNT; style++) {
        struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
        const struct text code = add_play(cab, "ABI", 41);
        add_play(cab, "TOM", 7);
        look_up(cab, style, code.chars);
        test_cabinet_choose(cab, "Delete this score");
        test_cabinet_confirm(cab);
        const struct table_key key = flap_key(cab);
        assert_string_equal(ledger_table(cab->ledger, &key, SPAN_TODAY).rows[0].name, "TOM");
        test_cabinet_destroy(cab);
    }
}

TEST(a_wrong_claim_code_opens_nothing_and_can_be_corrected)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    struct text code = add_play(cab, "ABI", 41);
    const char last = code.chars[CLAIM_CODE_LENGTH];
    code.chars[CLAIM_CODE_LENGTH] = last == '2' ? '3' : '2';
    look_up(cab, STYLE_TOUCH, code.chars);
    assert_null(service_menu(cab->cabinet));
    go_back(cab, 1);
    type_symbol(cab, STYLE_TOUCH, NULL, last);
    assert_true(has_row(cab, "Delete this score"));
    test_cabinet_destroy(cab);
}

TEST(each_collection_keeps_its_receipt)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "coins.mode=paid", NULL);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Audits");
    for (int coins = 3; coins >= 2; coins--) {
        for (int i = 0; i < coins; i++)
            test_cabinet_coin(cab);
        test_cabinet_choose(cab, "Collect the cash box");
        test_cabinet_confirm(cab);
        assert_true(has_row(cab, "All its counts"));
        go_back(cab, 1);
    }
    assert_string_equal(value_of(cab, "Coin value in"), "0\t5");
    test_cabinet_choose(cab, "Receipts");
    assert_string_equal(value_of(cab, "Receipt 2"), "2");
    test_cabinet_choose(cab, "Receipt 1/All its counts");
    assert_string_equal(value_of(cab, "Coin value in"), "3\t3");
    test_cabinet_destroy(cab);
}

TEST(a_page_says_that_it_waits_for_the_disk)
{
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    add_play(cab, "ABI", 41);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Scores");
    cab->disk_stalled = true;
    test_cabinet_choose(cab, "Every play");
    assert_true(has_row(cab, "Reading"));
    cab->disk_stalled = false;
    test_cabinet_run(cab, 2);
    assert_string_equal(score_of(cab, "2030"), "41");
    test_cabinet_destroy(cab);
}

TEST(a_free_cabinet_shows_no_money_until_it_has_taken_some)
{
    static const char *const rows[][2] = {{"Charts", "Takings"},
                                          {"Audits", "Collect"},
                                          {"Audits", "Coin value"},
                                          {"Resets", "credits"}};
    struct test_cabinet *cab = test_cabinet_create("flap", "", NULL);
    test_cabinet_service(cab);
    for (int coins = 0; coins < 2; coins++) {
        assert_int_equal(has_row(cab, "Give a credit"), coins);
        for (int i = 0; i < COUNT_OF(rows); i++) {
            test_cabinet_choose(cab, rows[i][0]);
            assert_int_equal(has_row(cab, rows[i][1]), coins);
            go_back(cab, 1);
        }
        test_cabinet_coin(cab);
    }
    test_cabinet_destroy(cab);
}

TEST(the_charts_sum_up_the_period_or_game_that_is_chosen)
{
    static const char *const charts[][3] = {
        {"Plays by day", "Plays: 2. Most: 2 on 06-25", "Plays: 3. Most: 2 on 06-25"},
        {"Plays by hour", "Plays: 2. Most: 2 from 12:00", "Plays: 2. Most: 2 from 12:00"},
        {"Takings by day", "Coin value: 1. Most: 1 on 06-25", "Coin value: 1. Most: 1 on 06-25"},
        {"Takings by hour", "Coin value: 1. Most: 1 from 12:00",
         "Coin value: 1. Most: 1 from 12:00"},
        {"Length of plays", "Median: 20 s. Plays: 3", "Nothing here yet. "},
        {"Spread of scores", "Median: 20. Plays: 3", "Nothing here yet. "},
    };
    struct test_cabinet *cab = test_cabinet_create(NULL, "", NULL);
    add_play(cab, "ABI", 41);
    wait_seconds(cab, 10 * DAY);
    add_play(cab, "ABI", 20);
    add_play(cab, "ABI", 10);
    test_cabinet_coin(cab);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Charts");
    for (int i = 0; i < COUNT_OF(charts); i++) {
        test_cabinet_choose(cab, charts[i][0]);
        for (int step = 1; step <= 2; step++) {
            test_cabinet_run(cab, 2);
            test_cabinet_draw(cab);
            const struct bar_chart *chart = service_menu(cab->cabinet)->chart;
            assert_string_equal(
                text_format("%s. %s", chart->headline.chars, chart->caption.chars).chars,
                charts[i][step]);
            test_cabinet_press(cab, 0, BUTTON_RIGHT);
        }
        go_back(cab, 1);
    }
    test_cabinet_destroy(cab);
}

RUN_TESTS(cmocka_unit_test(yesterdays_winner_can_be_found),
          cmocka_unit_test(a_deleted_score_makes_room_and_can_be_put_back),
          cmocka_unit_test(the_plays_turn_by_the_page_and_round_again),
          cmocka_unit_test(a_claim_code_leads_to_its_score_in_every_control_style),
          cmocka_unit_test(a_wrong_claim_code_opens_nothing_and_can_be_corrected),
          cmocka_unit_test(each_collection_keeps_its_receipt),
          cmocka_unit_test(a_page_says_that_it_waits_for_the_disk),
          cmocka_unit_test(a_free_cabinet_shows_no_money_until_it_has_taken_some),
          cmocka_unit_test(the_charts_sum_up_the_period_or_game_that_is_chosen))
