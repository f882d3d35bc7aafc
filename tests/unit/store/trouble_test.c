// Disks that are full, read-only, failing, slow or not disks at all.
#include <errno.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/store_thread.h"
#include "base/file.h"
#include "store/pin.h"
#include "store/report.h"
#include "tests/unit/store/rig.h"

static void break_disk(enum disk_condition how)
{
    fake_disk.write_error = how == DISK_FULL ? ENOSPC : 0;
    fake_disk.sync_error = how == DISK_FAILING ? EIO : 0;
    fake_disk.read_only = how == DISK_READ_ONLY;
}

static void play_through(enum disk_condition trouble, bool from_the_start)
{
    struct rig rig = rig_open();
    rig_coins(&rig, 2);
    rig_play(&rig, 5);
    assert_int_equal(rig_announced(&rig), 2);
    if (from_the_start)
        rig_stop(&rig);
    break_disk(trouble);
    if (from_the_start)
        rig_restart(&rig);

    rig_coins(&rig, 3);
    assert_true(ledger_start_play(rig.ledger, "flap", 1, true));
    rig_end(&rig, 7);
    rig_sync(&rig);
    assert_int_equal(rig_condition(&rig), trouble);
    assert_contains(ledger_disk(rig.ledger).detail.chars, rig.folder.chars);
    assert_true(ledger_is_settled(rig.ledger) && !ledger_can_save(rig.ledger));
    assert_int_equal(rig_credits(&rig), 4);
    assert_int_equal(ledger_credits(rig.ledger).unsaved, 3);
    assert_int_equal(rig_announced(&rig), 0);

    break_disk(DISK_WELL);
    rig_sync(&rig);
    assert_true(ledger_can_save(rig.ledger));
    assert_int_equal(ledger_credits(rig.ledger).unsaved, 0);
    assert_int_equal(rig_announced(&rig), 3);
    rig_restart(&rig);
    assert_int_equal(rig_credits(&rig), 4);
    assert_string_equal(rig_table(&rig, SPAN_ALL_TIME).chars, "--- 7, --- 5");
    assert_int_equal(rig_count_files(&rig, "replays/*"), 2);
    assert_int_equal(rig_count_files(&rig, "damaged*"), 0);
    assert_true(rig_counter(&rig, "faults_disk") >= 1);
    rig_stop(&rig);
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
        struct rig rig = rig_prepare();
        break_disk(trouble);
        rig_restart(&rig);
        rig_coins(&rig, 1);
        rig_sync(&rig);
        assert_int_equal(rig_condition(&rig), trouble);
        break_disk(DISK_WELL);
        rig_sync(&rig);
        rig_restart(&rig);
        assert_int_equal(rig_credits(&rig), 1);
        assert_int_equal(ledger_books(rig.ledger)->restored, RESTORED_NEVER);
        rig_stop(&rig);
    }
}

TEST(whichever_write_is_the_last_a_play_gives_its_score_or_its_credit)
{
    int refunded = 0, scored = 0;
    for (int writes = 0; scored < 3; writes++) {
        struct rig rig = rig_open();
        rig_coins(&rig, 1);
        assert_true(ledger_start_play(rig.ledger, "flap", 1, true));
        rig_sync(&rig);
        fake_disk.writes_left = writes;
        fake_disk.write_error = EIO;
        rig_end(&rig, 7);
        rig_sync(&rig);
        rig_stop(&rig);

        break_disk(DISK_WELL);
        rig_restart(&rig);
        const int scores = ledger_table(rig.ledger, &flap_key, SPAN_ALL_TIME).count;
        assert_int_equal(rig_credits(&rig) + scores, 1);
        assert_int_equal(rig_count_files(&rig, "replays/*"), scores);
        refunded += rig_credits(&rig);
        scored += scores;
        rig_stop(&rig);
    }
    assert_true(refunded > 3);
}

TEST(books_that_cannot_be_read_are_not_taken_for_damaged)
{
    struct rig rig = rig_open();
    rig_coins(&rig, 2);
    rig_sync(&rig);
    rig_stop(&rig);
    fake_disk.open_error = EIO;
    rig_restart(&rig);
    rig_coins(&rig, 1);
    rig_sync(&rig);
    assert_int_equal(rig_condition(&rig), DISK_FAILING);
    assert_int_equal(ledger_credits(rig.ledger).unsaved, 1);
    fake_disk.open_error = 0;
    rig_sync(&rig);
    assert_int_equal(rig_credits(&rig), 3);
    rig_stop(&rig);
}

TEST(thousands_of_unsaved_coins_are_all_announced)
{
    struct rig rig = rig_open();
    break_disk(DISK_FULL);
    rig_coins(&rig, 3000);
    rig_sync(&rig);
    break_disk(DISK_WELL);
    rig_sync(&rig);
    assert_int_equal(rig_announced(&rig), 3000);
    rig_stop(&rig);
}

TEST(in_ram_every_credit_is_marked)
{
    struct rig rig = rig_prepare();
    fake_disk.in_ram = true;
    rig_restart(&rig);
    rig_coins(&rig, 2);
    rig_sync(&rig);
    assert_int_equal(rig_condition(&rig), DISK_IN_RAM);
    assert_int_equal(ledger_credits(rig.ledger).unsaved, 2);
    assert_false(ledger_can_save(rig.ledger));
    rig_stop(&rig);
}

TEST(a_newer_schema_is_left_untouched)
{
    struct rig rig = rig_open();
    ledger_keep(rig.ledger, "menu:coins.mode", "paid");
    rig_play(&rig, 5);
    rig_stop(&rig);
    const struct path path = rig_path(&rig, "flapcade.db");
    sqlite3 *sql;
    assert_int_equal(sqlite3_open(path.chars, &sql), SQLITE_OK);
    assert_int_equal(sqlite3_exec(sql, "PRAGMA user_version = 2", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(sql);
    struct error error;
    size_t size, size_after;
    char *before = file_read(path.chars, SIZE_MAX, &size, &error);

    rig_restart(&rig);
    rig_coins(&rig, 1);
    rig_play(&rig, 9);
    assert_int_equal(rig_condition(&rig), DISK_NEWER_SCHEMA);
    assert_string_equal(ledger_kept(rig.ledger, "menu:coins.mode"), "paid");
    assert_int_equal(ledger_credits(rig.ledger).unsaved, 1);
    rig_stop(&rig);
    char *after = file_read(path.chars, SIZE_MAX, &size_after, &error);
    assert_int_equal(size, size_after);
    assert_memory_equal(before, after, size);
    assert_int_equal(rig_count_files(&rig, "replays/*"), 1);
    free(before);
    free(after);
}

TEST(a_second_cabinet_waits_for_the_folder)
{
    struct rig first = rig_open(), second = first;
    ledger_keep(first.ledger, "menu:coins.mode", "paid");
    rig_start(&second);
    rig_coins(&first, 2);
    rig_coins(&second, 1);
    rig_sync(&first);
    rig_sync(&second);
    assert_int_equal(rig_condition(&second), DISK_IN_USE);
    assert_string_equal(ledger_kept(second.ledger, "menu:coins.mode"), "paid");
    rig_stop(&first);
    rig_sync(&second);
    assert_int_equal(rig_credits(&second), 3);
    rig_stop(&second);
}

TEST(a_stalled_frame_is_not_blamed_on_the_disk)
{
    struct rig rig = rig_open();
    rig_coins(&rig, 1);
    rig_wait(&rig, 3);
    assert_int_equal(rig_condition(&rig), DISK_WELL);
    rig_sync(&rig);
    assert_int_equal(rig_counter(&rig, "faults"), 0);
    rig_stop(&rig);
}

// The sync returns only after the last frame, so a frame that waited for it would never end.
TEST(frames_go_on_while_the_disk_stalls_for_two_seconds)
{
    struct rig rig = rig_prepare();
    rig.ledger = ledger_create();
    struct store_thread *thread = store_thread_create(rig.folder.chars, rig.ledger);
    rig_wait(&rig, 0);
    store_thread_wait(thread);

    alarm(60);
    const int syncs = fake_disk.syncs;
    fake_disk.stalled = true;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        ledger_set_clock(rig.ledger, tick * TICK_NANOS, NOON);
        rig_coins(&rig, 10); // in all, more than the queue holds
        store_thread_exchange(thread);
        assert_int_equal(rig_announced(&rig), 0);
        while (fake_disk.syncs == syncs)
            usleep(100);
    }
    assert_int_equal(rig_condition(&rig), DISK_SLOW);
    assert_int_equal(ledger_credits(rig.ledger).unsaved, one_for_one.max_credits);

    fake_disk.stalled = false;
    store_thread_wait(thread);
    assert_int_equal(rig_announced(&rig), 1200);
    rig_coins(&rig, 1);
    store_thread_destroy(thread);
    alarm(0);
    rig_restart(&rig);
    assert_int_equal(rig_counter(&rig, "coins"), 1201);
    assert_int_equal(rig_counter(&rig, "faults_disk"), 1);
    rig_stop(&rig);
}

// Carries entries and receipts once, and says whether there were any entries.
static bool exchange(struct rig *rig)
{
    bool any = false;
    for (const struct entry *entry; (entry = ledger_next_entry(rig->ledger)); any = true)
        store_take(rig->store, entry);
    const struct receipt receipt = store_save(rig->store, rig->calendar);
    ledger_receive(rig->ledger, &receipt);
    return any;
}

TEST(a_nearly_full_disk_stays_full_until_there_is_real_room)
{
    for (int in_ram = 0; in_ram < 2; in_ram++) {
        struct rig rig = rig_prepare();
        fake_disk.in_ram = in_ram;
        fake_disk.free_kilobytes = 20;
        rig_restart(&rig);
        for (int round = 0; round < 6; round++) {
            break_disk(round % 2 ? DISK_WELL : DISK_FULL);
            rig_coins(&rig, 1);
            exchange(&rig);
            assert_int_equal(rig_condition(&rig), DISK_FULL);
        }
        assert_int_equal(rig_announced(&rig), 6);
        fake_disk.free_kilobytes = 2000;
        rig_sync(&rig);
        assert_int_equal(rig_condition(&rig), in_ram ? DISK_IN_RAM : DISK_WELL);
        rig_stop(&rig);
    }
}

TEST(a_disk_that_fails_in_two_ways_by_turns_is_not_booked_for_ever)
{
    struct rig rig = rig_open();
    rig_coins(&rig, 1);
    int rounds = 0;
    do
        fake_disk.write_error = rounds % 2 ? EIO : ENOSPC;
    while (exchange(&rig) && ++rounds < 20);
    assert_int_equal(rig_counter(&rig, "faults_disk"), 2);
    rig_stop(&rig);
}

TEST(nothing_is_written_beneath_a_partition_that_is_not_mounted)
{
    // The folder itself, one above it, one that is missing, and a bind mount.
    static const char *const entries[][2] = {{"/dev/sdz1", "card/state/ ext4 nofail"},
                                             {"LABEL=books", "card ext4 defaults,nofail"},
                                             {"/dev/sdz1", "card/state/new ext4 nofail"},
                                             {"/", "card/state none bind,nofail"}};
    for (int i = 0; i < COUNT_OF(entries); i++) {
        struct rig rig = rig_prepare();
        const struct text top = text_format("unmounted%d", i), root = test_path(top.chars);
        test_file(text_format("%s/card/state/.keep", top.chars).chars, "");
        rig.folder = text_format("%s/card/state%s", root.chars, i == 2 ? "/new" : "");
        const struct text fstab = test_file(
            "fstab", text_format("%s %s/%s 0 2\n", entries[i][0], root.chars, entries[i][1]).chars);
        fake_disk.fstab = fstab.chars;
        rig_restart(&rig);
        rig_coins(&rig, 2);
        rig_play(&rig, 5);
        assert_int_equal(rig_condition(&rig), DISK_NOT_MOUNTED);
        assert_false(pin_write(rig.folder.chars, "1234", &(struct disk){0}));
        assert_int_equal(rig_count_files(&rig, "*"), 0);
        assert_null(report_read(rig.folder.chars, &(struct error){0}));

        fake_disk.fstab = NULL;
        rig_sync(&rig);
        rig_restart(&rig);
        assert_int_equal(rig_credits(&rig), 2);
        rig_stop(&rig);
    }
}

TEST(other_lines_of_fstab_are_no_trouble)
{
    struct rig rig = rig_prepare();
    test_file("mounted/state/.keep", "");
    rig.folder = test_path("mounted/state");
    const char *folder = rig.folder.chars;
    char *lines = allocate_text("# %s\n/dev/sda1 / ext4 defaults 0 1\n/dev/sda2 none swap sw\n"
                                "/dev/sdz1 %.*s ext4 nofail\n/dev/sdz2 %s/usb ext4 nofail\n"
                                "%s %s none bind\n",
                                folder, (int)strlen(folder) - 1, folder, folder, folder, folder);
    const struct text fstab = test_file("fstab", lines);
    free(lines);
    fake_disk.fstab = fstab.chars;
    rig_restart(&rig);
    assert_int_equal(rig_condition(&rig), DISK_WELL);
    rig_stop(&rig);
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
