// A machine in a scratch folder, whose tools are faked: platform/system/program.c is replaced.
#pragma once

#include "tests/unit/support/test.h"

#define PI_CMDLINE \
    "console=serial0,115200 console=tty1 root=PARTUUID=4e639091-02 rootfstype=ext4 " \
    "fsck.repair=yes rootwait quiet splash plymouth.ignore-serial-consoles"

struct machine {
    struct text name, root, state;
    bool enabled;
    int menus_made;
    bool screen_given_back;
    const char *in_ram; // paths that hold this are on a tmpfs
    const char *output; // of every command that is asked for it
    const char *broken; // commands that hold this fail
};

// Returns a new, empty machine, in place of the last.
struct machine *machine_create(void);

// Paths are from the machine's root.
void machine_write(const char *path, const char *content);
void machine_write_bytes(const char *path, const char *bytes, size_t size);
bool machine_has(const char *path);

// The text lasts until the next call.
const char *machine_read(const char *path);
