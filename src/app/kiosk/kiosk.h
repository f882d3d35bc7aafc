// Makes the machine boot into the cabinet, and undoes that. The kiosk is on when flapcade.service
// is enabled. systemd/flapcade-generator then keeps any display manager out of the boot, so none of
// the owner's units or targets is changed. Both calls may be repeated, and each finishes what a
// power cut left half done. Where /etc is in RAM, both fail and change no file. `root` is a prefix
// for every path: "", except in tests.
#pragma once

#include "base/error.h"

enum kiosk_boot {
    KIOSK_NOT_ON,          // see the error
    KIOSK_QUIET_FAILED,    // on, but boot messages will show; see the error
    KIOSK_UNKNOWN_LOADER,  // on, but the owner must add the kernel options
    KIOSK_ASKS_PASSPHRASE, // on, but boot messages stay, to show the prompt
    KIOSK_QUIET,
};

// Takes effect at the next boot.
enum kiosk_boot kiosk_on(const char *root, struct error *error);

// Also gives the screen back at once, if the cabinet has it. A step that fails stops no other.
bool kiosk_off(const char *root, struct error *error);
