// What the machine has for the service menu's lists. Listing reads folders, so ask only as a list
// is opened.
#pragma once

#include "base/name_table.h"
#include "base/text.h"

enum inventory_kind {
    INVENTORY_THEMES,     // as theme.dir takes them
    INVENTORY_LAMPS,      // the outputs that this user may switch
    INVENTORY_TIME_ZONES, // "Europe/Berlin"
};

struct inventory {
    void *context;
    // Adds the names in alphabetical order.
    void (*list)(void *context, enum inventory_kind kind, struct name_table *names);
    // Returns the name of the machine's time zone.
    struct text (*time_zone)(void);
};
