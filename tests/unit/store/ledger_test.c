#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "store/report.h"
#include "tests/unit/store/rig.h"

TEST(a_coin_is_shown_and_announced_only_once_it_is_synced)
{
    struct rig rig = rig_open();
    const struct prices prices = {.per_credit = 2, .chute_value = {1, 1}, .max_credits = 9};
    const int syncs = fake_disk.syncs;
    ledger_coin(rig.ledger, &prices, 1, 3, 777);
    assert_true(rig_credits(&rig) == 0 && ledger_credits(rig.ledger).part == 0);
    assert_int_equal(rig_announced(&rig), 0);
    assert_false(ledger_is_settled(rig.ledger));

    rig_sync(&rig);
    assert_int_equal(fake_disk.syncs, syncs + 1);
    assert_true(rig_credits(&rig) == 1 && ledger_credits(rig.ledger).part == 1);
    assert_int_equal(rig_announced(&rig), 3);
    rig_sync(&rig);
    assert_int_equal(fake_disk.syncs, syncs + 1);

    ledger_reset(rig.ledger, RESET_AUDITS);
    rig_sync(&rig);
    rig_restart(&rig);
    assert_true(rig_credits(&rig) == 1 && ledger_credits(rig.ledger).part == 1);
    assert_int_equal(ledger_books(rig.ledger)->coin_stamps[1], 777);
    rig_stop(&rig);
}

TEST(what_happens_before_the_store_opens_goes_on_top_of_the_old_books)
{
    struct rig rig = rig_open();
    rig_coins(&rig, 3);
    rig_play(&rig, 9);
    rig_stop(&rig);

    rig_start(&rig);
    rig_coins(&rig, 1);
    rig_end(&rig, 4);
    ledger_name_score(rig.ledger, 0, "NEW");
    assert_int_equal(ledger_state(rig.ledger), STORE_LOADING);
    assert_false(ledger_can_save(rig.ledger));
    rig_sync(&rig);
    struct coin_news news;
    assert_true(ledger_next_coin(rig.ledger, &news));
    assert_int_equal(news.credits, 4);
    assert_int_equal(ledger_state(rig.ledger), STORE_READY);
    assert_string_equal(rig_table(&rig, SPAN_TODAY).chars, "--- 9, NEW 4");
    rig_stop(&rig);
}

TEST(a_play_cut_short_is_refunded_once_and_a_finished_one_never)
{
    struct rig rig = rig_open();
    rig_coins(&rig, 2);
    assert_false(ledger_start_play(rig.ledger, "flap", 3, true));
    assert_true(ledger_start_play(rig.ledger, "flap", 2, true));
    rig_sync(&rig);
    rig_end(&rig, 50); // never reaches the disk
    for (int i = 0; i < 2; i++) {
        rig_restart(&rig);
        assert_int_equal(rig_credits(&rig), 2);
        assert_int_equal(rig_counter(&rig, "refunds"), 2);
        assert_string_equal(rig_table(&rig, SPAN_ALL_TIME).chars, "");
    }
    assert_true(ledger_start_play(rig.ledger, "flap", 1, true));
    rig_end(&rig, 60);
    rig_sync(&rig);
    rig_restart(&rig);
    assert_int_equal(rig_credits(&rig), 1);
    assert_string_equal(rig_table(&rig, SPAN_ALL_TIME).chars, "--- 60");
    rig_stop(&rig);
}

static const char *fetch_best_replay(struct rig *rig)
{
    const struct table table = ledger_table(rig->ledger, &flap_key, SPAN_ALL_TIME);
    assert_null(ledger_replay(rig->ledger, &table.rows[0]).bytes);
    rig_sync(rig);
    return (const char *)ledger_replay(rig->ledger, &table.rows[0]).bytes;
}

TEST(a_replay_is_fetched_from_the_disk_or_from_memory)
{
    struct rig rig = rig_open();
    rig_play(&rig, 12);
    rig_restart(&rig);
    assert_string_equal(fetch_best_replay(&rig), "replay 12");
    rig_stop(&rig);

    rig.folder = (struct text){""};
    rig_restart(&rig);
    rig_coins(&rig, 1);
    rig_play(&rig, 13);
    assert_string_equal(fetch_best_replay(&rig), "replay 13");
    assert_int_equal(rig_announced(&rig), 1);
    assert_true(ledger_can_save(rig.ledger));
    rig_stop(&rig);
}

TEST(kept_texts_last_and_have_limits)
{
    struct rig rig = rig_open();
    char long_text[KEPT_TEXT_SIZE + 1] = "";
    memset(long_text, 'x', KEPT_TEXT_SIZE);
    assert_false(ledger_keep(rig.ledger, "long", long_text));
    assert_true(ledger_keep(rig.ledger, "long", long_text + 1));
    assert_true(ledger_keep(rig.ledger, "empty", "") && ledger_keep(rig.ledger, "gone", "3"));
    assert_true(ledger_keep(rig.ledger, "gone", NULL));
    rig_sync(&rig);
    rig_restart(&rig);
    assert_int_equal(ledger_books(rig.ledger)->kept_count, 2);
    assert_string_equal(ledger_kept(rig.ledger, "long"), long_text + 1);
    assert_string_equal(ledger_kept(rig.ledger, "empty"), "");
    assert_true(ledger_keep(rig.ledger, "empty", ""));
    assert_null(ledger_next_entry(rig.ledger));
    rig_stop(&rig);
}

TEST(a_fault_that_repeats_takes_one_line)
{
    struct rig rig = rig_open();
    for (int i = 0; i < 30; i++) {
        ledger_fault(rig.ledger, "input", text_format("pad %d is gone", i).chars);
        ledger_fault(rig.ledger, "coins", "chute 1 is stuck");
    }
    const struct books *books = ledger_books(rig.ledger);
    assert_int_equal(books->fault_count, FAULTS_KEPT);
    assert_int_equal(books->faults[0].times, 30);
    assert_string_equal(books->faults[1].message.chars, "pad 29 is gone");
    assert_int_equal(rig_counter(&rig, "faults"), 60);
    assert_int_equal(rig_counter(&rig, "faults_coins"), 30);
    rig_stop(&rig);
}

static void act_at_random(struct rig *rig, struct rng *rng)
{
    const struct prices prices = {
        rng_int(rng, 1, 3), {1, rng_int(rng, 1, 5)}, rng_int(rng, 0, 3), rng_int(rng, 2, 20)};
    const enum reset resets[] = {RESET_TODAY, RESET_SCORES, RESET_CREDITS, RESET_FAULTS};
    switch (rng_int(rng, 0, 15)) {
    case 0:
        ledger_service_credit(rig->ledger, &prices);
        break;
    case 1:
        ledger_start_play(rig->ledger, "hop", rng_int(rng, 1, 4), rng_chance(rng, 0.8f));
        break;
    case 2:
        ledger_start_play(rig->ledger, "flap", 1, true);
        break;
    case 3:
        ledger_abandon_play(rig->ledger);
        break;
    case 4:
        ledger_name_score(rig->ledger, 0, "ABC");
        break;
    case 5:
        ledger_collect(rig->ledger);
        break;
    case 6:
        ledger_reset(rig->ledger, resets[rng_int(rng, 0, COUNT_OF(resets) - 1)]);
        break;
    case 7:
        rig_wait(rig, rng_int(rng, 0, DAY));
        break;
    case 8:
        rig->calendar = rng_chance(rng, 0.3f) ? 0 : NOON + rng_int(rng, -9, 9) * DAY;
        break;
    case 9:
    case 10:
    case 11:
        rig_end(rig, rng_int(rng, 0, 50));
        break;
    default:
        ledger_coin(rig->ledger, &prices, rng_int(rng, 0, 1), rng_int(rng, 1, 2), 0);
    }
}

TEST(at_random_the_books_balance_and_the_disk_matches_what_was_settled)
{
    struct rng rng = rng_seeded(1, 0);
    struct rig rig = rig_open();
    int64_t announced = 0;
    for (int round = 0; round < 400; round++) {
        for (int i = rng_int(&rng, 0, 6); i > 0; i--) {
            act_at_random(&rig, &rng);
            assert_true(money_balances(&ledger_books(rig.ledger)->money));
        }
        if (rng_chance(&rng, 0.15f)) {
            rig_restart(&rig);
            assert_int_equal(rig_counter(&rig, "coins"), announced);
            continue;
        }
        rig_sync(&rig);
        announced += rig_announced(&rig);
        struct error error;
        struct books *saved = report_read(rig.folder.chars, &error);
        assert_non_null(saved);
        assert_int_equal(rig_seal(saved), rig_seal(ledger_books(rig.ledger)));
        free(saved);
    }
    assert_true(announced > 100 && rig_counter(&rig, "refunds") > 10);
    rig_stop(&rig);
}

RUN_TESTS(cmocka_unit_test(a_coin_is_shown_and_announced_only_once_it_is_synced),
          cmocka_unit_test(what_happens_before_the_store_opens_goes_on_top_of_the_old_books),
          cmocka_unit_test(a_play_cut_short_is_refunded_once_and_a_finished_one_never),
          cmocka_unit_test(a_replay_is_fetched_from_the_disk_or_from_memory),
          cmocka_unit_test(kept_texts_last_and_have_limits),
          cmocka_unit_test(a_fault_that_repeats_takes_one_line),
          cmocka_unit_test(at_random_the_books_balance_and_the_disk_matches_what_was_settled))
