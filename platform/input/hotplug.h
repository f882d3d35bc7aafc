// The event nodes that there are: it follows udev, hands each node to its reader, and announces
// them as they come and go.
#pragma once

#include "platform/input/evdev_reader.h"
#include "platform/input/touch_reader.h"

enum { HOTPLUG_MAX = 64 };

struct input_hotplug {
    struct event_queue *queue;
    struct evdev_reader *evdev_reader;
    struct touch_reader touch_reader;
    struct udev *udev;
    struct udev_monitor *monitor;
    int devices_ever;
    struct text connector; // that shows the picture
    struct hotplug_node {
        struct udev_device *udev; // NULL where free
        int device;
        bool refused;
        bool for_one_output; // a panel that udev gives to one connector
        struct touch_device pointer;
    } nodes[HOTPLUG_MAX];
};

// Starts to listen, so that nothing is missed between this and `hotplug_scan`.
bool hotplug_init(struct input_hotplug *hotplug, struct event_queue *queue,
                  struct evdev_reader *evdev_reader, struct error *error);

// Takes a zeroed inventory.
void hotplug_finish(struct input_hotplug *hotplug);

// Adds every node that is not yet a member, and tries again those that were refused.
void hotplug_scan(struct input_hotplug *hotplug, nanos now);

// Takes the touch panels that udev gives to this connector, and lets go of those of any other.
void hotplug_set_connector(struct input_hotplug *hotplug, const char *connector, nanos now);

// Call `hotplug_read` when this can be read. It is also woken by lamps that come and go.
int hotplug_fd(const struct input_hotplug *hotplug);
void hotplug_read(struct input_hotplug *hotplug, nanos now);

bool hotplug_has_refused(const struct input_hotplug *hotplug);
