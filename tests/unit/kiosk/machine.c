#include "tests/unit/kiosk/machine.h"

#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "platform/system/program.h"

static struct machine machine;

struct machine *machine_create(void)
{
    static int count;
    machine = (struct machine){.name = text_format("machine-%d", ++count)};
    machine.root = test_path(machine.name.chars);
    machine.state = text_format("%s/var/lib/flapcade", machine.root.chars);
    return &machine;
}

static struct path path_of(const char *path)
{
    return path_format("%s%s", machine.root.chars, path);
}

void machine_write_bytes(const char *path, const char *bytes, size_t size)
{
    const struct text made = test_file(text_format("%s%s", machine.name.chars, path).chars, "");
    FILE *file = fopen(made.chars, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

void machine_write(const char *path, const char *content)
{
    machine_write_bytes(path, content, strlen(content));
}

bool machine_has(const char *path)
{
    return path_exists(path_of(path).chars);
}

const char *machine_read(const char *path)
{
    static char *text;
    struct error error;
    free(text);
    text = file_read(path_of(path).chars, 1 << 20, NULL, &error);
    assert_non_null(text);
    return text;
}

bool program_run(const char *command, struct error *error)
{
    static const char make_menu[] = "grub-mkconfig -o ";
    static const char defaults[] = "/etc/default/grub.d/zz-flapcade.cfg";
    if (strncmp(command, make_menu, strlen(make_menu)) == 0) {
        machine.menus_made++;
        machine_write(command + strlen(make_menu),
                      machine_has(defaults) ? machine_read(defaults) : "the owner's menu");
    }
    if (machine.broken && strstr(command, machine.broken))
        return failure(error, "%s broke", machine.broken);
    if (strstr(command, "systemctl enable") || strstr(command, "systemctl disable"))
        machine.enabled = strstr(command, "enable");
    machine.screen_given_back |= strstr(command, "start getty@tty1") != NULL;
    machine.screen_given_back &= !(machine.enabled && strstr(command, "start default.target"));
    return true;
}

char *program_output(const char *command)
{
    (void)command;
    return allocate_text("%s", machine.output ?: "");
}

// The library's own names for the parameters are reserved ones.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int statfs64(const char *path, struct statfs64 *system)
{
    const bool in_ram = machine.in_ram && strstr(path, machine.in_ram);
    *system = (struct statfs64){.f_type = in_ram ? TMPFS_MAGIC : EXT4_SUPER_MAGIC};
    return 0;
}

// Flushing the host's disks would take seconds.
void sync(void)
{
}
