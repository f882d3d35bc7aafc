// What input devices say, before anything has been made of it. Keys and axes have the kernel's
// numbers, from <linux/input-event-codes.h>, and times are the kernel's own, on CLOCK_MONOTONIC.
#pragma once

#include <linux/input-event-codes.h>

#include "base/geometry.h"
#include "base/time.h"

struct axis_info {
    int32_t min, max, value; // an axis that the device lacks has no range
};

// Turns (x, y) into (xx x + xy y + x0, yx x + yy y + y0).
struct affine {
    float xx, xy, x0, yx, yy, y0;
};

struct device_info {
    char name[128];
    char node[32]; // "/dev/input/event3"
    char port[96]; // where it is plugged in, the same after a reboot: "usb-0000:00:14.0-2/input0"
    uint16_t bus, vendor, product;
    bool keys[KEY_CNT];
    struct axis_info axes[ABS_CNT];
    bool touch;           // it sends EVENT_TOUCH
    struct affine matrix; // udev's calibration, which has not been applied; zero if there is none
    int64_t epoch;        // a random name for the span of time that recalled events can come from
    bool inherited;       // an earlier process opened it, and it has stayed open since
    char problem[160];    // why it cannot be used and what to do, or empty
};

enum device_event_type {
    EVENT_ADDED,
    EVENT_REMOVED,
    EVENT_KEY,      // `code` went down or up, as `value` is 1 or 0
    EVENT_AXIS,     // `code` moved to `value`
    EVENT_TOUCH,    // finger number `code` is `at`, and down or lifted, as `value` is 1 or 0
    EVENT_OVERFLOW, // events were lost
};

struct device_event {
    enum device_event_type type;
    int device; // any number that no other device has at the time
    nanos time;
    int code, value;
    vec2 at; // from 0 to 1 along the device's own axes
    // It happened before the device was added, perhaps while an earlier process was reading it.
    bool recalled;
    const struct device_info *info; // of EVENT_ADDED; it lasts only for the call
};

typedef void event_sink(void *context, const struct device_event *event);
