// Imports that are cut short, with their link and Wi-Fi. tests/unit/transfer has what they take.
#include <unistd.h>

#include "app/imported.h"
#include "app/transfer/draft.h"
#include "app/transfer/import.h"
#include "app/transfer/stick_thread.h"
#include "base/tree.h"
#include "link/wifi_helper.h"
#include "tests/unit/store/transfer/installation.h"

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

RUN_TESTS(cmocka_unit_test(an_import_that_is_cut_at_any_step_is_whole_or_absent),
          cmocka_unit_test(the_link_and_wifi_are_part_of_an_import_or_undo_that_is_cut_at_any_step),
          cmocka_unit_test(undo_forgets_only_a_network_that_the_import_brought),
          cmocka_unit_test(the_cabinet_saves_a_network_that_could_not_be_saved_before),
          cmocka_unit_test(an_import_onto_a_full_or_read_only_disk_changes_nothing))
