#include "app/kiosk/kiosk.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/kiosk/quiet.h"
#include "base/file.h"
#include "base/path.h"
#include "platform/system/program.h"
#include "store/disk/volume.h"

#define OVERLAY_ADVICE \
    "Turn the overlay off (in raspi-config, or take overlayroot=... out of cmdline.txt), boot, " \
    "and try again"

enum { CRYPTTAB_BYTES_MAX = 64 << 10 };

static bool asks_for_passphrase(const char *root)
{
    struct error error;
    char *table =
        file_read(path_format("%s/etc/crypttab", root).chars, CRYPTTAB_BYTES_MAX, NULL, &error);
    bool asks = false;
    for (char *rest = table; rest && *rest && !asks;) {
        char name[128], key[8] = "none";
        asks = sscanf(file_take_line(&rest), "%127s %*s %7s", name, key) >= 1 && name[0] != '#' &&
               (text_equal(key, "none") || text_equal(key, "-"));
    }
    free(table);
    return asks;
}

// Under an overlay the next boot would forget that the unit was enabled or disabled, but not what
// was done to the boot partition.
static bool etc_is_on_disk(const char *root)
{
    return volume_check_lasting(path_format("%s/etc", root).chars, &(struct disk){0});
}

static bool set_quiet(const char *root, bool quiet, struct error *error)
{
    const bool pi = cmdline_set_quiet(root, quiet, error);
    const bool pc = grub_set_quiet(root, quiet, error);
    return pi && pc;
}

// The unit is enabled before boot messages are hidden, and `kiosk_off` goes in the reverse order,
// so a power cut in between cannot leave a machine that boots to a black screen.
enum kiosk_boot kiosk_on(const char *root, struct error *error)
{
    if (!etc_is_on_disk(root)) {
        error_set(error, "nothing was changed, since /etc is in RAM and the next boot would forget "
                         "it. " OVERLAY_ADVICE);
        return KIOSK_NOT_ON;
    }
    if (!program_run("systemctl enable flapcade.service", error))
        return KIOSK_NOT_ON;
    sync();
    const bool asks = asks_for_passphrase(root);
    const bool set = set_quiet(root, !asks, error);
    sync();
    if (!set)
        return KIOSK_QUIET_FAILED;
    if (asks)
        return KIOSK_ASKS_PASSPHRASE;
    return cmdline_is_used(root) || grub_is_used(root) ? KIOSK_QUIET : KIOSK_UNKNOWN_LOADER;
}

// The unit may be running, or queued behind a rescue at boot. Either way it is not waited for.
static bool give_screen_back(bool disabled, struct error *error)
{
    struct error inactive;
    if (!program_run(
            "systemctl show -p ActiveState -p Job flapcade.service | grep -E '=(activ|[0-9])'",
            &inactive))
        return true;
    // getty@tty1 is started by name, since getty.target is already active and would not start it.
    // default.target brings any desktop back, but would also restart a unit that is still enabled.
    return program_run("echo 1 >/sys/module/vt/parameters/global_cursor_default; "
                       "systemctl --no-block stop flapcade.service && "
                       "systemctl --no-block start getty@tty1.service",
                       error) &&
           (!disabled || program_run("systemctl --no-block start default.target", error));
}

bool kiosk_off(const char *root, struct error *error)
{
    if (!etc_is_on_disk(root))
        return give_screen_back(false, error) &&
               failure(error, "the cabinet is stopped only until the next boot, since /etc is in "
                              "RAM. " OVERLAY_ADVICE);
    const bool restored = set_quiet(root, false, error);
    sync();
    const bool disabled = program_run("systemctl disable flapcade.service", error);
    sync();
    return disabled && give_screen_back(true, error) && restored;
}
