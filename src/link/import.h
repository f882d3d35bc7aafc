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

// Returns the change that undoes it.
struct link_import link_import_inverse(const struct link_import *import);

// No one rename can change link.conf, iwd's files and the rest of an import. So the change is
// written down in a folder that the import's rename commits, and applied from there. Writing fails
// with the cause in `errno`.
bool link_import_write(const struct link_import *import, const char *folder);
bool link_import_is_in(const char *folder);
struct link_import link_import_load(const char *folder, const char *state);

// Removes each part from the folder once it is in force, so after a power cut it can be called
// again. The caller must be the state folder's owner.
bool link_import_apply(const char *folder, const char *state, struct error *error);
