// Turns touches into the input frame's fingers. A point goes from the touchscreen's own axes to the
// display's, by a calibration or the mounting, and from there to the upright picture's. A
// touchscreen that reports each touch on two nodes gives one finger.
#pragma once

#include "controls/device_list.h"

struct touches {
    struct saved_bindings *saved;
    struct input_frame *input;
    struct input_activity *activity;
    const struct controls_options *options;
    struct touch {
        const struct device *device; // NULL where free
        int slot;
        int finger; // in the frame, or -1 if it duplicates a touch on another node
        nanos began;
        bool duplicated;
    } items[2 * MAX_FINGERS], last_lifted;
};

void touches_event(struct touches *touches, const struct device *device,
                   const struct device_event *event);
void touches_release_all(struct touches *touches, const struct device *device);

// As `controls_calibrate`.
bool touches_calibrate(struct touches *touches, const struct device *device, const vec2 *touched,
                       const vec2 *targets, int count);
