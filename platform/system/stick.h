// Has a USB stick mounted by flapcade-stick.socket, which only the unit's user may ask. Both calls
// wait for the stick, so they are not for the frame thread.
#pragma once

#include "types/transfer.h"

struct stick_mount {
    int connection; // the stick stays mounted while this is open
    const char *folder;
};

bool stick_mount(struct stick_mount *mount, bool writable, struct transfer_error *error);

// Returns once the stick may be pulled. It fails if that has happened already, in which case a
// folder may have seemed empty or a file missing.
bool stick_unmount(struct stick_mount *mount, struct transfer_error *error);
