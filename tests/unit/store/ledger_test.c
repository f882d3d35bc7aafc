#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "store/report.h"
#include "tests/unit/store/fixture.h"

TEST(a_coin_is_shown_and_announced_only_once_it_is_synced)
{
    struct store_fixture fixture = fixture_open();
    const struct prices prices = {.per_credit = 2, .chute_value = {1, 1}, .max_credits = 9};
    const int syncs = fake_disk.syncs;
    ledger_coin(fixture.ledger, &prices, 1, 3, 777);
    assert_true(fixture_credits(&fixture) == 0 && ledger_credits(fixture.ledger).part == 0);
    assert_int_equal(fixture_announced(&fixture), 0);
    assert_false(ledger_is_settled(fixture.ledger));

    fixture_sync(&fixture);
    const int synced = fake_disk.syncs;
    assert_in_range(synced - syncs, 2, 3); // the redo log, the WAL, and its header if it was empty
    assert_true(fixture_credits(&fixture) == 1 && ledger_credits(fixture.ledger).part == 1);
    assert_int_equal(fixture_announced(&fixture), 3);
    fixture_sync(&fixture);
    assert_int_equal(fake_disk.syncs, synced);

    ledger_reset(fixture.ledger, RESET_AUDITS);
    fixture_sync(&fixture);
    fixture_restart(&fixture);
    assert_true(fixture_credits(&fixture) == 1 && ledger_credits(fixture.ledger).part == 1);
    assert_int_equal(ledger_books(fixture.ledger)->pulse_times[1], 777);
    fixture_stop(&fixture);
}

TEST(what_happens_before_the_store_opens_goes_on_top_of_the_old_books)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 3);
    fixture_play(&fixture, 9);
    fixture_stop(&fixture);

    fixture_start(&fixture);
    fixture_coins(&fixture, 1);
    fixture_end(&fixture, 4);
    ledger_name_score(fixture.ledger, 0, "NEW");
    assert_int_equal(ledger_state(fixture.ledger), STORE_LOADING);
    assert_false(ledger_can_save(fixture.ledger));
    fixture_sync(&fixture);
    struct saved_coin news;
    assert_true(ledger_next_coin(fixture.ledger, &news));
    assert_int_equal(news.credits, 4);
    assert_int_equal(ledger_state(fixture.ledger), STORE_READY);
    assert_string_equal(fixture_table(&fixture, SPAN_TODAY).chars, "--- 9, NEW 4");
    fixture_stop(&fixture);
}

TEST(a_play_cut_short_is_refunded_once_and_a_finished_one_never)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 2);
    assert_false(ledger_start_play(fixture.ledger, "flap", 3, true));
    assert_true(ledger_start_play(fixture.ledger, "flap", 2, true));
    fixture_sync(&fixture);
    fixture_end(&fixture, 50); // never reaches the disk
    for (int i = 0; i < 2; i++) {
        fixture_restart(&fixture);
        assert_int_equal(fixture_credits(&fixture), 2);
        assert_int_equal(fixture_counter(&fixture, "refunds"), 2);
        assert_string_equal(fixture_table(&fixture, SPAN_ALL_TIME).chars, "");
    }
    assert_true(ledger_start_play(fixture.ledger, "flap", 1, true));
    fixture_end(&fixture, 60);
    fixture_sync(&fixture);
    fixture_restart(&fixture);
    assert_int_equal(fixture_credits(&fixture), 1);
    assert_string_equal(fixture_table(&fixture, SPAN_ALL_TIME).chars, "--- 60");
    fixture_stop(&fixture);
}

static const char *fetch_best_replay(struct store_fixture *fixture)
{
    const struct table table = ledger_table(fixture->ledger, &flap_key, SPAN_ALL_TIME);
    assert_null(ledger_replay(fixture->ledger, &table.rows[0]).bytes);
    fixture_sync(fixture);
    return (const char *)ledger_replay(fixture->ledger, &table.rows[0]).bytes;
}

TEST(a_replay_is_fetched_from_the_disk_or_from_memory)
{
    struct store_fixture fixture = fixture_open();
    fixture_play(&fixture, 12);
    fixture_restart(&fixture);
    assert_string_equal(fetch_best_replay(&fixture), "replay 12");
    fixture_stop(&fixture);

    fixture.folder = (struct text){""};
    fixture_restart(&fixture);
    fixture_coins(&fixture, 1);
    fixture_play(&fixture, 13);
    assert_string_equal(fetch_best_replay(&fixture), "replay 13");
    assert_int_equal(fixture_announced(&fixture), 1);
    assert_true(ledger_can_save(fixture.ledger));
    fixture_stop(&fixture);
}

TEST(kept_texts_last_and_have_limits)
{
    struct store_fixture fixture = fixture_open();
    char long_text[KV_VALUE_SIZE + 1] = "";
    memset(long_text, 'x', KV_VALUE_SIZE);
    assert_false(ledger_kv_set(fixture.ledger, "long", long_text));
    assert_int_equal(fixture_counter(&fixture, "faults_database"), 1);
    assert_true(ledger_kv_set(fixture.ledger, "long", long_text + 1));
    assert_true(ledger_kv_set(fixture.ledger, "empty", "") &&
                ledger_kv_set(fixture.ledger, "gone", "3"));
    assert_true(ledger_kv_set(fixture.ledger, "gone", NULL));
    fixture_sync(&fixture);
    fixture_restart(&fixture);
    assert_int_equal(ledger_books(fixture.ledger)->kv_count, 2);
    assert_string_equal(ledger_kv_get(fixture.ledger, "long"), long_text + 1);
    assert_string_equal(ledger_kv_get(fixture.ledger, "empty"), "");
    assert_true(ledger_kv_set(fixture.ledger, "empty", ""));
    assert_null(ledger_next_entry(fixture.ledger));
    fixture_stop(&fixture);
}

TEST(a_fault_that_repeats_takes_one_line)
{
    struct store_fixture fixture = fixture_open();
    for (int i = 0; i < 30; i++) {
        ledger_fault(fixture.ledger, "input", text_format("pad %d is gone", i).chars);
        ledger_fault(fixture.ledger, "coins", "chute 1 is stuck");
    }
    const struct books *books = ledger_books(fixture.ledger);
    assert_int_equal(books->fault_count, FAULTS_KEPT);
    assert_int_equal(books->faults[0].times, 30);
    assert_string_equal(books->faults[1].message.chars, "pad 29 is gone");
    assert_int_equal(fixture_counter(&fixture, "faults"), 60);
    assert_int_equal(fixture_counter(&fixture, "faults_coins"), 30);
    fixture_stop(&fixture);
}

static void act_at_random(struct store_fixture *fixture, struct rng *rng)
{
    const struct prices prices = {.per_credit = rng_int(rng, 1, 3),
                                  .chute_value = {1, rng_int(rng, 1, 5)},
                                  .bonus_every = rng_int(rng, 0, 3),
                                  .max_credits = rng_int(rng, 2, 20)};
    const enum reset resets[] = {RESET_TODAY, RESET_SCORES, RESET_CREDITS, RESET_FAULTS};
    switch (rng_int(rng, 0, 15)) {
    case 0:
        ledger_service_credit(fixture->ledger, &prices);
        break;
    case 1:
        ledger_start_play(fixture->ledger, "hop", rng_int(rng, 1, 4), rng_chance(rng, 0.8f));
        break;
    case 2:
        ledger_start_play(fixture->ledger, "flap", 1, true);
        break;
    case 3:
        ledger_abandon_play(fixture->ledger);
        break;
    case 4:
        ledger_name_score(fixture->ledger, 0, "ABC");
        break;
    case 5:
        ledger_collect(fixture->ledger);
        break;
    case 6:
        ledger_reset(fixture->ledger, resets[rng_int(rng, 0, COUNT_OF(resets) - 1)]);
        break;
    case 7:
        fixture_wait(fixture, rng_int(rng, 0, DAY));
        break;
    case 8:
        fixture->calendar = rng_chance(rng, 0.3f) ? 0 : NOON + rng_int(rng, -9, 9) * DAY;
        break;
    case 12: {
        const struct table table = ledger_table(fixture->ledger, &flap_key, SPAN_TODAY);
        if (table.count > 0)
            (rng_chance(rng, 0.8f) ? ledger_hide_score : ledger_unhide_score)(
                fixture->ledger, &table.rows[rng_int(rng, 0, table.count - 1)]);
        break;
    }
    case 9:
    case 10:
    case 11:
        fixture_end(fixture, rng_int(rng, 0, 50));
        break;
    default:
        ledger_coin(fixture->ledger, &prices, rng_int(rng, 0, 1), rng_int(rng, 1, 2), 0);
    }
}

static void expect_saved(struct store_fixture *fixture)
{
    const struct books *books = ledger_books(fixture->ledger);
    struct books *saved = report_read(fixture->folder.chars, &(struct error){0});
    assert_non_null(saved);
    assert_string_equal(saved->id, books->id);
    assert_memory_equal(&saved->date, &books->date,
                        offsetof(struct books, fault_count) - offsetof(struct books, date));
    assert_memory_equal(&saved->money, &books->money, offsetof(struct money, game));
    assert_int_equal(saved->money.counter_count, books->money.counter_count);
    for (int i = 0; i < books->money.counter_count; i++) {
        const struct amount amount = money_counter(&saved->money, books->money.counters[i].name);
        assert_memory_equal(&amount, &books->money.counters[i].amount, sizeof amount);
    }
    free(saved);

    for (int span = 0; span < SPANS; span++) {
        const struct history_query query = {
            HISTORY_TABLE, .day = span == SPAN_TODAY ? books->today : ALL_TIME, .key = flap_key};
        ledger_history(fixture->ledger, &query);
        fixture_sync(fixture);
        const struct history_page *page = ledger_history(fixture->ledger, &query);
        const struct table table = ledger_table(fixture->ledger, &flap_key, span);
        assert_int_equal(page->count, table.count);
        for (int i = 0; i < table.count; i++) {
            assert_int_equal(page->scores[i].play, table.rows[i].play);
            assert_string_equal(page->scores[i].name, table.rows[i].name);
        }
    }
}

TEST(at_random_the_books_balance_and_the_disk_matches_what_was_settled)
{
    struct rng rng = rng_seeded(1, 0);
    struct store_fixture fixture = fixture_open();
    int64_t announced = 0;
    for (int round = 0; round < 400; round++) {
        for (int i = rng_int(&rng, 0, 6); i > 0; i--) {
            act_at_random(&fixture, &rng);
            assert_true(money_balances(&ledger_books(fixture.ledger)->money));
        }
        if (rng_chance(&rng, 0.15f)) {
            fixture_restart(&fixture);
            assert_int_equal(fixture_counter(&fixture, "coins"), announced);
            continue;
        }
        fixture_sync(&fixture);
        announced += fixture_announced(&fixture);
        expect_saved(&fixture);
    }
    assert_true(announced > 100 && fixture_counter(&fixture, "refunds") > 10);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(a_coin_is_shown_and_announced_only_once_it_is_synced),
          cmocka_unit_test(what_happens_before_the_store_opens_goes_on_top_of_the_old_books),
          cmocka_unit_test(a_play_cut_short_is_refunded_once_and_a_finished_one_never),
          cmocka_unit_test(a_replay_is_fetched_from_the_disk_or_from_memory),
          cmocka_unit_test(kept_texts_last_and_have_limits),
          cmocka_unit_test(a_fault_that_repeats_takes_one_line),
          cmocka_unit_test(at_random_the_books_balance_and_the_disk_matches_what_was_settled))
