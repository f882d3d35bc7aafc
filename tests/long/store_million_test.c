// Books a million plays through the store's thread, on a real disk. It checks the totals and the
// size of the folder, and prints the times that docs/store.md quotes.
#include <ftw.h>
#include <stdlib.h>

#include "app/store_thread.h"
#include "base/rng.h"
#include "platform/system/clock.h"
#include "store/report.h"
#include "tests/unit/support/test.h"

enum { PLAYS = 1000000, PLAYS_PER_DAY = 250000, PLAYS_PER_COMMIT = 10000, TIMED_COINS = 200 };

static const int64_t first_date = 1800014400;
static const struct prices prices = {.per_credit = 1, .chute_value = {1, 1}, .max_credits = 99};

static double milliseconds(void)
{
    return (double)clock_now() / MILLISECOND;
}

static void play(struct ledger *ledger, struct rng *rng)
{
    static const char *const games[] = {"flap", "hop", "sling", "race"};
    const uint64_t replay[64] = {rng_next(rng)};
    const struct play_result result = {
        .key = table_key_of(games[rng_int(rng, 0, COUNT_OF(games) - 1)], "normal,lives=3"),
        .players = 1,
        .points = {rng_int(rng, 1, 1000000)},
        .ticks = rng_int(rng, 600, 6000),
        .replay = {(const uint8_t *)replay, sizeof replay},
    };
    ledger_coin(ledger, &prices, 0, 1, 0);
    assert_true(ledger_start_play(ledger, result.key.game, 1, true));
    ledger_end_play(ledger, &result);
}

static void fill(const char *folder)
{
    struct ledger *ledger = ledger_create();
    struct store_thread *thread = store_thread_create(folder, ledger);
    struct rng rng = rng_seeded(1, 0);
    for (int i = 0; i < PLAYS; i++) {
        const int64_t seconds = (int64_t)i * 24 * 3600 / PLAYS_PER_DAY;
        ledger_set_clock(ledger, seconds * SECOND, first_date + seconds);
        play(ledger, &rng);
        if (i % PLAYS_PER_COMMIT == 0)
            store_thread_wait(thread);
        for (struct saved_coin news; ledger_next_coin(ledger, &news);) {
        }
    }
    store_thread_destroy(thread);
    ledger_destroy(ledger);
}

static void time_start_and_coins(const char *folder)
{
    double start = milliseconds(), longest = 0, total = 0;
    struct ledger *ledger = ledger_create();
    struct store_thread *thread = store_thread_create(folder, ledger);
    ledger_set_clock(ledger, 0, first_date);
    store_thread_wait(thread);
    print_message("start-up: %.1f ms\n", milliseconds() - start);
    assert_int_equal(money_counter(&ledger_books(ledger)->money, "plays").lifetime, PLAYS);

    for (int i = 0; i < TIMED_COINS; i++) {
        start = milliseconds();
        ledger_coin(ledger, &prices, 0, 1, 0);
        store_thread_wait(thread);
        const double taken = milliseconds() - start;
        longest = MAX(longest, taken);
        total += taken;
    }
    print_message("a coin to the disk: mean %.1f ms, longest %.1f ms\n", total / TIMED_COINS,
                  longest);
    store_thread_destroy(thread);
    ledger_destroy(ledger);
}

static void time_reports(const char *folder)
{
    const double start = milliseconds();
    struct error error;
    struct books *books = report_read(folder, &error);
    FILE *out = fopen("/dev/null", "w");
    assert_non_null(books);
    report_scores(out, books, &(struct score_report){folder, .day = ALL_TIME});
    report_audit(out, books, false);
    fclose(out);
    print_message("both reports: %.1f ms\n", milliseconds() - start);
    assert_int_equal(money_counter(&books->money, "coins").lifetime, PLAYS + TIMED_COINS);
    assert_true(money_balances(&books->money));
    free(books);
}

static int64_t folder_bytes; // ftw passes no context

static int add_size(const char *path, const struct stat *status, int kind)
{
    (void)path;
    folder_bytes += kind == FTW_F ? status->st_size : 0;
    return 0;
}

TEST(a_million_plays_leave_small_books)
{
    const struct text folder = test_path("state");
    fill(folder.chars);
    time_start_and_coins(folder.chars);
    time_reports(folder.chars);
    assert_int_equal(ftw(folder.chars, add_size, 4), 0);
    print_message("the folder: %d KB\n", (int)(folder_bytes / 1024));
    assert_in_range(folder_bytes, 1, 512 << 10);
}

RUN_TESTS(cmocka_unit_test(a_million_plays_leave_small_books))
