// Makes the machine boot into the cabinet, and undoes that. The switch is the unit's being enabled;
// while it is, systemd/flapcade-generator keeps any display manager out of the boot, so none of the
// owner's units or targets is changed. Both calls may be repeated, and each finishes what a power
// cut left half done. Where /etc is in RAM, both fail and change no file. `root` is "" but in
// tests.
#pragma once

#include "base/error.h"

enum kiosk_boot {
    KIOSK_NOT_ON,       // see the error
    KIOSK_QUIET_FAILED, // on, but boot messages will show; see the error
    KIOSK_UNKNOWN_LOADER,
    KIOSK_ASKS_PASSPHRASE, // so the console has to stay in sight
    KIOSK_QUIET,
};

// Takes effect at the next boot.
enum kiosk_boot kiosk_on(const char *root, struct error *error);

// Also gives the screen back at once, if the cabinet has it. A step that fails stops no other.
bool kiosk_off(const char *root, struct error *error);
