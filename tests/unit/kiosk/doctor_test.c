#include "app/doctor/doctor.h"

#include <stdlib.h>
#include <string.h>

#include "app/cli/commands.h"
#include "app/doctor/redact.h"
#include "tests/unit/kiosk/machine.h"

#define UNIT(file, active, restarts, started_seconds, status) \
    "LoadState=loaded\nUnitFileState=" file "\nActiveState=" active \
    "\nResult=signal\nNRestarts=" restarts "\nExecMainStartTimestampMonotonic=" started_seconds \
    "000000\nStatusText=" status "\n"

static char printed[1 << 14];

static FILE *capture(void)
{
    memset(printed, 0, sizeof printed);
    FILE *out = fmemopen(printed, sizeof printed - 1, "w");
    setvbuf(out, NULL, _IONBF, 0);
    return out;
}

// `fix` is NULL where nothing should need fixing.
static void assert_verdict(FILE *out, bool well, const char *fix)
{
    fclose(out);
    assert_int_equal(well, !fix);
    assert_int_equal(!strstr(printed, "FIX"), !fix);
    if (fix)
        assert_contains(printed, fix);
}

TEST(a_unit_that_is_not_running_steadily_needs_fixing)
{
    static const struct {
        const char *shown, *fix;
    } cases[] = {
        {"", NULL},
        {"LoadState=not-found\nActiveState=inactive\n", NULL},
        {UNIT("disabled", "inactive", "0", "0", ""), NULL},
        {UNIT("enabled", "active", "0", "999", ""), NULL},
        {UNIT("enabled", "active", "2", "100", ""), NULL},
        {UNIT("enabled", "inactive", "0", "0", "old news"), "systemctl start flapcade"},
        {UNIT("disabled", "failed", "0", "100", ""), "failed (signal)"},
        {UNIT("enabled", "active", "7", "985", ""), "restarted"},
        {UNIT("enabled", "activating", "7", "920", ""), "restarted"},
        {UNIT("enabled", "activating", "0", "920", ""), "not finished starting"},
        {UNIT("enabled", "active", "0", "100", "Coin 1 is stuck | No lamp"),
         "shows: Coin 1 is stuck\n  FIX: The cabinet shows: No lamp\n"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        machine_create()->output = cases[i].shown;
        FILE *out = capture();
        assert_verdict(out, doctor_unit(out, 1000 * SECOND), cases[i].fix);
    }
}

static void assert_state(const struct machine *machine, const struct books *books, const char *fix)
{
    FILE *out = capture();
    assert_verdict(
        out, doctor_state(out, machine->state.chars, books, &(struct error){"unreadable"}), fix);
}

TEST(a_state_folder_in_trouble_needs_fixing)
{
    struct machine *machine = machine_create();
    struct books *books = books_create();
    assert_state(machine, books, NULL);
    machine_write("/var/lib/flapcade/pin", "1234");
    assert_state(machine, books, NULL);
    assert_state(machine, NULL, "unreadable");
    machine->in_ram = "/var";
    assert_state(machine, books, "in RAM");

    machine = machine_create();
    books->restored = RESTORED_FROM_BACKUP;
    assert_state(machine, books, "backup");
    machine_write("/var/lib/flapcade", "not a folder");
    assert_state(machine, books, "Not a directory");
    free(books);
}

TEST(a_fault_in_the_theme_needs_fixing)
{
    struct machine *machine = machine_create();
    machine_write("/theme/cabinet/words.ini", "no-such-word = 1\n");
    struct text share = text_format("%s", test_share()), config = test_path("none");
    const struct text theme = text_format("theme.dir=%s/theme", machine->root.chars);
    FILE *const output = stdout;
    stdout = capture();
    const int status = command_doctor(&(struct options){.config = config.chars,
                                                        .state = machine->state.chars,
                                                        .share = share.chars,
                                                        .game = "flap",
                                                        .overrides = {theme.chars},
                                                        .override_count = 1});
    fclose(stdout);
    stdout = output;
    assert_int_equal(status, STATUS_FAILURE);
    assert_contains(printed,
                    text_format("FIX: %s/theme/cabinet/words.ini:1", machine->root.chars).chars);
}

TEST(a_report_loses_what_identifies_the_machine_and_nothing_else)
{
    static const char identifiers[] = "pi\n\n0001\n0\nA1B2C3D4E5  \n48213\nA1B2C3D4E5-long\n";
    static const char *const cases[][2] = {
        {"Acme DAC snA1B2C3D4E5x, a1b2c3d4e5-long", "Acme DAC sn[hidden]x, [hidden]"},
        {"Stick 48213: 148213 flips", "Stick [hidden]: 148213 flips"},
        {"pi: spi0 picture", "[hidden]: spi0 picture"},
        {"Phys=dc:a6:32:0A:1b:2c dev_DC_A6_32_0A_1B_2C", "Phys=[hidden] dev_[hidden]"},
        {"by-uuid/0f3a5c1e-77aa-4b0c-9d21-5e6f7a8b9c0d.", "by-uuid/[hidden]."},
        {"/home/ada/theme: /home/", "/home/[hidden]/theme: /home/"},
        {"0001:0001, usb-0000:00:14.0-2/input0 00 ff ff ff ff ff ff 00", NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        FILE *out = capture();
        redact(out, cases[i][0], identifiers);
        fclose(out);
        assert_string_equal(printed, cases[i][1] ?: cases[i][0]);
    }
}

RUN_TESTS(cmocka_unit_test(a_unit_that_is_not_running_steadily_needs_fixing),
          cmocka_unit_test(a_state_folder_in_trouble_needs_fixing),
          cmocka_unit_test(a_fault_in_the_theme_needs_fixing),
          cmocka_unit_test(a_report_loses_what_identifies_the_machine_and_nothing_else))
