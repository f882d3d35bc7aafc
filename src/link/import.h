// The [link] and [wifi] sections of an imported settings file. They hold secrets, so they are not
// settings: they go to link.conf and to iwd, and never into the database or an export.
#pragma once

#include "base/ini_file.h"
#include "link/config.h"
#include "link/wifi.h"

// Zeroed, it changes nothing.
struct link_import {
    struct link_config before, after;
    bool gives_link, gives_role;
    bool link_is_wrong, wifi_is_wrong; // a section is taken whole or not at all
    struct wifi_request wifi;          // its network is empty if none is given
};

// Whether the entry is from one of those sections, and so for `link_import_read`, whose context
// is the import.
bool link_import_takes(const struct ini_entry *entry);
bool link_import_read(void *context, const struct ini_entry *entry, struct error *error);

// Call it after the last entry. What cannot be taken is left out, with a fault.
void link_import_settle(struct link_import *import, const char *state, struct problems *faults);

bool link_import_changes_link(const struct link_import *import);

static inline bool link_import_changes_wifi(const struct link_import *import)
{
    return import->wifi.network[0];
}

// Returns once both are on the disk.
bool link_import_commit(const struct link_import *import, const char *state, struct error *error);
