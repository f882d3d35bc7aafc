// Keeps text and the cursor off the screen while the machine boots. Nothing is saved elsewhere:
// each change can be undone from the changed file alone, so the owner's later edits survive, and a
// file is replaced whole, so a power cut leaves the old or the new. `root` is as in kiosk.h.
#pragma once

#include "base/error.h"

#define QUIET_MARK "flapcade.kiosk"

// Boot messages go to the third console (Alt+F3), and of the kernel's only a panic is printed.
#define QUIET_OPTIONS \
    QUIET_MARK " console=tty3 quiet loglevel=1 logo.nologo vt.global_cursor_default=0" \
               " plymouth.enable=0"

// Returns a cmdline.txt with our options or without them, for the caller to free.
char *cmdline_edit(const char *text, bool quiet);

// For a Raspberry Pi's firmware. Where there is none, `set` does nothing.
bool cmdline_is_used(const char *root);
bool cmdline_set_quiet(const char *root, bool quiet, struct error *error);

// The same for GRUB.
bool grub_is_used(const char *root);
bool grub_set_quiet(const char *root, bool quiet, struct error *error);
