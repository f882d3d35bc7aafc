#include "cabinet/share.h"

#include <stdlib.h>
#include <string.h>
#include <zbar.h>

#include "gfx/raster/bitmap.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/test_cabinet.h"

// Returns what the code on the screen says, or nothing.
static struct text scan(struct test_cabinet *cab)
{
    struct surface picture = test_cabinet_paint(cab);
    const size_t count = (size_t)picture.width * picture.height;
    uint8_t *grey = allocate(count, 1);
    for (size_t i = 0; i < count; i++)
        grey[i] = (uint8_t)(picture.pixels[i] >> 8);

    zbar_image_scanner_t *scanner = zbar_image_scanner_create();
    zbar_image_t *image = zbar_image_create();
    zbar_image_set_format(image, zbar_fourcc('Y', '8', '0', '0'));
    zbar_image_set_size(image, picture.width, picture.height);
    zbar_image_set_data(image, grey, count, zbar_image_free_data);
    zbar_image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, 0);
    zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1);
    zbar_scan_image(scanner, image);
    const zbar_symbol_t *symbol = zbar_image_first_symbol(image);
    const struct text said = text_format("%s", symbol ? zbar_symbol_get_data(symbol) : "");
    zbar_image_destroy(image);
    zbar_image_scanner_destroy(scanner);
    bitmap_destroy(&picture);
    return said;
}

static void play_and_expect(struct test_cabinet *cab, const char *pattern)
{
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run_to(cab, "initials", 60);
    test_cabinet_run(cab, TICKS_PER_SECOND);
    for (int i = 0; i < 4; i++)
        test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_run(cab, TICKS_PER_SECOND);
    const int score = cabinet_session(cab->cabinet)->status.scores[0];
    const char *code = ledger_claim_code(cab->ledger, 0);
    assert_int_equal(strlen(code), CLAIM_CODE_SIZE - 1);
    assert_string_equal(scan(cab).chars,
                        text_fill(pattern, text_format("%d", score).chars, code).chars);
}

static void expect_code(const char *settings, int width, int height, const char *pattern)
{
    struct test_cabinet *cab = test_cabinet_create("hop", settings, NULL);
    cab->status.width = width;
    cab->status.height = height;
    play_and_expect(cab, pattern);
    test_cabinet_destroy(cab);
}

TEST(a_phone_can_read_the_result)
{
    expect_code("", 800, 480, "AAA scored {1} at HOP, rank 1\nClaim code {2}");
    expect_code("", 480, 640, "AAA scored {1} at HOP, rank 1\nClaim code {2}");
    expect_code("share.url=https://example.org/s?g={game}&s={score}&c={code}&n={name}#{rank}", 720,
                1280, "https://example.org/s?g=hop&s={1}&c={2}&n=AAA#1");
    expect_code("share.qr=off", 800, 480, "");
}

TEST(each_player_with_a_score_has_a_turn_at_the_code)
{
    struct test_cabinet *cab = test_cabinet_create("hop", "scores.names=off", NULL);
    test_cabinet_press(cab, 0, BUTTON_START);
    test_cabinet_press(cab, 1, BUTTON_START);
    test_cabinet_press(cab, 0, BUTTON_A);
    test_cabinet_press(cab, 1, BUTTON_A);
    test_cabinet_run_to(cab, "result", 60);
    test_cabinet_run(cab, TICKS_PER_SECOND);
    const struct text first = scan(cab);
    test_cabinet_run(cab, 5 * TICKS_PER_SECOND);
    const int winner = outcome_winner(cabinet_session(cab->cabinet));
    assert_string_not_equal(ledger_claim_code(cab->ledger, 0), ledger_claim_code(cab->ledger, 1));
    assert_contains(first.chars, ledger_claim_code(cab->ledger, winner));
    assert_contains(scan(cab).chars, ledger_claim_code(cab->ledger, !winner));
    test_cabinet_destroy(cab);
}

TEST(a_phone_can_read_a_receipt)
{
    struct test_cabinet *cab =
        test_cabinet_create("hop", "cabinet.name=bar-left coins.chute1_value=5", NULL);
    test_cabinet_coin(cab);
    test_cabinet_service(cab);
    test_cabinet_choose(cab, "Audits/Collect the cash box");
    test_cabinet_confirm(cab);
    static const int sizes[][2] = {{640, 480}, {480, 640}, {480, 853}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        cab->status.width = sizes[i][0];
        cab->status.height = sizes[i][1];
        test_cabinet_run(cab, TICKS_PER_SECOND);
        assert_string_equal(
            scan(cab).chars,
            "cabinet=bar-left\nnumber=1\nfrom=2030-06-15 12:00\nto=2030-06-15 12:00\n"
            "coins=1\ncredits_played=0\ncredits_service=0\nplays=0\nvalue=5");
    }
    test_cabinet_destroy(cab);
}

TEST(names_stay_text_in_a_url)
{
    const struct share_fields fields = {"flap", "FLAP", "a&b=/ é{rank}", 7,
                                        2,      1,      "{1} today",     "K7QM-2X9D"};
    assert_string_equal(
        share_fill("https://example.org/a b?n={NAME}&r={rank}", &fields, true).chars,
        "https://example.org/a%20b?n=a%26b%3D%2F%20%C3%A9%7Brank%7D&r=2");
}

TEST(a_phone_reads_any_letter_and_hashtags)
{
    static const char *const texts[] = {"Glückwunsch! #EXPO2030", "#2030 Привет 日本 🎉"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        test_file("mine/cabinet/words.ini", text_format("share-text = %s", texts[i]).chars);
        expect_code(text_format("theme.dir=%s", test_path("mine").chars).chars, 800, 480,
                    text_format("%s\nClaim code {2}", texts[i]).chars);
    }
}

TEST(todays_rank_never_passes_for_one_of_all_time)
{
    const struct share_fields fields = {"flap", "FLAP", "ABI", 7, 0, 1, "{1} today", "K7QM-2X9D"};
    assert_string_equal(share_fill("rank {rank}", &fields, false).chars, "rank 1 today");
    assert_string_equal(
        share_fill("https://a.example?r={rank}&t={rank_today}", &fields, true).chars,
        "https://a.example?r=&t=1");
}

TEST(the_code_says_today_when_older_scores_fill_the_table)
{
    struct test_cabinet *cab = test_cabinet_create("hop", "", NULL);
    const struct play_result best = {test_table_key("hop", "normal,lives=3"), 1,
                                     .points = {1000000}};
    test_cabinet_run(cab, 1);
    for (int i = 0; i < TABLE_ROWS; i++) {
        ledger_start_play(cab->ledger, "hop", 1, false);
        ledger_end_play(cab->ledger, &best);
    }
    const int64_t two_days = (int64_t)2 * 24 * 60 * 60;
    cab->status.calendar += two_days;
    cab->status.now += two_days * SECOND;
    play_and_expect(cab, "AAA scored {1} at HOP, rank 1 today\nClaim code {2}");
    test_cabinet_destroy(cab);
}

TEST(a_hashtag_in_a_query_is_escaped_and_a_fragment_is_not)
{
    const struct share_fields fields = {"flap", "FLAP", "ABI", 7, 2, 1, "{1} today", "K7QM-2X9D"};
    assert_string_equal(
        share_fill("https://a.example?t=#A {score} #B%20#C#top", &fields, true).chars,
        "https://a.example?t=%23A%207%20%23B%20%23C#top");
    assert_string_equal(share_fill("https://a.example/#/s={score}", &fields, true).chars,
                        "https://a.example/#/s=7");
}

RUN_TESTS(cmocka_unit_test(the_code_says_today_when_older_scores_fill_the_table),
          cmocka_unit_test(a_phone_reads_any_letter_and_hashtags),
          cmocka_unit_test(todays_rank_never_passes_for_one_of_all_time),
          cmocka_unit_test(a_hashtag_in_a_query_is_escaped_and_a_fragment_is_not),
          cmocka_unit_test(a_phone_can_read_the_result),
          cmocka_unit_test(each_player_with_a_score_has_a_turn_at_the_code),
          cmocka_unit_test(a_phone_can_read_a_receipt), cmocka_unit_test(names_stay_text_in_a_url))
