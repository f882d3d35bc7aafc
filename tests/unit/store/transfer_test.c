// Exports, imports and restores on a disk that fills up, fails and loses its power.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/cli/check.h"
#include "app/doctor/doctor.h"
#include "app/imported.h"
#include "app/transfer/backup.h"
#include "app/transfer/draft.h"
#include "app/transfer/export.h"
#include "app/transfer/import.h"
#include "app/transfer/restore.h"
#include "app/transfer/stick_thread.h"
#include "base/file.h"
#include "base/tree.h"
#include "link/wifi_helper.h"
#include "link/wifi_profiles.h"
#include "store/disk/replacement.h"
#include "tests/unit/store/fixture.h"

// These two only read, and would take most of the time.
bool doctor_report(FILE *out, const struct options *options)
{
    return fprintf(out, "the report on %s\n", options->state) > 0;
}

void check_theme(const struct config *config, const struct options *options,
                 struct problems *problems)
{
    (void)config, (void)options, (void)problems;
}

static bool wifi_is_down;

bool wifi_helper_exists(void)
{
    return true;
}

// As flapcade-wifi does it, with a scratch folder for iwd's.
bool wifi_helper_save(const struct wifi_request *request)
{
    return !wifi_is_down && wifi_profiles_change(test_path("iwd").chars, request);
}

struct installation {
    struct store_fixture fixture;
    struct text config, share;
    struct options options;
};

static struct installation *machine_create(void)
{
    struct installation *machine = allocate(1, sizeof *machine);
    machine->fixture = fixture_open();
    machine->share = text_format("%s", test_share());
    machine->options = (struct options){.config = machine->config.chars,
                                        .state = machine->fixture.folder.chars,
                                        .share = machine->share.chars};
    return machine;
}

static void machine_destroy(struct installation *machine)
{
    fixture_stop(&machine->fixture);
    free(machine);
}

static struct text contents(const char *folder, const char *name)
{
    char *bytes =
        file_read(path_format("%s/%s", folder, name).chars, 1 << 20, NULL, &(struct error){0});
    const struct text text = text_format("%s", bytes ? bytes : "(none)");
    free(bytes);
    return text;
}

static struct settings settings_of(const struct installation *machine)
{
    struct present present;
    assert_true(present_init(&present, &machine->options, &(struct transfer_error){0}));
    present_finish(&present);
    return present.settings;
}

static bool import_from(const struct installation *machine, const char *folder,
                        struct transfer_error *error)
{
    struct import *import = import_prepare(&machine->options, IMPORT_FOLDER, folder, error);
    const bool done = import && import_commit(import, error);
    import_destroy(import);
    return done;
}

static bool restore_from(const struct installation *machine, const char *backup, bool revive,
                         struct transfer_error *error)
{
    struct restore *restore = restore_prepare(&machine->options, backup, error);
    const bool done = restore && restore_commit(restore, revive, error);
    restore_destroy(restore);
    return done;
}

// Returns a folder with a price and a theme, both made from the number.
static struct text numbered_stick(int number)
{
    const struct text name = text_format("stick-%d", number);
    test_file(text_format("%s/flapcade.conf", name.chars).chars,
              text_format("coins.per_credit = %d\naudio.volume = %d\n", number, number).chars);
    test_file(text_format("%s/mine/words.ini", name.chars).chars,
              text_format("flap/title = %d\n", number).chars);
    return test_path(name.chars);
}

// Returns the number of the stick that is in force, and fails if only a part of it is.
static int imported_number(const struct installation *machine)
{
    const struct settings settings = settings_of(machine);
    assert_int_equal(settings.audio.volume, settings.coins.per_credit);
    assert_string_equal(contents(machine->options.state, "imported/themes/mine/words.ini").chars,
                        text_format("flap/title = %d\n", settings.audio.volume).chars);
    return settings.audio.volume;
}

static struct installation *used_machine(const char *name, int number)
{
    struct installation *machine = machine_create();
    struct store_fixture *fixture = &machine->fixture;
    ledger_kv_set(fixture->ledger, "menu:cabinet.name", name);
    ledger_kv_set(fixture->ledger, "controls", name);
    ledger_configure(fixture->ledger, name, DAY_STARTS_DEFAULT);
    fixture_play(fixture, 10 * number);
    fixture_coins(fixture, number);
    ledger_collect(fixture->ledger);
    fixture_sync(fixture);
    assert_true(import_from(machine, numbered_stick(number).chars, &(struct transfer_error){0}));
    return machine;
}

static struct path export_to(const struct installation *machine, const char *stick)
{
    struct text name;
    struct transfer_error error = {0};
    if (!export_write(&machine->options, test_path(stick).chars, &name, &error))
        fail_msg("%s", error.detail.message);
    return path_format("%s/%s", test_path(stick).chars, name.chars);
}

// Returns true in a process that loses its power at that step. In the test's own it returns false
// once that has ended, and says whether it was `cut`.
static bool fork_to_cut(int step, bool *cut)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        fake_disk.cut_in = step;
        return true;
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) &&
                (WEXITSTATUS(status) == 0 || WEXITSTATUS(status) == FAKE_DISK_CUT));
    *cut = WEXITSTATUS(status) == FAKE_DISK_CUT;
    return false;
}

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

TEST(an_import_that_is_cut_at_any_step_is_whole_or_absent)
{
    struct installation *machine = used_machine("cut", 1);
    int step = 1, taken = 0;
    for (bool cut = true; cut; step++) {
        const int before = imported_number(machine), wanted = before % 3 + 1;
        const struct text stick = numbered_stick(wanted);
        if (fork_to_cut(step, &cut))
            _exit(!import_from(machine, stick.chars, &(struct transfer_error){0}));
        const int after = imported_number(machine);
        assert_true(after == wanted || (cut && after == before));
        taken += after == wanted;
    }
    assert_in_range(taken, 2, step - 10);
    machine_destroy(machine);
}

static bool undo_import(const struct installation *machine)
{
    struct transfer_error error;
    struct import *import = import_prepare(&machine->options, IMPORT_UNDO, NULL, &error);
    const bool done = import && import_commit(import, &error);
    import_destroy(import);
    return done;
}

// Imports a price, a link and a Wi-Fi password, all made from the number. Zero has no link.
static bool import_network(const struct installation *machine, int number)
{
    assert_true(path_make_folder(test_path("iwd").chars));
    test_file("network/flapcade.conf",
              text_format("audio.volume = %d\nlink.role = %s\nlink.key = AAAA-AAAA-AAAA-AAA%d\n"
                          "wifi.network = Hall\nwifi.password = password%d\n",
                          number, number ? "hub" : "off", number, number)
                  .chars);
    return import_from(machine, test_path("network").chars, &(struct transfer_error){0});
}

// Returns the number that is in force after a restart, and fails if only a part of it is.
static int network_number(const struct installation *machine)
{
    draft_resume_import(machine->options.state);
    const int number = settings_of(machine).audio.volume;
    assert_contains(contents(machine->options.state, "link.conf").chars,
                    number ? text_format("AAA%d\n", number).chars : "(none)");
    assert_contains(contents(test_path("iwd").chars, "Hall.psk").chars,
                    text_format("=password%d\n", number).chars);
    return number;
}

TEST(the_link_and_wifi_are_part_of_an_import_or_undo_that_is_cut_at_any_step)
{
    struct installation *machine = machine_create();
    for (int undoing = 0; undoing <= 1; undoing++) {
        int step = 1, taken = 0;
        for (bool cut = true; cut; step++) {
            assert_true(import_network(machine, 0));
            assert_true(!undoing || import_network(machine, 1));
            if (fork_to_cut(step, &cut))
                _exit(undoing ? !undo_import(machine) : !import_network(machine, 1));
            const int number = network_number(machine);
            assert_true(cut || number == !undoing);
            taken += number == !undoing;
            assert_true(number == 0 || undo_import(machine));
            assert_int_equal(network_number(machine), 0);
        }
        assert_in_range(taken, 5, step - 5);
    }
    machine_destroy(machine);
}

TEST(undo_forgets_only_a_network_that_the_import_brought)
{
    struct installation *machine = machine_create();
    const struct text iwd = test_path("iwd");
    assert_true(tree_remove(iwd.chars));
    test_file("iwd/Other.psk", "other");
    assert_true(import_network(machine, 1) && undo_import(machine));
    struct name_table names = {0};
    tree_list(iwd.chars, &names);
    assert_int_equal(names.count, 1);
    assert_string_equal(names.by_index[0], "Other.psk");
    name_table_finish(&names);

    assert_true(import_network(machine, 1) && import_network(machine, 1) && undo_import(machine));
    assert_int_equal(network_number(machine), 1);

    // Nor does it bring back one that has been forgotten since.
    assert_true(import_network(machine, 2));
    assert_true(wifi_helper_save(&(struct wifi_request){.action = WIFI_FORGET, .network = "Hall"}));
    assert_true(undo_import(machine));
    assert_string_equal(contents(iwd.chars, "Hall.psk").chars, "(none)");
    machine_destroy(machine);
}

TEST(the_cabinet_saves_a_network_that_could_not_be_saved_before)
{
    struct installation *machine = machine_create();
    const char *folder = machine->options.state;
    wifi_is_down = true;
    assert_false(import_network(machine, 3));
    wifi_is_down = false;
    assert_true(link_config_save(&(struct link_config){0}, folder, &(struct error){0}));
    stick_thread_destroy(stick_thread_create(&machine->options, ""));
    assert_contains(contents(test_path("iwd").chars, "Hall.psk").chars, "=password3\n");
    assert_false(link_import_is_in(imported_folder(folder).chars));
    assert_string_equal(contents(folder, "link.conf").chars, "(none)");
    machine_destroy(machine);
}

TEST(an_import_onto_a_full_or_read_only_disk_changes_nothing)
{
    struct installation *machine = used_machine("full", 1);
    const struct text stick = numbered_stick(2);
    struct transfer_error error;
    fake_disk.free_kilobytes = 8000;
    assert_false(import_from(machine, stick.chars, &error));
    assert_int_equal(error.result, TRANSFER_FULL);
    fake_disk = (struct fake_disk){.read_only = true};
    assert_false(import_from(machine, stick.chars, &error));
    assert_int_equal(error.result, TRANSFER_READ_ONLY);
    fake_disk = (struct fake_disk){0};
    assert_int_equal(imported_number(machine), 1);
    machine_destroy(machine);
}

static void assert_is_cabinet(struct installation *machine, const char *name, int number,
                              int credits)
{
    struct store_fixture *fixture = &machine->fixture;
    assert_int_equal(fixture_condition(fixture), DISK_WELL);
    assert_int_equal(ledger_books(fixture->ledger)->restored, RESTORED_NEVER);
    assert_true(money_balances(&ledger_books(fixture->ledger)->money));
    assert_string_equal(settings_of(machine).cabinet.name.chars, name);
    assert_string_equal(ledger_kv_get(fixture->ledger, "controls"), name);
    assert_string_equal(fixture_table(fixture, SPAN_ALL_TIME).chars,
                        text_format("--- %d", 10 * number).chars);
    assert_int_equal(fixture_count_files(fixture, "replays/*.replay"), 1);
    assert_int_equal(imported_number(machine), number);
    assert_int_equal(fixture_credits(fixture), credits);
}

TEST(a_restore_moves_the_whole_cabinet_and_can_be_taken_back)
{
    struct installation *old = used_machine("old", 3), *new = used_machine("new", 2);
    const struct text pin = text_format("%s", ledger_pin(new->fixture.ledger));
    const struct path backup = backup_in_export(export_to(old, "move").chars);
    // The new machine's own settings file must not win over the backup's settings.
    new->config = test_file("new.conf", "coins.per_credit = 9\ngame.lives = 9\n");
    struct transfer_error error;
    assert_true(restore_from(new, backup.chars, true, &error));
    fixture_restart(&new->fixture);
    assert_is_cabinet(new, "old", 3, 3);
    assert_int_equal(settings_of(new).game.lives, 3);
    assert_string_equal(ledger_books(new->fixture.ledger)->id,
                        ledger_books(old->fixture.ledger)->id);
    assert_true(copy_is_same(fixture_path(&new->fixture, "secret").chars,
                             fixture_path(&old->fixture, "secret").chars));
    assert_string_equal(ledger_pin(new->fixture.ledger), pin.chars);

    assert_true(restore_from(new, replacement_kept(new->options.state, 0).chars, true, &error));
    fixture_restart(&new->fixture);
    assert_is_cabinet(new, "new", 2, 2);

    assert_true(restore_from(new, backup.chars, false, &error));
    fixture_restart(&new->fixture);
    assert_is_cabinet(new, "old", 3, 0);
    assert_int_equal(fixture_count_files(&new->fixture, "replaced/*"), 3);
    machine_destroy(old);
    machine_destroy(new);
}

TEST(a_restore_that_is_cut_at_any_step_gives_one_cabinet_and_keeps_the_other)
{
    struct installation *old = used_machine("old", 3);
    const struct path backup = backup_in_export(export_to(old, "cut-restore").chars);
    int step = 1, taken = 0;
    for (bool cut = true; cut; step++) {
        struct installation *new = used_machine("new", 2);
        fixture_stop(&new->fixture);
        if (fork_to_cut(step, &cut))
            _exit(!restore_from(new, backup.chars, true, &(struct transfer_error){0}) ||
                  !replacement_finish(new->options.state, &(struct disk){0}));
        fixture_restart(&new->fixture);
        const bool restored = fixture_credits(&new->fixture) == 3;
        taken += restored;
        if (restored) {
            assert_is_cabinet(new, "old", 3, 3);
            assert_true(restore_from(new, replacement_kept(new->options.state, 0).chars, true,
                                     &(struct transfer_error){0}));
            fixture_restart(&new->fixture);
        }
        assert_is_cabinet(new, "new", 2, 2);
        machine_destroy(new);
    }
    assert_in_range(taken, 10, step - 10);
    machine_destroy(old);
}

TEST(a_damaged_backup_is_refused)
{
    struct installation *old = used_machine("old", 3), *new = used_machine("new", 2);
    const struct path backup = backup_in_export(export_to(old, "damaged").chars);
    assert_int_equal(truncate(path_format("%s/flapcade.db", backup.chars).chars, 20000), 0);
    struct transfer_error error;
    assert_false(restore_from(new, backup.chars, true, &error));
    assert_int_equal(error.result, TRANSFER_BAD_BACKUP);
    fixture_restart(&new->fixture);
    assert_is_cabinet(new, "new", 2, 2);
    machine_destroy(old);
    machine_destroy(new);
}

TEST(a_state_folder_of_the_first_release_restores)
{
    struct installation *machine = machine_create();
    assert_true(
        restore_from(machine, "tests/unit/release/0.1.0/state", true, &(struct transfer_error){0}));
    fixture_restart(&machine->fixture);
    char *all = fixture_everything(&machine->fixture);
    assert_contains(all, "\nflap,2,ABI,3,");
    assert_int_equal(fixture_count_files(&machine->fixture, "replays/*.replay"), 6);
    free(all);
    machine_destroy(machine);
}

RUN_TESTS(cmocka_unit_test(an_export_holds_the_reports_and_settings_that_name_no_cabinet),
          cmocka_unit_test(a_table_with_accents_is_marked_as_utf_8),
          cmocka_unit_test(a_second_cabinet_gets_the_prices_and_themes_but_stays_itself),
          cmocka_unit_test(two_cabinets_of_one_name_do_not_replace_each_other_s_export),
          cmocka_unit_test(an_export_does_not_follow_a_link),
          cmocka_unit_test(a_stick_that_fills_at_any_write_keeps_its_last_export),
          cmocka_unit_test(an_export_that_is_cut_at_any_step_leaves_a_whole_backup),
          cmocka_unit_test(an_import_that_is_cut_at_any_step_is_whole_or_absent),
          cmocka_unit_test(the_link_and_wifi_are_part_of_an_import_or_undo_that_is_cut_at_any_step),
          cmocka_unit_test(undo_forgets_only_a_network_that_the_import_brought),
          cmocka_unit_test(the_cabinet_saves_a_network_that_could_not_be_saved_before),
          cmocka_unit_test(an_import_onto_a_full_or_read_only_disk_changes_nothing),
          cmocka_unit_test(a_restore_moves_the_whole_cabinet_and_can_be_taken_back),
          cmocka_unit_test(a_restore_that_is_cut_at_any_step_gives_one_cabinet_and_keeps_the_other),
          cmocka_unit_test(a_damaged_backup_is_refused),
          cmocka_unit_test(a_state_folder_of_the_first_release_restores))
