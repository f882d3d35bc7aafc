// The event nodes that there are: it follows udev, hands each node to its reader, and announces
// them as they come and go.
#pragma once

#include "platform/input/buttons.h"
#include "platform/input/pointers.h"

enum { INVENTORY_MAX = 64 };

struct inventory {
    struct mailbox *mailbox;
    struct buttons *buttons;
    struct pointers pointers;
    struct udev *udev;
    struct udev_monitor *monitor;
    int devices_ever;
    struct text connector; // that shows the picture
    struct member {
        struct udev_device *udev; // NULL where free
        int device;
        bool refused;
        bool for_one_output; // a panel that udev gives to one connector
        struct pointer pointer;
    } members[INVENTORY_MAX];
};

// Starts to listen, so that nothing is missed between this and `inventory_scan`.
bool inventory_init(struct inventory *inventory, struct mailbox *mailbox, struct buttons *buttons,
                    struct error *error);

// Takes a zeroed inventory.
void inventory_finish(struct inventory *inventory);

// Adds every node that is not yet a member, and tries again those that were refused.
void inventory_scan(struct inventory *inventory, nanos now);

// Takes the touch panels that udev gives to this connector, and lets go of those of any other.
void inventory_set_connector(struct inventory *inventory, const char *connector, nanos now);

// Call `inventory_read` when this can be read. It is also woken by lamps that come and go.
int inventory_fd(const struct inventory *inventory);
void inventory_read(struct inventory *inventory, nanos now);

bool inventory_has_refused(const struct inventory *inventory);
