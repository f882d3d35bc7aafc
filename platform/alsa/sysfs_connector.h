// What sysfs says of a video connector and the screen on it, as far as sound depends on them.
#pragma once

#include "base/text.h"

enum { SCREEN_MODEL_BYTES = 4 };

struct sysfs_connector {
    struct text name; // the kernel's, such as "HDMI-A-1"
    bool lit;         // it has a mode, and is not in standby
    bool has_edid;    // the fields below come from it
    bool takes_sound;
    uint8_t model[SCREEN_MODEL_BYTES]; // the codes of its maker and product
    char screen_name[14];
};

// A connector that does not exist is returned as not lit, with no EDID.
struct sysfs_connector sysfs_connector_read(const char *name);

// Returns the name of the first connector that has a mode, or nothing.
struct text sysfs_connector_in_use(void);
