// The commands `kiosk` and `rescue`. The work is done in app/kiosk; this checks and reports.

#include "app/kiosk/kiosk.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/cli/commands.h"
#include "app/kiosk/quiet.h"
#include "app/kiosk/rescue.h"
#include "base/log.h"
#include "platform/system/process.h"
#include "store/disk/pin.h"
#include "store/disk/volume.h"

static void describe_boot(enum kiosk_boot boot, const struct error *error)
{
    if (boot == KIOSK_QUIET_FAILED)
        log_message("boot messages will still show: %s", error->message);
    else if (boot == KIOSK_ASKS_PASSPHRASE)
        puts("Boot messages will still show, so that the disk's passphrase can be typed.");
    else if (boot == KIOSK_UNKNOWN_LOADER)
        puts("Boot messages will still show: there is neither GRUB nor a Pi's cmdline.txt.\n"
             "To hide them, give the kernel these options:\n  " QUIET_OPTIONS);
}

static int turn_on(const struct options *options)
{
    // Without the PIN the owner could not leave the cabinet, so that comes first.
    char pin[PIN_SIZE] = "";
    struct disk disk;
    if (!pin_read_or_make(options->state, pin, &disk)) {
        log_message("%s", disk.detail.chars);
        return STATUS_FAILURE;
    }
    struct error error;
    const enum kiosk_boot boot = kiosk_on("", &error);
    if (boot == KIOSK_NOT_ON) {
        log_message("%s", error.message);
        return STATUS_FAILURE;
    }
    puts("The kiosk is on: from the next boot, this machine starts straight into the cabinet.");
    describe_boot(boot, &error);
    printf("\nService PIN: %s\n"
           "Service menu: press F2. Or, in attract mode, press two buttons together and hold them\n"
           "              for 5 seconds, or hold one finger in a corner of the screen.\n"
           "\nTo start it:  sudo reboot\n"
           "To undo this: sudo flapcade kiosk off   (over SSH, or after \"Exit to login\" there)\n"
           "Locked out:   put flapcade.txt on the boot partition, saying \"kiosk off\" or "
           "\"reset pin\"\n",
           pin);
    if (!volume_check_lasting(options->state, &disk))
        log_message("%s, and this PIN with it", disk.detail.chars);
    return boot == KIOSK_QUIET_FAILED ? STATUS_FAILURE : STATUS_OK;
}

static int turn_off(void)
{
    struct error error;
    if (!kiosk_off("", &error)) {
        log_message("%s", error.message);
        return STATUS_FAILURE;
    }
    puts("The kiosk is off: this machine boots as it did before. Settings and scores are kept.");
    return STATUS_OK;
}

int command_kiosk(const struct options *options)
{
    const bool on = text_equal(options->arguments[0], "on");
    if (!on && !text_equal(options->arguments[0], "off")) {
        log_message("usage: flapcade kiosk on|off");
        return STATUS_USAGE;
    }
    if (geteuid() != 0) {
        log_message("this changes how the machine boots; run: sudo flapcade kiosk %s",
                    options->arguments[0]);
        return STATUS_FAILURE;
    }
    umask(022);
    return on ? turn_on(options) : turn_off();
}

int command_rescue(const struct options *options)
{
    if (geteuid() != 0 || process_unit_is_running()) {
        log_message("rescue needs root, and the cabinet stopped; it runs by itself at each boot");
        return STATUS_FAILURE;
    }
    return rescue("", options->state) ? STATUS_OK : STATUS_FAILURE;
}
