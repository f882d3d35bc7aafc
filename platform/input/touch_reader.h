// Reads touchscreens and absolute mice through libinput. Their coordinates are passed on as the
// device gives them, with no calibration.
#pragma once

#include <libinput.h>

#include "platform/input/event_queue.h"

struct touch_reader {
    struct libinput *libinput;
    struct event_queue *queue;
};

// One device. It must stay where it is until it has been removed.
struct touch_device {
    struct libinput_device *handle;
    int device;
    vec2 fingers[16]; // libinput does not say where a finger was lifted
    bool clicked;
};

bool touch_reader_init(struct touch_reader *reader, struct event_queue *queue);
void touch_reader_finish(struct touch_reader *reader);

// Call it when libinput's descriptor can be read.
void touch_reader_read(struct touch_reader *reader);

// Returns false if libinput refuses the node or another program has grabbed it.
bool touch_reader_add(struct touch_reader *reader, struct touch_device *touchscreen,
                      const char *node, int device);

// Also takes a device that was never added.
void touch_reader_remove(struct touch_reader *reader, struct touch_device *touchscreen);
