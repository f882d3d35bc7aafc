// Files that are flipped, cut short or missing, and the backups that make up for them.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "store/disk/database.h"
#include "store/sql/page_checksums.h"
#include "tests/unit/store/folder_image.h"

static void put(const struct store_fixture *fixture, const char *name, const char *text)
{
    assert_true(path_write_atomically(fixture_path(fixture, name).chars, text, strlen(text), 0644));
}

// It changes the file in place, as a card would beneath a running cabinet.
static void flip(const struct store_fixture *fixture, const char *name, off_t at, int bit)
{
    const int file = open(fixture_path(fixture, name).chars, O_RDWR | O_CLOEXEC);
    uint8_t byte;
    assert_int_equal(pread(file, &byte, 1, at), 1);
    byte ^= 1 << bit;
    assert_int_equal(pwrite(file, &byte, 1, at), 1);
    close(file);
}

// The backup has a coin and a score; since then came a coin, a score and a change to paid.
static struct store_fixture with_history(void)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 1);
    fixture_play(&fixture, 5);
    fixture_wait(&fixture, 600);
    fixture_coins(&fixture, 1);
    assert_true(ledger_kv_set(fixture.ledger, "coins.mode", "paid"));
    fixture_play(&fixture, 9);
    return fixture;
}

// Starts on what the test left, and returns how often the database has been rebuilt.
static int64_t expect_whole(struct store_fixture *fixture)
{
    fixture_restart(fixture);
    assert_int_equal(fixture_condition(fixture), DISK_WELL);
    assert_string_equal(fixture_table(fixture, SPAN_ALL_TIME).chars, "--- 9, --- 5");
    assert_int_equal(fixture_credits(fixture), 2);
    assert_string_equal(ledger_kv_get(fixture->ledger, "coins.mode"), "paid");
    assert_int_equal(ledger_books(fixture->ledger)->restored, RESTORED_NEVER);
    const int64_t rebuilt = fixture_counter(fixture, "faults_database");
    fixture_stop(fixture);
    return rebuilt;
}

TEST(damage_to_any_one_file_loses_nothing)
{
    for (uint64_t seed = 1; seed <= 3; seed++)
        folder_image_try_damage(seed, 12);
}

TEST(a_damaged_database_is_kept_aside_and_booked)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    for (int times = 1; times <= 3; times++) {
        put(&fixture, "flapcade.db", "not a database");
        assert_int_equal(expect_whole(&fixture), times);
    }
    assert_int_equal(fixture_count_files(&fixture, "damaged-?.db"), 2);
    char *aside =
        file_read(fixture_path(&fixture, "damaged-1.db").chars, 99, NULL, &(struct error){0});
    assert_string_equal(aside, "not a database");
    free(aside);
}

TEST(a_flip_in_the_version_the_header_or_the_schema_is_repaired)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    struct folder_image image = folder_image_take(fixture.folder.chars);
    size_t size;
    char *file =
        file_read(fixture_path(&fixture, "flapcade.db").chars, SIZE_MAX, &size, &(struct error){0});
    const char *column = memmem(file, size, "lifetime INT NOT NULL", 21);
    assert_non_null(column);
    // The page size, the formats, the reserved bytes, the page count, the version, and a name.
    const off_t places[] = {16, 18, 19, 20, 31, 60, 62, 63, column - file};
    for (int i = 0; i < 3 * COUNT_OF(places); i++) {
        folder_image_put(&image, fixture.folder.chars);
        flip(&fixture, "flapcade.db", places[i / 3], (int[]){0, 1, 4}[i % 3]);
        assert_int_equal(expect_whole(&fixture), 1);
        assert_int_equal(expect_whole(&fixture), 1);
    }
    free(file);
    folder_image_finish(&image);
}

TEST(a_lost_wal_is_noticed_and_loses_nothing)
{
    struct store_fixture fixture = with_history();
    ledger_reprice(fixture.ledger, &one_for_one);
    fixture_sync(&fixture);
    struct folder_image image = folder_image_take(fixture.folder.chars);
    fixture_stop(&fixture);
    folder_image_put(&image, fixture.folder.chars);
    put(&fixture, "flapcade.db-wal", "junk");
    assert_int_equal(expect_whole(&fixture), 1);
    folder_image_finish(&image);
}

TEST(damage_beneath_a_running_cabinet_loses_nothing)
{
    static const char *const names[] = {"flapcade.db", "flapcade.db-wal", "backups/redo.log",
                                        "backups/backup-1.db"};
    for (int i = 0; i < 2 * COUNT_OF(names); i++) {
        struct store_fixture fixture = with_history();
        if (i % 2)
            assert_int_equal(unlink(fixture_path(&fixture, names[i / 2]).chars), 0);
        else
            flip(&fixture, names[i / 2], i / 2 == 2 ? 700 : PAGE_BYTES + 4000, 3);
        for (int step = 0; step < 4; step++) {
            fixture_wait(&fixture, step == 1 ? DAY : 5);
            fixture_sync(&fixture);
        }
        assert_int_equal(fixture_condition(&fixture), DISK_WELL);
        // The second record is whole again, or this would lose something.
        fixture_stop(&fixture);
        put(&fixture, "flapcade.db", "");
        put(&fixture, "backups/backup-2.db", "");
        assert_true(expect_whole(&fixture) >= 1);
    }
}

TEST(the_older_backup_serves_as_well)
{
    struct store_fixture fixture = with_history();
    ledger_collect(fixture.ledger);
    fixture_sync(&fixture);
    fixture_stop(&fixture);
    put(&fixture, "backups/backup-1.db", "");
    put(&fixture, "flapcade.db", "");
    assert_int_equal(expect_whole(&fixture), 1);
}

TEST(without_the_redo_log_too_the_backup_is_restored_and_the_gap_is_booked)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    put(&fixture, "flapcade.db", "");
    put(&fixture, "backups/redo.log", "");
    for (int start = 0; start < 2; start++) {
        fixture_restart(&fixture);
        const struct books *books = ledger_books(fixture.ledger);
        assert_string_equal(fixture_table(&fixture, SPAN_ALL_TIME).chars, "--- 5");
        assert_int_equal(books->restored, RESTORED_FROM_BACKUP);
        assert_int_equal(books->pulse_times[0], PULSE_TIME_UNKNOWN);
        assert_int_equal(fixture_credits(&fixture), 0);
        assert_int_equal(fixture_counter(&fixture, "gap_seconds"), 600);
        assert_int_equal(fixture_counter(&fixture, "credits_voided"), 1);
        assert_int_equal(fixture_counter(&fixture, "faults_database"), 1);
        assert_string_equal(ledger_kv_get(fixture.ledger, "coins.mode"), "paid");
        assert_true(money_balances(&books->money));
    }
    ledger_collect(fixture.ledger);
    assert_int_equal(ledger_books(fixture.ledger)->restored, RESTORED_NEVER);
    fixture_stop(&fixture);
}

TEST(with_no_backup_either_the_cabinet_is_still_paid)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    put(&fixture, "backups/backup-1.db", "");
    put(&fixture, "backups/backup-2.db", "");
    put(&fixture, "flapcade.db", "");
    fixture_restart(&fixture);
    assert_int_equal(ledger_books(fixture.ledger)->restored, RESTORED_EMPTY);
    assert_string_equal(ledger_kv_get(fixture.ledger, "coins.mode"), "paid");
    fixture_stop(&fixture);
}

TEST(a_redo_log_that_lost_its_end_too_is_not_taken_for_whole)
{
    struct store_fixture fixture = with_history();
    fixture_stop(&fixture);
    struct stat status;
    assert_int_equal(stat(fixture_path(&fixture, "backups/redo.log").chars, &status), 0);
    flip(&fixture, "backups/redo.log", status.st_size - 9, 0);
    flip(&fixture, "flapcade.db", PAGE_BYTES - 1, 0);
    fixture_restart(&fixture);
    assert_int_equal(ledger_books(fixture.ledger)->restored, RESTORED_FROM_BACKUP);
    assert_int_equal(fixture_credits(&fixture), 0);
    assert_int_equal(fixture_count_files(&fixture, "replays/*"), 2);
    fixture_stop(&fixture);
}

TEST(a_lone_copy_that_sqlite3_has_written_is_better_than_nothing)
{
    struct store_fixture fixture = with_history(), copy = fixture_prepare();
    fixture_stop(&fixture);
    assert_true(path_make_folder(copy.folder.chars));
    sqlite3 *from, *to;
    sqlite3_open(fixture_path(&fixture, "flapcade.db").chars, &from);
    sqlite3_open(fixture_path(&copy, "flapcade.db").chars, &to);
    sqlite3_backup *backup = sqlite3_backup_init(to, "main", from, "main");
    assert_int_equal(sqlite3_backup_step(backup, -1), SQLITE_DONE);
    sqlite3_backup_finish(backup);
    sqlite3_close(from);
    sqlite3_close(to);
    fixture_restart(&copy);
    assert_string_equal(fixture_table(&copy, SPAN_ALL_TIME).chars, "--- 9, --- 5");
    assert_int_equal(fixture_counter(&copy, "coins"), 2);
    assert_int_equal(fixture_condition(&copy), DISK_WELL);
    fixture_stop(&copy);
}

static int64_t plays_in_backup(const struct store_fixture *fixture)
{
    struct sql sql;
    database_open_reader(&sql, fixture_path(fixture, "backups/backup-1.db").chars);
    const int64_t plays = SQL_NUMBER(&sql, "SELECT count(*) FROM plays");
    assert_int_equal(sql.error, SQLITE_OK);
    sql_close(&sql);
    return plays;
}

TEST(backups_follow_play_at_most_hourly_and_each_collection)
{
    struct store_fixture fixture = with_history();
    fixture_restart(&fixture);
    assert_int_equal(plays_in_backup(&fixture), 1);
    fixture_wait(&fixture, HOUR);
    fixture_play(&fixture, 1);
    fixture_play(&fixture, 1);
    assert_int_equal(plays_in_backup(&fixture), 3);
    ledger_collect(fixture.ledger);
    fixture_sync(&fixture);
    assert_int_equal(plays_in_backup(&fixture), 4);
    assert_int_equal(fixture_count_files(&fixture, "backups/backup-*"), 2);
    fixture_stop(&fixture);
}

TEST(a_backup_with_no_room_is_booked_once_and_made_later)
{
    struct store_fixture fixture = with_history();
    fake_disk.free_kilobytes = 1050;
    ledger_collect(fixture.ledger);
    for (int minute = 0; minute < 4; minute++) {
        fixture_sync(&fixture);
        fixture_wait(&fixture, 60);
    }
    assert_int_equal(fixture_counter(&fixture, "faults_database"), 1);
    assert_int_equal(plays_in_backup(&fixture), 1);
    fake_disk.free_kilobytes = 0;
    fixture_sync(&fixture);
    assert_int_equal(plays_in_backup(&fixture), 2);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(damage_to_any_one_file_loses_nothing),
          cmocka_unit_test(a_damaged_database_is_kept_aside_and_booked),
          cmocka_unit_test(a_flip_in_the_version_the_header_or_the_schema_is_repaired),
          cmocka_unit_test(a_lost_wal_is_noticed_and_loses_nothing),
          cmocka_unit_test(damage_beneath_a_running_cabinet_loses_nothing),
          cmocka_unit_test(the_older_backup_serves_as_well),
          cmocka_unit_test(a_redo_log_that_lost_its_end_too_is_not_taken_for_whole),
          cmocka_unit_test(a_lone_copy_that_sqlite3_has_written_is_better_than_nothing),
          cmocka_unit_test(without_the_redo_log_too_the_backup_is_restored_and_the_gap_is_booked),
          cmocka_unit_test(with_no_backup_either_the_cabinet_is_still_paid),
          cmocka_unit_test(backups_follow_play_at_most_hourly_and_each_collection),
          cmocka_unit_test(a_backup_with_no_room_is_booked_once_and_made_later))
