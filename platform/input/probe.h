// Opens an event node and says what it is. Each node has one reader, chosen from what it can send
// rather than from udev's classes, which leave gaps between keyboards and joysticks.
#pragma once

#include <libevdev/libevdev.h>
#include <libudev.h>

#include "base/text.h"
#include "types/device_event.h"

enum node_kind {
    NODE_OTHER,   // a lid switch, a jack, an accelerometer, or a touchscreen that udev marks as
                  // ignored
    NODE_REFUSED, // it could not be opened, and `problem` says why
    NODE_BUTTONS,
    NODE_TOUCH,
    NODE_PEN, // a touchscreen that reports as a pen, most of which libinput would refuse
};

struct probe {
    enum node_kind kind;
    struct device_info info;
    struct libevdev *evdev; // open for buttons, touch and pens, and otherwise NULL
    struct text output;     // the connector that udev gives a touchscreen to, or empty
};

struct probe probe_node(struct udev_device *device);

// Closes its descriptor too. Takes NULL.
void probe_close(struct libevdev *evdev);

bool probe_is_event_node(struct udev_device *device);

// Calls `visit` for each event node that there is now.
void probe_each(struct udev *udev, void (*visit)(void *context, struct udev_device *device),
                void *context);
