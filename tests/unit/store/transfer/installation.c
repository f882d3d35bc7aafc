#include "tests/unit/store/transfer/installation.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/cli/check.h"
#include "app/doctor/doctor.h"
#include "app/transfer/export.h"
#include "app/transfer/import.h"
#include "app/transfer/present.h"
#include "app/transfer/restore.h"
#include "base/file.h"
#include "link/wifi_helper.h"
#include "link/wifi_profiles.h"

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

bool wifi_is_down;

bool wifi_helper_exists(void)
{
    return true;
}

// As flapcade-wifi does it, with a scratch folder for iwd's.
bool wifi_helper_save(const struct wifi_request *request)
{
    return !wifi_is_down && wifi_profiles_change(test_path("iwd").chars, request);
}

struct installation *machine_create(void)
{
    struct installation *machine = allocate(1, sizeof *machine);
    machine->fixture = fixture_open();
    machine->share = text_format("%s", test_share());
    machine->options = (struct options){.config = machine->config.chars,
                                        .state = machine->fixture.folder.chars,
                                        .share = machine->share.chars};
    return machine;
}

void machine_destroy(struct installation *machine)
{
    fixture_stop(&machine->fixture);
    free(machine);
}

struct text contents(const char *folder, const char *name)
{
    char *bytes =
        file_read(path_format("%s/%s", folder, name).chars, 1 << 20, NULL, &(struct error){0});
    const struct text text = text_format("%s", bytes ? bytes : "(none)");
    free(bytes);
    return text;
}

struct settings settings_of(const struct installation *machine)
{
    struct present present;
    assert_true(present_init(&present, &machine->options, &(struct transfer_error){0}));
    present_finish(&present);
    return present.settings;
}

bool import_from(const struct installation *machine, const char *folder,
                 struct transfer_error *error)
{
    struct import *import = import_prepare(&machine->options, IMPORT_FOLDER, folder, error);
    const bool done = import && import_commit(import, error);
    import_destroy(import);
    return done;
}

bool restore_from(const struct installation *machine, const char *backup, bool revive,
                  struct transfer_error *error)
{
    struct restore *restore = restore_prepare(&machine->options, backup, error);
    const bool done = restore && restore_commit(restore, revive, error);
    restore_destroy(restore);
    return done;
}

struct text numbered_stick(int number)
{
    const struct text name = text_format("stick-%d", number);
    test_file(text_format("%s/flapcade.conf", name.chars).chars,
              text_format("coins.per_credit = %d\naudio.volume = %d\n", number, number).chars);
    test_file(text_format("%s/mine/words.ini", name.chars).chars,
              text_format("flap/title = %d\n", number).chars);
    return test_path(name.chars);
}

int imported_number(const struct installation *machine)
{
    const struct settings settings = settings_of(machine);
    assert_int_equal(settings.audio.volume, settings.coins.per_credit);
    assert_string_equal(contents(machine->options.state, "imported/themes/mine/words.ini").chars,
                        text_format("flap/title = %d\n", settings.audio.volume).chars);
    return settings.audio.volume;
}

struct installation *used_machine(const char *name, int number)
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

struct path export_to(const struct installation *machine, const char *stick)
{
    struct text name;
    struct transfer_error error = {0};
    if (!export_write(&machine->options, test_path(stick).chars, &name, &error))
        fail_msg("%s", error.detail.message);
    return path_format("%s/%s", test_path(stick).chars, name.chars);
}

bool fork_to_cut(int step, bool *cut)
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
