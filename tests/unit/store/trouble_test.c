// Disks that are full, read-only, failing, slow or not disks at all.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/store_thread.h"
#include "base/file.h"
#include "store/disk/database.h"
#include "store/disk/pin.h"
#include "store/report.h"
#include "tests/unit/store/fixture.h"

static void break_disk(enum disk_condition how)
{
    fake_disk.write_error = how == DISK_FULL ? ENOSPC : 0;
    fake_disk.sync_error = how == DISK_FAILING ? EIO : 0;
    fake_disk.read_only = how == DISK_READ_ONLY;
}

static void play_through(enum disk_condition trouble, bool from_the_start)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 2);
    fixture_play(&fixture, 5);
    assert_int_equal(fixture_announced(&fixture), 2);
    if (from_the_start)
        fixture_stop(&fixture);
    break_disk(trouble);
    if (from_the_start)
        fixture_restart(&fixture);

    fixture_coins(&fixture, 3);
    assert_true(ledger_start_play(fixture.ledger, "flap", 1, true));
    fixture_end(&fixture, 7);
    fixture_sync(&fixture);
    assert_int_equal(fixture_condition(&fixture), trouble);
    assert_contains(ledger_disk(fixture.ledger).detail.chars, fixture.folder.chars);
    assert_true(ledger_is_settled(fixture.ledger) && !ledger_can_save(fixture.ledger));
    assert_int_equal(fixture_credits(&fixture), 4);
    assert_int_equal(ledger_credits(fixture.ledger).unsaved, 3);
    assert_int_equal(fixture_announced(&fixture), 0);

    break_disk(DISK_WELL);
    fixture_sync(&fixture);
    assert_true(ledger_can_save(fixture.ledger));
    assert_int_equal(ledger_credits(fixture.ledger).unsaved, 0);
    assert_int_equal(fixture_announced(&fixture), 3);
    fixture_restart(&fixture);
    assert_int_equal(fixture_credits(&fixture), 4);
    assert_string_equal(fixture_table(&fixture, SPAN_ALL_TIME).chars, "--- 7, --- 5");
    assert_int_equal(fixture_count_files(&fixture, "replays/*"), 2);
    assert_int_equal(fixture_count_files(&fixture, "damaged*"), 0);
    assert_true(fixture_counter(&fixture, "faults_disk") >= 1);
    fixture_stop(&fixture);
}

TEST(the_game_goes_on_and_all_is_saved_once_the_disk_is_back)
{
    for (enum disk_condition trouble = DISK_FULL; trouble <= DISK_FAILING; trouble++) {
        play_through(trouble, false);
        play_through(trouble, true);
    }
}

TEST(a_first_start_on_a_bad_disk_saves_later)
{
    for (enum disk_condition trouble = DISK_FULL; trouble <= DISK_FAILING; trouble++) {
        struct store_fixture fixture = fixture_prepare();
        break_disk(trouble);
        fixture_restart(&fixture);
        fixture_coins(&fixture, 1);
        fixture_sync(&fixture);
        assert_int_equal(fixture_condition(&fixture), trouble);
        break_disk(DISK_WELL);
        fixture_sync(&fixture);
        fixture_restart(&fixture);
        assert_int_equal(fixture_credits(&fixture), 1);
        assert_int_equal(ledger_books(fixture.ledger)->restored, RESTORED_NEVER);
        fixture_stop(&fixture);
    }
}

TEST(whichever_write_is_the_last_a_play_gives_its_score_or_its_credit)
{
    int refunded = 0, scored = 0;
    for (int writes = 0; scored < 3; writes++) {
        struct store_fixture fixture = fixture_open();
        fixture_coins(&fixture, 1);
        assert_true(ledger_start_play(fixture.ledger, "flap", 1, true));
        fixture_sync(&fixture);
        fake_disk.writes_left = writes;
        fake_disk.write_error = EIO;
        fixture_end(&fixture, 7);
        fixture_sync(&fixture);
        fixture_stop(&fixture);

        break_disk(DISK_WELL);
        fixture_restart(&fixture);
        const int scores = ledger_table(fixture.ledger, &flap_key, SPAN_ALL_TIME).count;
        assert_int_equal(fixture_credits(&fixture) + scores, 1);
        assert_int_equal(fixture_count_files(&fixture, "replays/*"), scores);
        refunded += fixture_credits(&fixture);
        scored += scores;
        fixture_stop(&fixture);
    }
    assert_true(refunded >= 3);
}

TEST(books_that_cannot_be_read_are_not_taken_for_damaged)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 2);
    fixture_sync(&fixture);
    fixture_stop(&fixture);
    fake_disk.open_error = EIO;
    fixture_restart(&fixture);
    fixture_coins(&fixture, 1);
    fixture_sync(&fixture);
    assert_int_equal(fixture_condition(&fixture), DISK_FAILING);
    assert_int_equal(ledger_credits(fixture.ledger).unsaved, 1);
    fake_disk.open_error = 0;
    fixture_sync(&fixture);
    assert_int_equal(fixture_credits(&fixture), 3);
    fixture_stop(&fixture);
}

TEST(thousands_of_unsaved_coins_are_all_announced)
{
    struct store_fixture fixture = fixture_open();
    break_disk(DISK_FULL);
    fixture_coins(&fixture, 3000);
    fixture_sync(&fixture);
    break_disk(DISK_WELL);
    fixture_sync(&fixture);
    assert_int_equal(fixture_announced(&fixture), 3000);
    fixture_stop(&fixture);
}

TEST(in_ram_every_credit_is_marked)
{
    struct store_fixture fixture = fixture_prepare();
    fake_disk.in_ram = true;
    fixture_restart(&fixture);
    fixture_coins(&fixture, 2);
    fixture_sync(&fixture);
    assert_int_equal(fixture_condition(&fixture), DISK_IN_RAM);
    assert_int_equal(ledger_credits(fixture.ledger).unsaved, 2);
    assert_false(ledger_can_save(fixture.ledger));
    fixture_stop(&fixture);
}

TEST(a_newer_schema_is_left_untouched)
{
    struct store_fixture fixture = fixture_open();
    ledger_kv_set(fixture.ledger, "menu:coins.mode", "paid");
    fixture_play(&fixture, 5);
    fixture_stop(&fixture);
    const struct path path = fixture_path(&fixture, "flapcade.db");
    struct sql sql;
    database_open_writer(&sql, path.chars);
    sql_script(&sql, "PRAGMA user_version = 99; PRAGMA wal_checkpoint(TRUNCATE)");
    assert_int_equal(sql.error, SQLITE_OK);
    sql_close(&sql);
    struct error error;
    size_t size, size_after;
    char *before = file_read(path.chars, SIZE_MAX, &size, &error);

    fixture_restart(&fixture);
    fixture_coins(&fixture, 1);
    fixture_play(&fixture, 9);
    assert_int_equal(fixture_condition(&fixture), DISK_NEWER_SCHEMA);
    assert_string_equal(ledger_kv_get(fixture.ledger, "menu:coins.mode"), "paid");
    assert_int_equal(ledger_credits(fixture.ledger).unsaved, 1);
    fixture_stop(&fixture);
    char *after = file_read(path.chars, SIZE_MAX, &size_after, &error);
    assert_int_equal(size, size_after);
    assert_memory_equal(before, after, size);
    assert_int_equal(fixture_count_files(&fixture, "replays/*"), 1);
    free(before);
    free(after);
}

TEST(a_second_cabinet_waits_for_the_folder)
{
    struct store_fixture first = fixture_open(), second = first;
    ledger_kv_set(first.ledger, "menu:coins.mode", "paid");
    fixture_start(&second);
    fixture_coins(&first, 2);
    fixture_coins(&second, 1);
    fixture_sync(&first);
    fixture_sync(&second);
    assert_int_equal(fixture_condition(&second), DISK_IN_USE);
    assert_string_equal(ledger_kv_get(second.ledger, "menu:coins.mode"), "paid");
    fixture_stop(&first);
    fixture_sync(&second);
    assert_int_equal(fixture_credits(&second), 3);
    fixture_stop(&second);
}

TEST(a_stalled_frame_is_not_blamed_on_the_disk)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 1);
    fixture_wait(&fixture, 3);
    assert_int_equal(fixture_condition(&fixture), DISK_WELL);
    fixture_sync(&fixture);
    assert_int_equal(fixture_counter(&fixture, "faults"), 0);
    fixture_stop(&fixture);
}

// The sync returns only after the last frame, so a frame that waited for it would never end.
TEST(frames_go_on_while_the_disk_stalls_for_two_seconds)
{
    struct store_fixture fixture = fixture_prepare();
    fixture.ledger = ledger_create();
    struct store_thread *thread = store_thread_create(fixture.folder.chars, fixture.ledger);
    fixture_wait(&fixture, 0);
    store_thread_wait(thread);

    alarm(60);
    const int syncs = fake_disk.syncs;
    fake_disk.stalled = true;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        ledger_set_clock(fixture.ledger, tick * TICK_NANOS, NOON);
        fixture_coins(&fixture, 10); // in all, more than the queue holds
        store_thread_exchange(thread);
        assert_int_equal(fixture_announced(&fixture), 0);
        while (fake_disk.syncs == syncs)
            usleep(100);
    }
    assert_int_equal(fixture_condition(&fixture), DISK_SLOW);
    assert_int_equal(ledger_credits(fixture.ledger).unsaved, one_for_one.max_credits);

    fake_disk.stalled = false;
    store_thread_wait(thread);
    assert_int_equal(fixture_announced(&fixture), 1200);
    fixture_coins(&fixture, 1);
    store_thread_destroy(thread);
    alarm(0);
    fixture_restart(&fixture);
    assert_int_equal(fixture_counter(&fixture, "coins"), 1201);
    assert_int_equal(fixture_counter(&fixture, "faults_disk"), 1);
    fixture_stop(&fixture);
}

// Carries entries and receipts once, and says whether there were any entries.
static bool exchange(struct store_fixture *fixture)
{
    bool any = false;
    for (const struct ledger_entry *entry; (entry = ledger_next_entry(fixture->ledger)); any = true)
        store_take(fixture->store, entry);
    const struct receipt receipt = store_save(fixture->store, fixture->calendar);
    ledger_receive(fixture->ledger, &receipt);
    return any;
}

TEST(a_nearly_full_disk_stays_full_until_there_is_real_room)
{
    for (int in_ram = 0; in_ram < 2; in_ram++) {
        struct store_fixture fixture = fixture_prepare();
        fake_disk.in_ram = in_ram;
        fake_disk.free_kilobytes = 20;
        fixture_restart(&fixture);
        for (int round = 0; round < 6; round++) {
            break_disk(round % 2 ? DISK_WELL : DISK_FULL);
            fixture_coins(&fixture, 1);
            exchange(&fixture);
            assert_int_equal(fixture_condition(&fixture), DISK_FULL);
        }
        assert_int_equal(fixture_announced(&fixture), 6);
        fake_disk.free_kilobytes = 2000;
        fixture_sync(&fixture);
        assert_int_equal(fixture_condition(&fixture), in_ram ? DISK_IN_RAM : DISK_WELL);
        fixture_stop(&fixture);
    }
}

TEST(a_disk_that_fails_in_two_ways_by_turns_is_not_booked_for_ever)
{
    struct store_fixture fixture = fixture_open();
    fixture_coins(&fixture, 1);
    int rounds = 0;
    do
        fake_disk.write_error = rounds % 2 ? EIO : ENOSPC;
    while (exchange(&fixture) && ++rounds < 20);
    assert_int_equal(fixture_counter(&fixture, "faults_disk"), 2);
    fixture_stop(&fixture);
}

TEST(nothing_is_written_beneath_a_partition_that_is_not_mounted)
{
    // The folder itself, one above it, one that is missing, and a bind mount.
    static const char *const entries[][2] = {{"/dev/sdz1", "card/state/ ext4 nofail"},
                                             {"LABEL=books", "card ext4 defaults,nofail"},
                                             {"/dev/sdz1", "card/state/new ext4 nofail"},
                                             {"/", "card/state none bind,nofail"}};
    for (int i = 0; i < COUNT_OF(entries); i++) {
        struct store_fixture fixture = fixture_prepare();
        const struct text top = text_format("unmounted%d", i), root = test_path(top.chars);
        test_file(text_format("%s/card/state/.keep", top.chars).chars, "");
        fixture.folder = text_format("%s/card/state%s", root.chars, i == 2 ? "/new" : "");
        const struct text fstab = test_file(
            "fstab", text_format("%s %s/%s 0 2\n", entries[i][0], root.chars, entries[i][1]).chars);
        fake_disk.fstab = fstab.chars;
        fixture_restart(&fixture);
        fixture_coins(&fixture, 2);
        fixture_play(&fixture, 5);
        assert_int_equal(fixture_condition(&fixture), DISK_NOT_MOUNTED);
        assert_false(pin_write(fixture.folder.chars, "1234", &(struct disk){0}));
        assert_int_equal(fixture_count_files(&fixture, "*"), 0);
        assert_null(report_read(fixture.folder.chars, &(struct error){0}));

        fake_disk.fstab = NULL;
        fixture_sync(&fixture);
        fixture_restart(&fixture);
        assert_int_equal(fixture_credits(&fixture), 2);
        fixture_stop(&fixture);
    }
}

TEST(other_lines_of_fstab_are_no_trouble)
{
    struct store_fixture fixture = fixture_prepare();
    test_file("mounted/state/.keep", "");
    fixture.folder = test_path("mounted/state");
    const char *folder = fixture.folder.chars;
    char *lines = allocate_text("# %s\n/dev/sda1 / ext4 defaults 0 1\n/dev/sda2 none swap sw\n"
                                "/dev/sdz1 %.*s ext4 nofail\n/dev/sdz2 %s/usb ext4 nofail\n"
                                "%s %s none bind\n",
                                folder, (int)strlen(folder) - 1, folder, folder, folder, folder);
    const struct text fstab = test_file("fstab", lines);
    free(lines);
    fake_disk.fstab = fstab.chars;
    fixture_restart(&fixture);
    assert_int_equal(fixture_condition(&fixture), DISK_WELL);
    fixture_stop(&fixture);
}

RUN_TESTS(cmocka_unit_test(the_game_goes_on_and_all_is_saved_once_the_disk_is_back),
          cmocka_unit_test(a_first_start_on_a_bad_disk_saves_later),
          cmocka_unit_test(whichever_write_is_the_last_a_play_gives_its_score_or_its_credit),
          cmocka_unit_test(books_that_cannot_be_read_are_not_taken_for_damaged),
          cmocka_unit_test(thousands_of_unsaved_coins_are_all_announced),
          cmocka_unit_test(in_ram_every_credit_is_marked),
          cmocka_unit_test(a_newer_schema_is_left_untouched),
          cmocka_unit_test(a_second_cabinet_waits_for_the_folder),
          cmocka_unit_test(a_stalled_frame_is_not_blamed_on_the_disk),
          cmocka_unit_test(frames_go_on_while_the_disk_stalls_for_two_seconds),
          cmocka_unit_test(a_nearly_full_disk_stays_full_until_there_is_real_room),
          cmocka_unit_test(a_disk_that_fails_in_two_ways_by_turns_is_not_booked_for_ever),
          cmocka_unit_test(nothing_is_written_beneath_a_partition_that_is_not_mounted),
          cmocka_unit_test(other_lines_of_fstab_are_no_trouble))
