// Touch panels and absolute mice, through libinput. Their coordinates are passed on as the device
// gives them, with no calibration.
#pragma once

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

// Call `touch_reader_read` when this can be read.
int touch_reader_fd(const struct touch_reader *reader);
void touch_reader_read(struct touch_reader *reader);

// Returns false if libinput refuses the node or another program has grabbed it.
bool touch_reader_add(struct touch_reader *reader, struct touch_device *pointer, const char *node,
                      int device);

// Takes a pointer that was never added.
void touch_reader_remove(struct touch_reader *reader, struct touch_device *pointer);
