// Restores, also from a damaged backup and through a power cut.
#include <stdlib.h>
#include <unistd.h>

#include "app/transfer/backup.h"
#include "store/disk/replacement.h"
#include "tests/unit/store/transfer/installation.h"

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

RUN_TESTS(cmocka_unit_test(a_restore_moves_the_whole_cabinet_and_can_be_taken_back),
          cmocka_unit_test(a_restore_that_is_cut_at_any_step_gives_one_cabinet_and_keeps_the_other),
          cmocka_unit_test(a_damaged_backup_is_refused),
          cmocka_unit_test(a_state_folder_of_the_first_release_restores))
