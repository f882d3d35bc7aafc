// Finds the themes, lamps and time zones that the service menu offers.
#pragma once

#include "base/path.h"
#include "types/inventory.h"

struct machine_inventory {
    struct path theme_folders[2]; // ours and the imported
};

// `machine` must outlive what is returned.
struct inventory machine_inventory_init(struct machine_inventory *machine, const char *share,
                                        const char *state);
