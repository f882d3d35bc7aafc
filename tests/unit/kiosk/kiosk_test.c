#include "app/kiosk/kiosk.h"

#include <stdlib.h>

#include "app/kiosk/quiet.h"
#include "base/rng.h"
#include "tests/unit/kiosk/machine.h"

#define CMDLINE "/boot/firmware/cmdline.txt"
#define EXTRA "/etc/default/raspi-extra-cmdline"
#define HOOK "/etc/kernel/postinst.d/z50-raspi-firmware"
#define MENU "/boot/grub/grub.cfg"

static void switch_on(const struct machine *machine, enum kiosk_boot expected)
{
    struct error error;
    assert_int_equal(kiosk_on(machine->root.chars, &error), expected);
}

static void switch_off(const struct machine *machine)
{
    struct error error;
    assert_true(kiosk_off(machine->root.chars, &error));
    assert_false(machine->enabled);
}

static struct machine *create_pc(void)
{
    struct machine *machine = machine_create();
    machine_write("/usr/sbin/grub-mkconfig", "");
    machine_write(MENU, "the owner's menu");
    return machine;
}

TEST(a_pi_is_quietened_once_and_put_back_exactly)
{
    const struct machine *machine = machine_create();
    machine_write(CMDLINE, PI_CMDLINE "\r\n");
    machine_write("/boot/cmdline.txt", "This file has moved.\n");
    for (int i = 0; i < 2; i++) {
        switch_on(machine, KIOSK_QUIET);
        assert_true(machine->enabled);
        assert_string_equal(machine_read(CMDLINE),
                            "console=serial0,115200 flapcade.was.console=tty1 "
                            "root=PARTUUID=4e639091-02 rootfstype=ext4 fsck.repair=yes rootwait "
                            "quiet splash plymouth.ignore-serial-consoles " QUIET_OPTIONS "\r\n");
    }
    for (int i = 0; i < 2; i++) {
        switch_off(machine);
        assert_string_equal(machine_read(CMDLINE), PI_CMDLINE "\r\n");
    }
    assert_string_equal(machine_read("/boot/cmdline.txt"), "This file has moved.\n");
}

TEST(an_older_pi_has_its_file_in_boot)
{
    const struct machine *machine = machine_create();
    machine_write("/boot/cmdline.txt", "console=ttyAMA0 root=/dev/mmcblk0p2");
    switch_on(machine, KIOSK_QUIET);
    assert_string_equal(machine_read("/boot/cmdline.txt"),
                        "console=ttyAMA0 root=/dev/mmcblk0p2 " QUIET_OPTIONS);
}

TEST(edits_made_meanwhile_survive)
{
    char *plain = cmdline_edit("video=HDMI-A-1:720x480 flapcade.was.console=tty1 quiet root=/dev/b "
                               "flapcade.kiosk console=tty3 fbcon=rotate:1 loglevel=10 logo.nologo "
                               "vt.global_cursor_default=0 plymouth.enable=0 regdom=GB\n",
                               false);
    assert_string_equal(plain, "video=HDMI-A-1:720x480 console=tty1 quiet root=/dev/b "
                               "fbcon=rotate:1 loglevel=10 regdom=GB\n");
    free(plain);
}

TEST(any_line_comes_back_byte_for_byte)
{
    static const char *const parts[] = {
        " ",    "  ",    "\t",           "\n",           "\r\n",         " quiet",     "quiet",
        "a=\"", "root=", "console=tty1", "console=tty3", "console=ttyS", " loglevel=1"};
    struct rng rng = rng_seeded(1, 0);
    for (int round = 0; round < 2000; round++) {
        struct text line = {""};
        for (int count = rng_int(&rng, 0, 12); count > 0; count--)
            line = text_format("%s%s", line.chars, parts[rng_int(&rng, 0, COUNT_OF(parts) - 1)]);
        char *once = cmdline_edit(line.chars, true), *twice = cmdline_edit(once, true);
        char *back = cmdline_edit(twice, false);
        assert_string_equal(twice, once);
        assert_string_equal(back, line.chars);
        free(once);
        free(twice);
        free(back);
    }
}

TEST(grub_gets_files_of_ours_and_loses_them_again)
{
    const struct machine *machine = create_pc();
    switch_off(machine);
    assert_int_equal(machine->menus_made, 0);
    switch_on(machine, KIOSK_QUIET);
    assert_contains(machine_read(MENU), QUIET_OPTIONS);
    switch_off(machine);
    assert_string_equal(machine_read(MENU), "the owner's menu");
    assert_false(machine_has("/etc/grub.d/99_flapcade"));
}

TEST(a_menu_that_is_cut_short_never_replaces_the_old)
{
    struct machine *machine = create_pc();
    machine->broken = "grub-mkconfig";
    switch_on(machine, KIOSK_QUIET_FAILED);
    assert_true(machine->enabled);
    assert_string_equal(machine_read(MENU), "the owner's menu");
    assert_false(machine_has(MENU ".flapcade"));
}

TEST(off_disables_the_unit_whatever_else_fails_and_a_second_try_finishes)
{
    struct machine *machine = create_pc();
    struct error error;
    switch_on(machine, KIOSK_QUIET);
    machine->broken = "grub-mkconfig";
    assert_false(kiosk_off(machine->root.chars, &error));
    assert_contains(error.message, "grub-mkconfig broke");
    assert_false(machine->enabled);
    machine->broken = NULL;
    switch_off(machine);
    assert_string_equal(machine_read(MENU), "the owner's menu");
}

TEST(boot_messages_stay_if_the_unit_cannot_be_enabled)
{
    struct machine *machine = machine_create();
    machine_write(CMDLINE, PI_CMDLINE);
    machine->broken = "enable";
    switch_on(machine, KIOSK_NOT_ON);
    assert_string_equal(machine_read(CMDLINE), PI_CMDLINE);
}

TEST(a_passphrase_prompt_is_never_hidden)
{
    const struct machine *machine = create_pc();
    machine_write("/etc/crypttab", "# <name> <device>\n\nswap /dev/sda2 /dev/urandom swap\n");
    switch_on(machine, KIOSK_QUIET);
    machine_write("/etc/crypttab", "sda3_crypt UUID=1234 none luks,discard\n");
    switch_on(machine, KIOSK_ASKS_PASSPHRASE);
    assert_string_equal(machine_read(MENU), "the owner's menu");
}

TEST(another_loader_is_left_alone)
{
    switch_on(machine_create(), KIOSK_UNKNOWN_LOADER);
    assert_false(machine_has("/etc"));
}

TEST(the_firmwares_prefix_is_heeded)
{
    const struct machine *machine = machine_create();
    machine_write_bytes("/proc/device-tree/chosen/os_prefix", "current/", sizeof "current/");
    machine_write(CMDLINE, "root=/dev/unused");
    machine_write("/boot/firmware/current/cmdline.txt", "root=/dev/a");
    switch_on(machine, KIOSK_QUIET);
    assert_string_equal(machine_read("/boot/firmware/current/cmdline.txt"),
                        "root=/dev/a " QUIET_OPTIONS);
    assert_string_equal(machine_read(CMDLINE), "root=/dev/unused");
}

// As Debian's raspi-firmware does.
static void update_kernel(void)
{
    const struct text extra = text_format("%s", machine_has(EXTRA) ? machine_read(EXTRA) : "");
    machine_write(CMDLINE,
                  text_format("console=tty0 root=LABEL=RASPIROOT rootwait %s", extra.chars).chars);
}

TEST(the_options_outlast_a_kernel_update_on_debians_own_image)
{
    for (int owners = 0; owners < 2; owners++) {
        const struct machine *machine = machine_create();
        machine_write(HOOK, "cmdline_custom=\"" EXTRA "\"\n");
        if (owners)
            machine_write(EXTRA, "quiet iomem=relaxed\n");
        update_kernel();
        const struct text before = text_format("%s", machine_read(CMDLINE));
        switch_on(machine, KIOSK_QUIET);
        update_kernel();
        assert_contains(machine_read(CMDLINE), QUIET_OPTIONS);
        switch_off(machine);
        assert_string_equal(machine_read(CMDLINE), before.chars);
        assert_int_equal(machine_has(EXTRA), owners);
        update_kernel();
        assert_string_equal(machine_read(CMDLINE), before.chars);
    }
}

TEST(raspberry_pi_os_has_a_hook_of_that_name_which_needs_nothing)
{
    const struct machine *machine = machine_create();
    machine_write(HOOK, "cp \"$kernel\" /boot/firmware\n");
    machine_write(CMDLINE, PI_CMDLINE);
    switch_on(machine, KIOSK_QUIET);
    assert_false(machine_has(EXTRA));
}

TEST(with_the_root_in_ram_the_boot_is_left_alone_and_no_success_is_claimed)
{
    struct machine *machine = machine_create();
    struct error error;
    machine_write("/etc/hostname", "");
    machine_write(CMDLINE, PI_CMDLINE);
    machine->in_ram = "/etc";
    assert_int_equal(kiosk_on(machine->root.chars, &error), KIOSK_NOT_ON);
    assert_contains(error.message, "overlayroot=");
    assert_false(machine->enabled);
    assert_string_equal(machine_read(CMDLINE), PI_CMDLINE);

    machine->in_ram = NULL;
    switch_on(machine, KIOSK_QUIET);
    machine->in_ram = "/etc";
    assert_false(kiosk_off(machine->root.chars, &error));
    assert_contains(error.message, "until the next boot");
    assert_true(machine->screen_given_back);
    assert_contains(machine_read(CMDLINE), QUIET_OPTIONS);
}

RUN_TESTS(cmocka_unit_test(a_pi_is_quietened_once_and_put_back_exactly),
          cmocka_unit_test(an_older_pi_has_its_file_in_boot),
          cmocka_unit_test(edits_made_meanwhile_survive),
          cmocka_unit_test(any_line_comes_back_byte_for_byte),
          cmocka_unit_test(grub_gets_files_of_ours_and_loses_them_again),
          cmocka_unit_test(a_menu_that_is_cut_short_never_replaces_the_old),
          cmocka_unit_test(off_disables_the_unit_whatever_else_fails_and_a_second_try_finishes),
          cmocka_unit_test(boot_messages_stay_if_the_unit_cannot_be_enabled),
          cmocka_unit_test(a_passphrase_prompt_is_never_hidden),
          cmocka_unit_test(another_loader_is_left_alone),
          cmocka_unit_test(the_firmwares_prefix_is_heeded),
          cmocka_unit_test(the_options_outlast_a_kernel_update_on_debians_own_image),
          cmocka_unit_test(raspberry_pi_os_has_a_hook_of_that_name_which_needs_nothing),
          cmocka_unit_test(with_the_root_in_ram_the_boot_is_left_alone_and_no_success_is_claimed))
