#include "app/kiosk/rescue.h"

#include <stdlib.h>
#include <string.h>

#include "app/kiosk/rescue_request.h"
#include "app/store_thread.h"
#include "base/rng.h"
#include "cabinet/live_settings.h"
#include "cabinet/service/pin_guard.h"
#include "store/disk/pin.h"
#include "store/report.h"
#include "tests/unit/kiosk/machine.h"

#define RESCUE_REQUEST "/boot/firmware/flapcade.txt"
#define NOTE "/boot/firmware/" RESCUE_NOTE
#define BINDING "bind\tp1.a\tKEY_Z\tpad\tusb-1\talone\n"
#define CALIBRATION "touch\tpanel\t0\t1\t0\t1\t0\t0\n"
#define MOUNTING "menu:controls.touch_mounting"
#define BYTES(literal) literal, sizeof(literal) - 1

static struct machine *create_cabinet(void)
{
    struct machine *machine = machine_create();
    machine->enabled = true;
    struct ledger *ledger = ledger_create();
    struct store_thread *store = store_thread_create(machine->state.chars, ledger);
    store_thread_wait(store);
    ledger_set_pin(ledger, "1111");
    ledger_kv_set(ledger, CONTROLS_KEY, BINDING CALIBRATION);
    ledger_kv_set(ledger, WRONG_PINS_KEY, "9");
    ledger_kv_set(ledger, MOUNTING, "90");
    ledger_kv_set(ledger, "menu:coins.mode", "paid");
    store_thread_destroy(store);
    ledger_destroy(ledger);
    return machine;
}

static struct text kept(const struct machine *machine, const char *key)
{
    struct error error;
    struct books *books = report_read(machine->state.chars, &error);
    assert_non_null(books);
    const struct text text = text_format("%s", books_kv_get(books, key) ?: "nothing");
    free(books);
    return text;
}

static struct text pin_of(const struct machine *machine)
{
    struct text pin = {""};
    struct disk disk;
    assert_true(pin_read_or_make(machine->state.chars, pin.chars, &disk));
    return pin;
}

static bool boot(const struct machine *machine)
{
    return rescue(machine->root.chars, machine->state.chars);
}

static struct rescue_request read_bytes(const char *bytes, size_t size)
{
    const struct machine *machine = machine_create();
    machine_write_bytes(RESCUE_REQUEST, bytes, size);
    return rescue_request_read(text_format("%s" RESCUE_REQUEST, machine->root.chars).chars);
}

TEST(the_pin_is_reset_once_and_left_in_the_note)
{
    const struct machine *machine = create_cabinet();
    machine_write(RESCUE_REQUEST, "reset pin");
    assert_true(boot(machine));
    const struct text pin = pin_of(machine);
    assert_int_equal(strlen(pin.chars), 6);
    assert_string_equal(kept(machine, WRONG_PINS_KEY).chars, "nothing");
    assert_string_equal(kept(machine, CONTROLS_KEY).chars, BINDING CALIBRATION);
    assert_true(machine->enabled);

    assert_true(boot(machine));
    assert_string_equal(pin_of(machine).chars, pin.chars);
    assert_contains(machine_read(NOTE), pin.chars);
}

TEST(bindings_and_calibration_are_reset_apart)
{
    const struct machine *machine = create_cabinet();
    machine_write("/boot/efi/FLAPCADE.TXT", "reset bindings");
    assert_true(boot(machine));
    assert_string_equal(kept(machine, CONTROLS_KEY).chars, CALIBRATION);
    assert_string_equal(kept(machine, MOUNTING).chars, "90");

    machine = create_cabinet();
    machine_write("/boot/Flapcade.txt.txt", "reset calibration");
    assert_true(boot(machine));
    assert_string_equal(kept(machine, CONTROLS_KEY).chars, BINDING);
    assert_string_equal(kept(machine, MOUNTING).chars, "nothing");
    assert_string_equal(kept(machine, "menu:coins.mode").chars, "paid");
    assert_string_equal(pin_of(machine).chars, "1111");
    assert_contains(machine_read("/boot/" RESCUE_NOTE), "reset calibration: done");
}

TEST(wrong_lines_are_named_and_the_rest_is_done)
{
    const struct machine *machine = create_cabinet();
    machine_write(RESCUE_REQUEST, "do not reset pin\npin 12\nkiosk on\nkiosk off\n");
    assert_false(boot(machine));
    assert_false(machine->enabled);
    assert_string_equal(pin_of(machine).chars, "1111");
    assert_contains(machine_read(NOTE), ":1: \"do not reset pin\": not a request");
    assert_contains(machine_read(NOTE), ":2: \"pin 12\": a PIN is 4 to 8 digits");
    assert_contains(machine_read(NOTE), ":3: \"kiosk on\"");
}

TEST(an_empty_file_gets_the_list_of_requests)
{
    const struct machine *machine = machine_create();
    machine_write(RESCUE_REQUEST, "");
    assert_true(boot(machine));
    assert_contains(machine_read(NOTE), "Nothing was done");
    assert_contains(machine_read(NOTE), "reset bindings");
}

TEST(a_failure_is_in_the_note)
{
    const struct machine *machine = machine_create();
    machine_write("/var/lib/flapcade", "not a folder");
    machine_write(RESCUE_REQUEST, "pin 4321\nbindings");
    assert_false(boot(machine));
    assert_contains(machine_read(NOTE), "reset pin: FAILED");
    assert_contains(machine_read(NOTE), "reset bindings: FAILED");
    assert_null(strstr(machine_read(NOTE), "4321"));
}

TEST(only_our_name_is_taken)
{
    assert_true(rescue_request_is_named("flapcade") && rescue_request_is_named("FlapCade.txt.rtf"));
    assert_false(rescue_request_is_named("._flapcade.txt") ||
                 rescue_request_is_named(RESCUE_NOTE) || rescue_request_is_named("flapcade.conf"));
}

TEST(editors_all_say_the_same)
{
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        {BYTES("\xef\xbb\xbfPin = 0123\r\n\r\n# a comment\r\nKiosk Off.\r\n")},
        {BYTES("\xff\xfep\0i\0n\0 \0\x30\0\x31\0\x32\0\x33\0\r\0\n\0k\0i\0o\0s\0k\0o\0f\0f\0")},
        {BYTES("p\0i\0n\0\x30\0\x31\0\x32\0\x33\0\n\0k\0i\0o\0s\0k\0o\0f\0f\0")},
        {BYTES("\xe2\x80\x9creset\xc2\xa0PIN: 0123\xe2\x80\x9d\rkiosk=off # for now")},
        {BYTES("ｐｉｎ　０１２３\nkiosk off。")},
        {BYTES("\xfe\xff\0p\0i\0n\xff\x10\xff\x11\xff\x12\xff\x13\0\n\0k\0i\0o\0s\0k\0o\0f\0f")},
        {BYTES("\x93pin 0123\x94\nkiosk off # f\xfcr heute")},
        {BYTES("{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n\\cocoatextscaling0{\\fonttbl\\f0\\fswiss"
               "\\fcharset0 Helvetica;}\n{\\colortbl;\\red255;}\n{\\*\\expandedcolortbl;;}\n"
               "\\pard\\tx566\\pardirnatural\n\n\\f0\\fs24 \\cf0 Pin\\'a00123\\\nKiosk off}")},
        {BYTES("{\\rtf1{\\*\\generator Riched20}\\pard\\f0 pin 0123\\par\r\nkiosk off\\par\r\n}")},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        const struct rescue_request request = read_bytes(files[i].bytes, files[i].size);
        assert_int_equal(request.problems.count, 0);
        assert_string_equal(request.new_pin, "0123");
        assert_true(request.reset_pin && request.kiosk_off && !request.reset_bindings &&
                    !request.reset_calibration);
    }
}

TEST(digits_that_cannot_be_read_do_not_give_a_random_pin)
{
    static const char *const files[] = {
        "pin ١٢٣٤",
        "pin 12٣٤56",
        "pin \xa3\xb1\xa3\xb2\xa3\xb3\xa3\xb4",
        "{\\rtf1 pin \\'a3\\'b1\\'a3\\'b2\\'a3\\'b3\\'a3\\'b4}",
        "{\\rtf1 pin \\uc0\\u65297 \\u65298 \\u65299 \\u65300 }",
        "{\\rtf1 pin \\u-239?\\u-238?\\u-237?\\u-236?}",
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        const struct rescue_request request = read_bytes(files[i], strlen(files[i]));
        assert_false(request.reset_pin);
        assert_int_equal(request.problems.count, 1);
    }
}

TEST(rich_text_asks_for_what_it_shows_and_for_nothing_in_its_tables)
{
    static const char *const markup[] = {
        "\\b ",
        "\\fs24 ",
        "\\li-360 ",
        "\\pard ",
        "\\'a0",
        "\r\n",
        "{\\*\\x{\\y}\\par pin\\par}",
        "{\\fonttbl\\\nreset bindings\\\n}",
    };
    struct rng rng = rng_seeded(1, 0);
    for (int round = 0; round < 200; round++) {
        char *text = allocate_text("{\\rtf1 ");
        for (const char *letter = "kiosk off"; *letter; letter++) {
            char *longer = allocate_text("%s%s%c", text,
                                         markup[rng_int(&rng, 0, COUNT_OF(markup) - 1)], *letter);
            free(text);
            text = longer;
        }
        const struct rescue_request request = read_bytes(text, strlen(text));
        assert_true(request.kiosk_off && !request.reset_pin && !request.reset_bindings &&
                    !request.reset_calibration);
        assert_int_equal(request.problems.count, 0);
        // Cut short anywhere, it asks for nothing.
        const struct rescue_request cut = read_bytes(text, rng_int(&rng, 0, (int)strlen(text) - 1));
        assert_false(cut.kiosk_off || cut.reset_pin || cut.reset_bindings || cut.reset_calibration);
        free(text);
    }
}

TEST(a_file_that_asks_for_nothing_is_left_as_it_is)
{
    static const char program[RESCUE_REQUEST_BYTES_MAX + 1] = "\177ELF";
    const struct machine *machine = create_cabinet();
    machine_write_bytes("/boot/firmware/flapcade", program, sizeof program);
    machine_write("/boot/firmware/flapcade.txt.txt", "The spare key is behind the bar.");
    machine_write("/boot/firmware/flapcade.rtf", "# Only a comment");
    machine_write(RESCUE_REQUEST, "pin 4321");
    struct text note = {""};
    for (int boots = 1; boots <= 3; boots++) {
        assert_false(boot(machine));
        assert_true(machine_has("/boot/firmware/flapcade"));
        assert_true(machine_has("/boot/firmware/flapcade.rtf"));
        assert_contains(machine_read("/boot/firmware/flapcade.txt.txt"), "spare key");
        assert_false(machine_has(RESCUE_REQUEST));
        assert_contains(machine_read(NOTE), "PIN is now the one that you gave");
        assert_null(strstr(machine_read(NOTE), "4321"));
        const struct text length = text_format("%zu", strlen(machine_read(NOTE)));
        if (boots == 3)
            assert_string_equal(length.chars, note.chars);
        note = length;
    }
}

TEST(a_file_with_other_lines_too_is_done_once_and_kept)
{
    const struct machine *machine = create_cabinet();
    machine_write(RESCUE_REQUEST, "reset pin\nfirst notes");
    assert_false(boot(machine));
    machine_write(RESCUE_REQUEST, "reset pin\nsecond notes");
    assert_false(boot(machine));
    const struct text pin = pin_of(machine);
    assert_true(boot(machine));
    assert_string_equal(pin_of(machine).chars, pin.chars);
    assert_contains(machine_read(RESCUE_REQUEST ".old1"), "first notes");
    assert_contains(machine_read(RESCUE_REQUEST ".old2"), "second notes");
    assert_contains(machine_read(NOTE), "flapcade.txt.old2");
}

TEST(what_lasts_only_until_the_next_boot_is_not_called_done)
{
    struct machine *machine = create_cabinet();
    machine_write("/etc/hostname", "");
    machine_write(RESCUE_REQUEST, "pin 4321\nbindings\ncalibration\nkiosk off");
    machine->in_ram = machine->root.chars;
    assert_false(boot(machine));
    assert_null(strstr(machine_read(NOTE), ": done"));
    assert_contains(machine_read(NOTE), "reset pin: ONLY UNTIL THE NEXT BOOT");
    assert_contains(machine_read(NOTE), "kiosk off: FAILED");
    assert_string_equal(pin_of(machine).chars, "4321");
}

RUN_TESTS(cmocka_unit_test(the_pin_is_reset_once_and_left_in_the_note),
          cmocka_unit_test(bindings_and_calibration_are_reset_apart),
          cmocka_unit_test(wrong_lines_are_named_and_the_rest_is_done),
          cmocka_unit_test(an_empty_file_gets_the_list_of_requests),
          cmocka_unit_test(a_failure_is_in_the_note), cmocka_unit_test(only_our_name_is_taken),
          cmocka_unit_test(editors_all_say_the_same),
          cmocka_unit_test(digits_that_cannot_be_read_do_not_give_a_random_pin),
          cmocka_unit_test(rich_text_asks_for_what_it_shows_and_for_nothing_in_its_tables),
          cmocka_unit_test(a_file_that_asks_for_nothing_is_left_as_it_is),
          cmocka_unit_test(a_file_with_other_lines_too_is_done_once_and_kept),
          cmocka_unit_test(what_lasts_only_until_the_next_boot_is_not_called_done))
