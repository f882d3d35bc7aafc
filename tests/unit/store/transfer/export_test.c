// Exports, also to a stick that fills up or loses its power.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "app/transfer/backup.h"
#include "app/transfer/export.h"
#include "app/transfer/restore.h"
#include "tests/unit/store/transfer/installation.h"

TEST(an_export_holds_the_reports_and_settings_that_name_no_cabinet)
{
    struct installation *machine = used_machine("bar-left", 3);
    ledger_kv_set(machine->fixture.ledger, "menu:controls.touch_mounting", "90");
    fixture_sync(&machine->fixture);
    test_file("export/bar-left/my notes.txt", "mine");
    export_to(machine, "export");
    const struct path folder = export_to(machine, "export");
    assert_string_equal(folder.chars, test_path("export/bar-left").chars);

    assert_contains(contents(folder.chars, "plays.csv").chars, "\nbar-left,2027-01-15 12:00,flap,");
    assert_memory_equal(contents(folder.chars, "plays.csv").chars, "cabinet,", 8);
    assert_contains(contents(folder.chars, "scores.csv").chars, "\nflap,1,---,30,");
    assert_contains(contents(folder.chars, "audit.csv").chars, "counter,lifetime,period\n");
    assert_contains(contents(folder.chars, "collections.csv").chars, "\nbar-left,1,");
    assert_contains(contents(folder.chars, "doctor.txt").chars, "the report on");
    assert_string_equal(contents(folder.chars, "my notes.txt").chars, "mine");
    assert_false(path_exists(path_format("%s/backup/pin", folder.chars).chars));

    struct config config;
    struct problems problems = {0};
    config_load(&config, path_format("%s/flapcade.conf", folder.chars).chars, &problems);
    assert_int_equal(problems.count, 0);
    assert_int_equal(config.file.coins.per_credit, 3);
    assert_string_equal(config.file.cabinet.name.chars, "");
    assert_int_equal(config.file.controls.touch_mounting, 0);
    for (int i = 0; i < settings_count(); i++)
        assert_int_equal(config.given[i], settings_at(i)->scope == SCOPE_SHARED);
    machine_destroy(machine);
}

TEST(a_table_with_accents_is_marked_as_utf_8)
{
    struct installation *machine = used_machine("café", 1);
    const struct path folder = export_to(machine, "accents");
    assert_memory_equal(contents(folder.chars, "plays.csv").chars, "\xef\xbb\xbf", 3);
    machine_destroy(machine);
}

TEST(a_second_cabinet_gets_the_prices_and_themes_but_stays_itself)
{
    struct installation *first = used_machine("first", 4), *second = used_machine("second", 2);
    ledger_kv_set(second->fixture.ledger, "menu:coins.bonus_every", "5");
    fixture_sync(&second->fixture);
    assert_true(import_from(second, export_to(first, "copy").chars, &(struct transfer_error){0}));
    fixture_restart(&second->fixture);
    assert_int_equal(imported_number(second), 4);
    assert_int_equal(settings_of(second).coins.bonus_every, 0);
    assert_string_equal(settings_of(second).cabinet.name.chars, "second");
    assert_string_equal(ledger_kv_get(second->fixture.ledger, "controls"), "second");
    assert_int_equal(fixture_credits(&second->fixture), 2);
    machine_destroy(first);
    machine_destroy(second);
}

TEST(two_cabinets_of_one_name_do_not_replace_each_other_s_export)
{
    struct installation *first = used_machine("twin", 1), *second = used_machine("twin", 2);
    const struct path folders[] = {export_to(first, "twins"), export_to(second, "twins")};
    assert_contains(contents(folders[0].chars, "scores.csv").chars, ",---,10,");
    assert_contains(contents(folders[1].chars, "scores.csv").chars, ",---,20,");
    assert_string_equal(export_to(second, "twins").chars, folders[1].chars);
    machine_destroy(first);
    machine_destroy(second);
}

TEST(an_export_does_not_follow_a_link)
{
    struct installation *machine = used_machine("linked", 1);
    test_file("elsewhere/plays.csv", "mine");
    test_file("links/other", "");
    assert_int_equal(symlink(test_path("elsewhere").chars, test_path("links/linked").chars), 0);
    struct transfer_error error;
    assert_false(
        export_write(&machine->options, test_path("links").chars, &(struct text){""}, &error));
    assert_contains(error.detail.message, "is a link");
    assert_string_equal(contents(test_path("elsewhere").chars, "plays.csv").chars, "mine");
    machine_destroy(machine);
}

static int64_t plays_in_backup(const char *folder)
{
    struct installation *other = machine_create();
    struct transfer_error error;
    struct restore *restore =
        restore_prepare(&other->options, backup_in_export(folder).chars, &error);
    if (!restore)
        fail_msg("%s", error.detail.message);
    const int64_t plays = restore_preview(restore)->backup.plays;
    assert_int_equal(restore_preview(restore)->changes.faults.count, 0);
    restore_destroy(restore);
    machine_destroy(other);
    return plays;
}

TEST(a_stick_that_fills_at_any_write_keeps_its_last_export)
{
    struct installation *machine = used_machine("full", 1);
    const struct path folder = export_to(machine, "full");
    fixture_play(&machine->fixture, 77);
    int room = 0;
    for (;; room++) {
        fake_disk.write_error = ENOSPC;
        fake_disk.writes_left = room;
        struct transfer_error error;
        const bool done =
            export_write(&machine->options, test_path("full").chars, &(struct text){""}, &error);
        fake_disk.write_error = 0;
        if (done)
            break;
        assert_int_equal(error.result, TRANSFER_FULL);
        assert_null(strstr(contents(folder.chars, "scores.csv").chars, ",77,"));
        assert_false(path_exists(path_format("%s/.unfinished", folder.chars).chars));
        assert_int_equal(plays_in_backup(folder.chars), 1);
    }
    assert_true(room > 10);
    assert_int_equal(plays_in_backup(folder.chars), 2);
    machine_destroy(machine);
}

TEST(an_export_that_is_cut_at_any_step_leaves_a_whole_backup)
{
    struct installation *machine = used_machine("cut", 1);
    const struct path folder = export_to(machine, "cut");
    fixture_play(&machine->fixture, 77);
    int step = 1;
    for (bool cut = true; cut; step++) {
        if (fork_to_cut(step, &cut))
            _exit(!export_write(&machine->options, test_path("cut").chars, &(struct text){""},
                                &(struct transfer_error){0}));
        assert_in_range(plays_in_backup(folder.chars), cut ? 1 : 2, 2);
        assert_contains(contents(folder.chars, "scores.csv").chars, ",---,10,");
    }
    assert_true(step > 30);
    machine_destroy(machine);
}

RUN_TESTS(cmocka_unit_test(an_export_holds_the_reports_and_settings_that_name_no_cabinet),
          cmocka_unit_test(a_table_with_accents_is_marked_as_utf_8),
          cmocka_unit_test(a_second_cabinet_gets_the_prices_and_themes_but_stays_itself),
          cmocka_unit_test(two_cabinets_of_one_name_do_not_replace_each_other_s_export),
          cmocka_unit_test(an_export_does_not_follow_a_link),
          cmocka_unit_test(a_stick_that_fills_at_any_write_keeps_its_last_export),
          cmocka_unit_test(an_export_that_is_cut_at_any_step_leaves_a_whole_backup))
