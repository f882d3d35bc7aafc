// Follows udev's input devices. It probes each new event node, hands it to the evdev or the touch
// reader, and posts EVENT_ADDED and EVENT_REMOVED. A node that cannot be used is refused: it is
// posted with its problem, and tried again at each scan.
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
        bool for_one_output; // a touchscreen that udev gives to one connector
        struct touch_device touch;
    } nodes[HOTPLUG_MAX];
};

// Starts to listen, so that nothing is missed between this and `hotplug_scan`.
bool hotplug_init(struct input_hotplug *hotplug, struct event_queue *queue,
                  struct evdev_reader *evdev_reader, struct error *error);

// Also takes one that is zeroed.
void hotplug_finish(struct input_hotplug *hotplug);

// Adds every node that is new, and tries again those that were refused.
void hotplug_scan(struct input_hotplug *hotplug, nanos now);

// Takes the touchscreens that udev gives to this connector, and lets go of those of any other.
void hotplug_set_connector(struct input_hotplug *hotplug, const char *connector, nanos now);

// Call it when the monitor can be read, which also happens when lamps come and go.
void hotplug_read(struct input_hotplug *hotplug, nanos now);

bool hotplug_has_refused(const struct input_hotplug *hotplug);
