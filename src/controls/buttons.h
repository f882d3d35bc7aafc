// Turns keys and axes into the input frame's buttons, sticks and switches, by each device's keymap.
#pragma once

#include "controls/device_list.h"

struct buttons {
    struct device_list *devices;
    struct input_frame *input;
    struct input_activity *activity;
    int holds[ACTION_COUNT]; // how many keys and axes hold each action down
    bool capturing;          // presses go to `activity` alone
};

void buttons_key(struct buttons *buttons, struct device *device, const struct device_event *event);
void buttons_axis(struct buttons *buttons, struct device *device, const struct device_event *event);
void buttons_release_all(struct buttons *buttons, struct device *device);

// Gives each stick direction the strongest push that any axis or key gives it.
void buttons_update_sticks(struct buttons *buttons);
