// The history as the menu sees it: through the ledger, a page at a time.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "store/sql/history_read.h"
#include "store/sql/history_write.h"
#include "store/sql/schema.h"
#include "tests/unit/store/folder_image.h"

enum { FIRST_DAY = 20270115 };

static const struct history_page *ask(struct store_fixture *fixture, struct history_query query)
{
    ledger_history(fixture->ledger, &query);
    fixture_sync(fixture);
    const struct history_page *page = ledger_history(fixture->ledger, &query);
    assert_true(page && !page->failed);
    return page;
}

static struct text day_table(struct store_fixture *fixture, int64_t day)
{
    const struct history_page *page =
        ask(fixture, (struct history_query){HISTORY_TABLE, .day = day, .key = flap_key});
    struct text text = {""};
    for (int i = 0; i < page->count; i++)
        text = text_format("%s%s%d", text.chars, i ? " " : "", (int)page->scores[i].points);
    return text;
}

TEST(a_page_is_asked_for_once_and_again_after_a_change)
{
    struct store_fixture fixture = fixture_open();
    const struct history_query plays = {.kind = HISTORY_PLAYS};
    assert_null(ledger_history(fixture.ledger, &plays));
    assert_int_equal(ask(&fixture, plays)->count, 0);
    assert_null(ledger_next_entry(fixture.ledger));
    fixture_play(&fixture, 4);
    assert_int_equal(ledger_history(fixture.ledger, &plays)->count, 0);
    assert_int_equal(ask(&fixture, plays)->count, 1);
    fixture_stop(&fixture);
}

TEST(a_party_past_midnight_is_one_day_and_every_day_is_kept)
{
    struct store_fixture fixture = fixture_open();
    fixture_play(&fixture, 1);
    fixture_wait(&fixture, 16 * HOUR - 1);
    fixture_play(&fixture, 2);
    fixture_wait(&fixture, 1);
    assert_string_equal(fixture_table(&fixture, SPAN_TODAY).chars, "");
    for (int day = 1; day <= 24; day++) {
        fixture_play(&fixture, 10 + day);
        fixture_wait(&fixture, DAY);
    }
    fixture_restart(&fixture);
    assert_string_equal(day_table(&fixture, FIRST_DAY).chars, "2 1");
    assert_string_equal(day_table(&fixture, 20270201).chars, "27");

    struct history_query days = {.kind = HISTORY_DAYS};
    assert_int_equal(ask(&fixture, days)->bars[0].at, 20270208);
    assert_int_equal(ask(&fixture, days)->newer, 0);
    days.from = ask(&fixture, days)->older;
    const int64_t second_page = days.from;
    days.from = ask(&fixture, days)->older;
    const struct history_page *last = ask(&fixture, days);
    assert_true(last->count == 5 && last->older == 0 && last->newer == second_page);
    assert_true(last->bars[4].at == FIRST_DAY && last->bars[4].plays == 2);

    ledger_configure(fixture.ledger, "", 5 * 60);
    assert_string_equal(fixture_table(&fixture, SPAN_TODAY).chars, "");
    fixture_sync(&fixture);
    assert_string_equal(fixture_table(&fixture, SPAN_TODAY).chars, "--- 34");
    fixture_stop(&fixture);
}

TEST(hiding_a_score_lets_the_eleventh_move_up_and_can_be_undone)
{
    struct store_fixture fixture = fixture_open();
    for (int points = 11; points >= 1; points--)
        fixture_play(&fixture, points);
    const struct table table = ledger_table(fixture.ledger, &flap_key, SPAN_ALL_TIME);
    ledger_hide_score(fixture.ledger, &table.rows[0]);
    assert_int_equal(ledger_table(fixture.ledger, &flap_key, SPAN_TODAY).rows[0].points, 10);
    fixture_sync(&fixture);
    assert_int_equal(ledger_table(fixture.ledger, &flap_key, SPAN_ALL_TIME).rows[9].points, 1);

    fixture_restart(&fixture);
    const struct history_page *hidden =
        ask(&fixture, (struct history_query){.kind = HISTORY_HIDDEN});
    assert_true(hidden->count == 1 && hidden->scores[0].hidden && hidden->scores[0].replay_size);
    ledger_unhide_score(fixture.ledger, hidden->scores);
    assert_string_equal(day_table(&fixture, FIRST_DAY).chars, "11 10 9 8 7 6 5 4 3 2");
    assert_int_equal(ledger_table(fixture.ledger, &flap_key, SPAN_TODAY).rows[0].points, 11);
    fixture_stop(&fixture);
}

TEST(every_player_of_every_play_is_listed)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 21);
    for (int play = 0; play < 7; play++) {
        assert_true(ledger_start_play(fixture.ledger, "flap", 3, true));
        ledger_end_play(fixture.ledger,
                        &(struct play_result){flap_key, 3, {0, play, 9}, .ticks = 90});
    }
    ledger_reset(fixture.ledger, RESET_SCORES);
    int left = 21;
    struct history_query query = {.kind = HISTORY_PLAYS};
    for (int64_t before = 0; left > 0;
         before = query.from, query.from = ask(&fixture, query)->older) {
        const struct history_page *page = ask(&fixture, query);
        assert_true(page->count > 0 && (!before || page->newer == before));
        for (const struct score *score = page->scores; score < page->scores + page->count;
             score++) {
            left--;
            assert_true(score->play == 1 + left / 3 && score->player == left % 3);
            assert_true(score->credits == 1 && score->ticks == 90);
        }
    }
    assert_int_equal(query.from, 0);
    fixture_stop(&fixture);
}

TEST(a_claim_code_finds_its_score_and_needs_the_secret)
{
    struct store_fixture fixture = fixture_open(), other = fixture_open();
    fixture_play(&other, 8);
    fixture_play(&fixture, 8);
    assert_string_not_equal(ledger_claim_code(fixture.ledger, 0),
                            ledger_claim_code(other.ledger, 0));
    ledger_end_play(fixture.ledger, &(struct play_result){flap_key, 2, .points = {3, 5}});
    assert_string_equal(ledger_claim_code(fixture.ledger, 1), "");
    ledger_name_score(fixture.ledger, 1, "ÄÖÜÄÖÜÄÖÜÄÖÜ");
    fixture_sync(&fixture);
    const struct text code = text_format("%s", ledger_claim_code(fixture.ledger, 1));

    assert_int_equal(remove(fixture_path(&fixture, "secret").chars), 0);
    fixture_restart(&fixture);
    struct history_query query = {.kind = HISTORY_CODE};
    assert_true(claim_code_parse(
        query.code, text_lower(text_format(" %.4s %s", code.chars, code.chars + 5).chars).chars));
    const struct history_page *page = ask(&fixture, query);
    assert_true(page->count == 1 && page->rank.all_time == 2 && page->rank.today == 2);
    assert_string_equal(page->scores[0].name, "ÄÖÜÄÖÜÄÖÜÄÖÜ");
    assert_true(claim_code_parse(query.code, ledger_claim_code(other.ledger, 0)));
    assert_int_equal(ask(&fixture, query)->count, 0);
    assert_false(claim_code_parse(query.code, "K7QM-2X9") ||
                 claim_code_parse(query.code, "K7QM-2X9DD") ||
                 claim_code_parse(query.code, "K7QM-2X9O"));

    char first[CLAIM_CODE_SIZE], second[CLAIM_CODE_SIZE];
    claim_code_make(first, (uint8_t[CLAIM_SECRET_BYTES]){1}, "a score");
    claim_code_make(second, (uint8_t[CLAIM_SECRET_BYTES]){2}, "a score");
    assert_string_not_equal(first, second);
    fixture_stop(&fixture);
    fixture_stop(&other);
}

TEST(collections_keep_their_numbers_names_dates_and_counters)
{
    struct store_fixture fixture = fixture_open();
    for (int number = 1; number <= 12; number++) {
        ledger_configure(fixture.ledger, number == 2 ? "bar-left" : "", DAY_STARTS_DEFAULT);
        fixture_coins(&fixture, number);
        fixture_wait(&fixture, HOUR);
        assert_int_equal(ledger_collect(fixture.ledger), number);
        if (number == 5)
            ledger_reset(fixture.ledger, RESET_AUDITS);
    }
    const struct history_page *page =
        ask(&fixture, (struct history_query){HISTORY_COLLECTION, .number = 2});
    assert_string_equal(page->collections[0].cabinet, "bar-left");
    assert_true(page->collections[0].from == NOON + HOUR &&
                page->collections[0].to == NOON + 2 * HOUR);
    assert_string_equal(page->counters.rows[0].name, "coins");
    assert_true(page->counters.rows[0].amount.period == 2 &&
                page->counters.rows[0].amount.lifetime == 3);

    const struct text name = books_cabinet_name(ledger_books(fixture.ledger));
    fixture_restart(&fixture);
    page = ask(&fixture, (struct history_query){.kind = HISTORY_COLLECTIONS});
    assert_true(page->count == 10 && page->collections[0].cash.value == 12 && page->older == 2);
    assert_string_equal(page->collections[0].cabinet, name.chars);
    assert_string_equal(books_cabinet_name(ledger_books(fixture.ledger)).chars, name.chars);
    assert_int_equal(strlen(name.chars), strlen("cab-3f9a2c"));
    fixture_stop(&fixture);
}

TEST(charts_count_by_day_by_hour_and_by_game)
{
    struct store_fixture fixture = fixture_open();
    for (int points = 1; points <= 40; points++) {
        fixture_coins(&fixture, 2);
        fixture_play(&fixture, points == 40 ? 9999 : points);
        fixture_wait(&fixture, points == 30 ? 2 * DAY + HOUR : 0);
    }
    const struct history_page *page =
        ask(&fixture, (struct history_query){HISTORY_BY_DAY, .day = FIRST_DAY + 2, .days = 4});
    assert_true(page->count == 4 && page->bars[1].at == FIRST_DAY && page->bars[1].value == 60);
    assert_true(page->bars[1].plays == 30 && page->bars[2].plays == 0 && page->bars[3].plays == 10);
    page = ask(&fixture, (struct history_query){HISTORY_BY_HOUR, .day = FIRST_DAY + 2, .days = 2});
    assert_true(page->count == 24 && page->bars[0].at == 4 && page->bars[8].plays == 0);
    assert_true(page->bars[9].at == 13 && page->bars[9].plays == 10 && page->bars[9].value == 20);

    page = ask(&fixture, (struct history_query){HISTORY_SCORES, .key.game = "flap"});
    assert_true(page->median == 21 && page->bars[1].at == 5 && page->bars[1].plays == 5);
    assert_int_equal(page->bars[HISTOGRAM_BARS - 1].plays, 1);
    assert_int_equal(
        ask(&fixture, (struct history_query){HISTORY_LENGTHS, .key.game = "flap"})->mean, 30);
    assert_int_equal(
        ask(&fixture, (struct history_query){HISTORY_LENGTHS, .key.game = "hop"})->count, 0);
    fixture_stop(&fixture);
}

TEST(tables_differ_by_fingerprint_and_by_the_last_letter_of_a_long_level)
{
    struct store_fixture fixture = fixture_open();
    struct table_key keys[3] = {{"race", "normal", .fingerprint = 7}};
    memset(keys[0].level, 'x', LEVEL_NAME_SIZE - 1);
    keys[1] = keys[2] = keys[0];
    keys[1].level[LEVEL_NAME_SIZE - 2] = 'y';
    keys[2].fingerprint = -8;
    for (int i = 0; i < 3; i++)
        ledger_end_play(fixture.ledger, &(struct play_result){keys[i], 1, .points = {i + 1}});
    const struct history_page *page =
        ask(&fixture, (struct history_query){HISTORY_TABLES, .day = FIRST_DAY});
    assert_true(page->count == 3 && page->scores[0].revision == 2 && page->scores[1].revision == 1);
    ledger_rekey(fixture.ledger, &keys[0], &keys[2]);
    for (int start = 0; start < 2; start++) {
        for (int i = 0; i < 3; i++)
            assert_int_equal(ledger_table(fixture.ledger, &keys[i], SPAN_ALL_TIME).count, i);
        fixture_sync(&fixture);
        fixture_restart(&fixture);
    }
    fixture_stop(&fixture);
}

TEST(a_corrected_clock_takes_this_runs_takings_along_and_a_small_correction_nothing)
{
    struct store_fixture fixture = fixture_open();
    for (int run = 1; run <= 2; run++) {
        fixture_restart(&fixture);
        fixture_coins(&fixture, run);
        fixture_play(&fixture, run);
    }
    fixture.calendar += DAY;
    fixture_wait(&fixture, 16 * HOUR - 600 - DAY / 2);
    fixture_wait(&fixture, DAY / 2);
    fixture.calendar += 1200;
    fixture_wait(&fixture, 0);
    const struct history_page *page =
        ask(&fixture, (struct history_query){HISTORY_BY_DAY, .day = FIRST_DAY + 2, .days = 3});
    for (int i = 0; i < 3; i++)
        assert_true(page->bars[i].plays == (i < 2) && page->bars[i].value == (i + 1) % 3);
    assert_string_equal(day_table(&fixture, FIRST_DAY + 1).chars, "2");
    fixture_stop(&fixture);
}

TEST(copies_of_a_folder_give_different_codes_and_a_reset_keeps_revisions)
{
    struct store_fixture first = fixture_open(), second = fixture_prepare();
    struct folder_image image = folder_image_take(first.folder.chars);
    folder_image_put(&image, second.folder.chars);
    fixture_restart(&second);
    fixture_play(&first, 3);
    fixture_play(&second, 3);
    assert_string_not_equal(ledger_claim_code(first.ledger, 0),
                            ledger_claim_code(second.ledger, 0));

    ledger_reset(first.ledger, RESET_SCORES);
    ledger_end_play(first.ledger,
                    &(struct play_result){{"flap", "normal,lives=3", "", 2}, 1, .points = {4}});
    fixture_play(&first, 5);
    const struct history_page *page = ask(&first, (struct history_query){.kind = HISTORY_PLAYS});
    assert_true(page->scores[0].revision == 1 && page->scores[1].revision == 2);
    folder_image_finish(&image);
    fixture_stop(&first);
    fixture_stop(&second);
}

static void write_play(struct sql *sql, struct books *books, const struct ledger_entry *entry)
{
    struct history_changes changes = {0};
    history_changes_apply(&changes, books, entry);
    history_write(sql, &changes);
    history_changes_clear(&changes);
}

TEST(old_plays_are_dropped_and_counted_but_never_one_that_is_in_a_table)
{
    enum { PLAYS = 600, KEPT = 100, DAYS = 6 };
    struct rng rng = rng_seeded(4, 0);
    struct sql whole, pruned;
    struct sql *const both[] = {&whole, &pruned};
    struct books *books[] = {books_create(), books_create()};
    for (int i = 0; i < 2; i++) {
        sql_open_in_memory(both[i]);
        schema_migrate(both[i], SCHEMA_VERSION);
    }
    for (int play = 0; play < PLAYS; play++) {
        const struct ledger_entry end = {
            .kind = ENTRY_END,
            .end = {flap_key, 2, {rng_int(&rng, 0, 900 - play), rng_int(&rng, 0, 40)}}};
        for (int i = 0; i < 2; i++) {
            books[i]->today = 1 + play * DAYS / PLAYS;
            write_play(both[i], books[i], &end);
            if (play == 50)
                write_play(both[i], books[i],
                           &(struct ledger_entry){.kind = ENTRY_RESET, .reset = RESET_TODAY});
        }
        history_drop_old_plays(&pruned, KEPT);
    }
    for (int day = ALL_TIME; day <= DAYS; day++) {
        const struct table all = history_read_table(&whole, &flap_key, day),
                           left = history_read_table(&pruned, &flap_key, day);
        assert_int_equal(left.count, day == 0 ? 0 : TABLE_ROWS);
        for (int i = 0; i < all.count; i++)
            assert_int_equal(table_place(&left, all.rows[i].play, all.rows[i].player), i + 1);
    }
    const int64_t rows = SQL_NUMBER(&pruned, "SELECT count(*) FROM plays");
    assert_int_equal(SQL_NUMBER(&pruned, "SELECT count(*) FROM plays WHERE play > 500"), 2 * KEPT);
    assert_in_range(rows, 2 * KEPT, 2 * KEPT + DAYS * TABLE_ROWS);
    assert_int_equal(history_count_dropped(&pruned), 2 * PLAYS - rows);
    for (int i = 0; i < 2; i++) {
        sql_close(both[i]);
        free(books[i]);
    }
}

TEST(replays_are_bounded_and_the_best_are_spared)
{
    struct sql sql;
    struct books *books = books_create();
    sql_open_in_memory(&sql);
    schema_migrate(&sql, SCHEMA_VERSION);
    for (int play = 1; play <= 400; play++) {
        struct ledger_entry end = {.kind = ENTRY_END,
                                   .end = {flap_key, 1, {1000 - play}, .replay_hash = play}};
        end.end.key.fingerprint = play % 4;
        end.end.replay.size = REPLAY_BYTES_MAX;
        write_play(&sql, books, &end);
    }
    assert_int_equal(history_drop_old_replays(&sql), 40 + 250 - 128);
    assert_int_equal(SQL_NUMBER(&sql, "SELECT sum(size) FROM replays"), ALL_REPLAYS_BYTES_MAX);
    assert_int_equal(SQL_NUMBER(&sql, "SELECT count(*) FROM replays WHERE play <= 40"), 40);
    sql_close(&sql);
    free(books);
}

RUN_TESTS(cmocka_unit_test(a_page_is_asked_for_once_and_again_after_a_change),
          cmocka_unit_test(a_party_past_midnight_is_one_day_and_every_day_is_kept),
          cmocka_unit_test(hiding_a_score_lets_the_eleventh_move_up_and_can_be_undone),
          cmocka_unit_test(every_player_of_every_play_is_listed),
          cmocka_unit_test(a_claim_code_finds_its_score_and_needs_the_secret),
          cmocka_unit_test(collections_keep_their_numbers_names_dates_and_counters),
          cmocka_unit_test(charts_count_by_day_by_hour_and_by_game),
          cmocka_unit_test(tables_differ_by_fingerprint_and_by_the_last_letter_of_a_long_level),
          cmocka_unit_test(old_plays_are_dropped_and_counted_but_never_one_that_is_in_a_table),
          cmocka_unit_test(
              a_corrected_clock_takes_this_runs_takings_along_and_a_small_correction_nothing),
          cmocka_unit_test(copies_of_a_folder_give_different_codes_and_a_reset_keeps_revisions),
          cmocka_unit_test(replays_are_bounded_and_the_best_are_spared))
