// Books more plays than are kept, through the store's thread and on a real disk. It checks what is
// left, and prints the times that docs/store.md quotes. STATE names a folder to leave them in.
#include <ftw.h>
#include <stdlib.h>
#include <time.h>

#include "app/store_thread.h"
#include "base/rng.h"
#include "platform/system/clock.h"
#include "store/report.h"
#include "store/sql/history_write.h"
#include "tests/unit/support/test.h"

enum { PLAYS = PLAYS_KEPT + 10000, PLAYS_PER_DAY = 700, PLAYS_PER_COMMIT = 5000 };
enum { TIMED_COINS = 200, DAY_SECONDS = 24 * 3600 };

static const int64_t first_date = 1768478400,
                     last_date = first_date + (int64_t)PLAYS * DAY_SECONDS / PLAYS_PER_DAY;
static const struct prices prices = {.per_credit = 1, .chute_value = {1, 1}, .max_credits = 99};

struct running_store {
    struct ledger *ledger;
    struct store_thread *thread;
};

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static struct running_store start(const char *folder, int64_t date)
{
    struct running_store store = {.ledger = ledger_create()};
    store.thread = store_thread_create(folder, store.ledger);
    ledger_set_clock(store.ledger, 0, date);
    store_thread_wait(store.thread);
    return store;
}

static void stop(struct running_store store)
{
    store_thread_destroy(store.thread);
    ledger_destroy(store.ledger);
}

static void play(struct ledger *ledger, struct rng *rng)
{
    static const struct table_key keys[] = {
        {"flap", "normal,lives=3", "", 1}, {"hop", "normal,lives=3", "", 1},
        {"sling", "normal", "", 1},        {"race", "normal", "1-meadow", 1},
        {"race", "normal", "2-crater", 1},
    };
    const uint64_t replay[64] = {rng_next(rng)};
    const struct play_result result = {
        .key = keys[rng_int(rng, 0, COUNT_OF(keys) - 1)],
        .players = 1,
        .points = {rng_int(rng, 1, 1000000)},
        .ticks = rng_int(rng, 600, 6000),
        .replay = {(const uint8_t *)replay, rng_chance(rng, 0.01f) ? sizeof replay : 0},
    };
    ledger_coin(ledger, &prices, 0, 1, 0);
    assert_true(ledger_start_play(ledger, result.key.game, 1, true));
    ledger_end_play(ledger, &result);
}

static void fill(const char *folder)
{
    const struct running_store store = start(folder, first_date);
    struct rng rng = rng_seeded(1, 0);
    for (int i = 1; i <= PLAYS; i++) {
        const int64_t seconds = (int64_t)i * DAY_SECONDS / PLAYS_PER_DAY;
        ledger_set_clock(store.ledger, seconds * SECOND, first_date + seconds);
        play(store.ledger, &rng);
        if (i % PLAYS_PER_COMMIT != 0)
            continue;
        ledger_collect(store.ledger);
        store_thread_wait(store.thread);
        for (struct saved_coin coin; ledger_next_coin(store.ledger, &coin);) {
        }
    }
    // The last backup is left to finish, as it would on a cabinet.
    nanosleep(&(struct timespec){.tv_sec = 2}, NULL);
    stop(store);
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Each coin comes a tick after the last was announced.
static void time_start_and_coins(const char *folder, const char *label)
{
    double times[TIMED_COINS], began = milliseconds(CLOCK_MONOTONIC);
    const struct running_store store = start(folder, last_date);
    print_message("%s: start-up %.1f ms\n", label, milliseconds(CLOCK_MONOTONIC) - began);
    for (int i = 0; i < TIMED_COINS; i++) {
        nanosleep(&(struct timespec){.tv_nsec = TICK_NANOS}, NULL);
        began = milliseconds(CLOCK_MONOTONIC);
        ledger_coin(store.ledger, &prices, 0, 1, 0);
        store_thread_wait(store.thread);
        times[i] = milliseconds(CLOCK_MONOTONIC) - began;
    }
    qsort(times, TIMED_COINS, sizeof *times, by_size);
    print_message("%s: a coin to the disk, median %.2f ms, longest %.1f ms\n", label,
                  times[TIMED_COINS / 2], times[TIMED_COINS - 1]);
    stop(store);
}

static struct {
    double answer, frame; // the longest wait for a page; the most processor time in asking for one
} worst;

static const struct history_page *ask(struct running_store store, struct history_query query)
{
    const double began = milliseconds(CLOCK_MONOTONIC),
                 used = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    ledger_history(store.ledger, &query);
    store_thread_wait(store.thread);
    const struct history_page *page = ledger_history(store.ledger, &query);
    const double frame = milliseconds(CLOCK_THREAD_CPUTIME_ID) - used,
                 answer = milliseconds(CLOCK_MONOTONIC) - began;
    worst.frame = MAX(worst.frame, frame);
    worst.answer = MAX(worst.answer, answer);
    assert_true(page && !page->failed);
    return page;
}

static void page_through(const char *folder)
{
    const struct running_store store = start(folder, last_date);
    int days = 0;
    struct history_query list = {.kind = HISTORY_DAYS};
    do {
        const struct history_page page = *ask(store, list);
        for (int i = 0; i < page.count; i++, days++) {
            const struct history_query tables = {HISTORY_TABLES, .day = page.bars[i].at};
            const struct score leader = ask(store, tables)->scores[0];
            const struct history_query table = {HISTORY_TABLE, .day = leader.day,
                                                .key = leader.key};
            assert_int_equal(ask(store, table)->count, TABLE_ROWS);
            struct history_query code = {.kind = HISTORY_CODE};
            assert_true(claim_code_parse(code.code, leader.code));
            assert_int_equal(ask(store, code)->rank.today, 1);
        }
        list.from = page.older;
    } while (list.from);
    assert_in_range(days, PLAYS / PLAYS_PER_DAY, PLAYS / PLAYS_PER_DAY + 2);

    const struct history_query recent = {
        .day = ledger_books(store.ledger)->today, .days = HISTORY_BARS_MAX, .key.game = "flap"};
    for (enum history_kind kind = HISTORY_PLAYS; kind <= HISTORY_SCORES; kind++) {
        struct history_query query = recent;
        query.kind = kind;
        for (int pages = 0; pages < 100 && (query.from = ask(store, query)->older); pages++) {
        }
    }
    print_message("the slowest page of history: %.1f ms, and %.2f ms of the frame thread's\n",
                  worst.answer, worst.frame);
    stop(store);
}

static ssize_t count_lines(void *lines, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *(int *)lines += bytes[i] == '\n';
    return (ssize_t)size;
}

static int time_report(const char *label, const char *folder,
                       bool (*print)(FILE *, const struct report *, struct error *))
{
    int lines = 0;
    FILE *out = fopencookie(&lines, "w", (cookie_io_functions_t){.write = count_lines});
    const double began = milliseconds(CLOCK_MONOTONIC);
    assert_true(print(out, &(struct report){folder, "test", .day = ALL_TIME, .csv = true},
                      &(struct error){0}));
    fclose(out);
    print_message("%s --csv: %d lines in %.1f ms\n", label, lines,
                  milliseconds(CLOCK_MONOTONIC) - began);
    return lines;
}

static int64_t folder_bytes; // ftw passes no context

static int add_size(const char *path, const struct stat *status, int kind)
{
    (void)path;
    folder_bytes += kind == FTW_F ? status->st_size : 0;
    return 0;
}

TEST(a_full_history_is_whole_and_bounded)
{
    const char *given = getenv("STATE");
    const struct text folder = given ? text_format("%s", given) : test_path("full");
    fill(folder.chars);
    time_start_and_coins(test_path("empty").chars, "no plays");
    time_start_and_coins(folder.chars, "full");
    page_through(folder.chars);
    assert_int_equal(time_report("scores", folder.chars, report_scores), 1 + 5 * TABLE_ROWS);
    assert_in_range(time_report("plays", folder.chars, report_plays), PLAYS_KEPT + 500,
                    PLAYS_KEPT + 1000);
    assert_int_equal(ftw(folder.chars, add_size, 4), 0);
    print_message("the folder: %d MB\n", (int)(folder_bytes >> 20));
    assert_in_range(folder_bytes, 1, 150 << 20);
}

RUN_TESTS(cmocka_unit_test(a_full_history_is_whole_and_bounded))
