// Backups, and databases that are cut short or overwritten.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/rng.h"
#include "tests/unit/store/fixture.h"

enum { PAGE_SIZE = 4096 };

struct folder_image {
    char *bytes;
    size_t size;
};

static struct folder_image load(const struct store_fixture *fixture, const char *name)
{
    struct folder_image image;
    struct error error;
    image.bytes = file_read(fixture_path(fixture, name).chars, SIZE_MAX, &image.size, &error);
    assert_non_null(image.bytes);
    return image;
}

static void put(const struct store_fixture *fixture, const char *name, const char *bytes,
                size_t size)
{
    struct disk disk;
    assert_true(folder_write(fixture_path(fixture, name).chars, bytes, size, 0644, &disk));
}

// The backup has a coin and a score; since then came a coin, a score and a change to paid.
static struct store_fixture with_history(void)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 1);
    fixture_play(&fixture, 5);
    ledger_name_score(fixture.ledger, 0, "OLD");
    fixture_sync(&fixture);
    fixture_wait(&fixture, 600);
    fixture_coins(&fixture, 1);
    assert_true(ledger_kv_set(fixture.ledger, "coins.mode", "paid"));
    fixture_play(&fixture, 9);
    return fixture;
}

// Starts on what the test left, which must give either all of the books or the backup.
static bool is_restored(struct store_fixture *fixture)
{
    fixture_restart(fixture);
    const struct books *books = ledger_books(fixture->ledger);
    const bool restored = books->restored == RESTORED_FROM_BACKUP;
    assert_int_equal(fixture_condition(fixture), DISK_WELL);
    assert_string_equal(fixture_table(fixture, SPAN_ALL_TIME).chars,
                        restored ? "OLD 5" : "--- 9, OLD 5");
    assert_int_equal(fixture_credits(fixture), restored ? 0 : 2);
    assert_int_equal(fixture_counter(fixture, "coins"), restored ? 1 : 2);
    assert_string_equal(ledger_kv_get(fixture->ledger, "coins.mode"), "paid");
    assert_true(money_balances(&books->money));
    fixture_stop(fixture);
    return restored;
}

TEST(a_restore_keeps_the_damaged_file_and_books_the_gap)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    put(&fixture, "flapcade.db", "not a database", 15);
    assert_true(is_restored(&fixture));
    const struct folder_image aside = load(&fixture, "damaged-1.db");
    assert_string_equal(aside.bytes, "not a database");
    free(aside.bytes);

    fixture_restart(&fixture);
    assert_int_equal(ledger_books(fixture.ledger)->backup_age, 600);
    assert_int_equal(ledger_books(fixture.ledger)->pulse_times[0], PULSE_TIME_UNKNOWN);
    assert_int_equal(fixture_counter(&fixture, "gap_seconds"), 600);
    assert_int_equal(fixture_counter(&fixture, "credits_voided"), 1);
    assert_int_equal(fixture_counter(&fixture, "faults_database"), 1);
    ledger_collect(fixture.ledger);
    assert_int_equal(ledger_books(fixture.ledger)->restored, RESTORED_NEVER);
    fixture_stop(&fixture);
}

TEST(a_database_cut_short_anywhere_is_restored)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    const struct folder_image whole = load(&fixture, "flapcade.db");
    for (size_t size = 0; size < whole.size; size += size < 128 ? 16 : 512) {
        put(&fixture, "flapcade.db", whole.bytes, size);
        assert_true(is_restored(&fixture));
    }
    assert_int_equal(fixture_count_files(&fixture, "damaged-?.db"), 3);
    assert_int_equal(unlink(fixture_path(&fixture, "flapcade.db").chars), 0);
    assert_true(is_restored(&fixture));
    free(whole.bytes);
}

TEST(a_database_overwritten_anywhere_is_whole_or_restored)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    const struct folder_image whole = load(&fixture, "flapcade.db");
    char *spoilt = allocate(whole.size, 1);
    struct rng rng = rng_seeded(2, 0);
    int restored = 0;
    // Every byte of the header but the version, which would read as newer, then all that is in use.
    for (size_t at = 0; at < whole.size; at += at < 100 ? 1 : 5) {
        if ((at >= 60 && at < 64) || (at >= 100 && whole.bytes[at] == 0))
            continue;
        memcpy(spoilt, whole.bytes, whole.size);
        const size_t length = at >= 100 && rng_chance(&rng, 0.2f) ? PAGE_SIZE : 1;
        for (size_t i = at; i < MIN(at + length, whole.size); i++)
            spoilt[i] = (char)(spoilt[i] ^ rng_int(&rng, 1, 255));
        put(&fixture, "flapcade.db", spoilt, whole.size);
        restored += is_restored(&fixture);
    }
    assert_true(restored > 100);
    free(spoilt);
    free(whole.bytes);
}

TEST(a_log_cut_short_anywhere_leaves_whole_transactions)
{
    struct store_fixture fixture = fixture_open();
    fixture_restart(&fixture);
    for (int i = 0; i < 4; i++) {
        fixture_coins(&fixture, 1);
        fixture_sync(&fixture);
    }
    const struct folder_image file = load(&fixture, "flapcade.db"),
                              log = load(&fixture, "flapcade.db-wal");
    int coins = 0;
    for (size_t size = 0; size < log.size + 1500; size += 1500) {
        fixture_stop(&fixture);
        put(&fixture, "flapcade.db", file.bytes, file.size);
        put(&fixture, "flapcade.db-wal", log.bytes, MIN(size, log.size));
        fixture_restart(&fixture);
        assert_in_range(fixture_credits(&fixture), coins, coins + 1);
        coins = fixture_credits(&fixture);
        assert_int_equal(fixture_counter(&fixture, "coins"), coins);
    }
    assert_int_equal(coins, 4);
    fixture_stop(&fixture);
    free(file.bytes);
    free(log.bytes);
}

TEST(after_a_quiet_moment_nothing_depends_on_the_log)
{
    struct store_fixture fixture = with_history();
    fixture_wait(&fixture, 5);
    fixture_sync(&fixture);
    const struct folder_image file = load(&fixture, "flapcade.db");
    fixture_stop(&fixture);
    put(&fixture, "flapcade.db", file.bytes, file.size);
    put(&fixture, "flapcade.db-wal", "junk", 4);
    assert_false(is_restored(&fixture));
    free(file.bytes);
}

TEST(a_bad_backup_is_passed_over_and_with_none_the_cabinet_is_still_paid)
{
    struct store_fixture fixture = with_history();
    ledger_collect(fixture.ledger);
    fixture_sync(&fixture);
    fixture_stop(&fixture);
    put(&fixture, "backups/backup-1.db", "", 0);
    put(&fixture, "flapcade.db", "", 0);
    assert_true(is_restored(&fixture));

    for (int number = 1; number <= 4; number++)
        put(&fixture, text_format("backups/backup-%d.db", number).chars, "", 0);
    put(&fixture, "flapcade.db", "", 0);
    fixture_restart(&fixture);
    assert_int_equal(ledger_books(fixture.ledger)->restored, RESTORED_EMPTY);
    assert_string_equal(ledger_kv_get(fixture.ledger, "coins.mode"), "paid");
    fixture_stop(&fixture);
}

TEST(backups_still_owed_at_power_off_are_made_at_the_next_start)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    assert_int_equal(unlink(fixture_path(&fixture, "backups/settings.db").chars), 0);
    fixture.calendar += DAY;
    fixture_restart(&fixture);
    assert_int_equal(fixture_count_files(&fixture, "backups/*"), 3);
    fixture_stop(&fixture);
}

TEST(a_database_lost_while_running_is_rebuilt_from_memory)
{
    struct store_fixture fixture = with_history();
    assert_int_equal(unlink(fixture_path(&fixture, "flapcade.db").chars), 0);
    fixture_sync(&fixture);
    assert_int_equal(fixture_counter(&fixture, "faults_database"), 1);
    assert_false(is_restored(&fixture));
}

TEST(backups_follow_play_at_most_hourly_and_each_collection)
{
    struct store_fixture fixture = with_history();
    assert_int_equal(fixture_count_files(&fixture, "backups/backup-*"), 1);
    fixture_restart(&fixture);
    fixture_play(&fixture, 1);
    assert_int_equal(fixture_count_files(&fixture, "backups/backup-*"), 1);
    for (int i = 0; i < 2; i++) {
        fixture_wait(&fixture, HOUR);
        fixture_sync(&fixture);
        assert_int_equal(fixture_count_files(&fixture, "backups/backup-*"), 2);
    }
    for (int count = 3; count < 7; count++) {
        ledger_collect(fixture.ledger);
        fixture_sync(&fixture);
        assert_int_equal(fixture_count_files(&fixture, "backups/backup-*"), MIN(count, 4));
    }
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(a_restore_keeps_the_damaged_file_and_books_the_gap),
          cmocka_unit_test(a_database_cut_short_anywhere_is_restored),
          cmocka_unit_test(a_database_overwritten_anywhere_is_whole_or_restored),
          cmocka_unit_test(a_log_cut_short_anywhere_leaves_whole_transactions),
          cmocka_unit_test(after_a_quiet_moment_nothing_depends_on_the_log),
          cmocka_unit_test(a_bad_backup_is_passed_over_and_with_none_the_cabinet_is_still_paid),
          cmocka_unit_test(backups_still_owed_at_power_off_are_made_at_the_next_start),
          cmocka_unit_test(a_database_lost_while_running_is_rebuilt_from_memory),
          cmocka_unit_test(backups_follow_play_at_most_hourly_and_each_collection))
