// Reads keys, buttons, sticks and pens on a real-time thread, since the kernel queues only 15
// pulses of a coin line. Every read goes through the ring. Devices that an earlier process left
// open are read into it from the start, and their events are passed on once they are added. Only
// the hot-plug thread may call the functions between create and destroy.
#pragma once

#include "base/error.h"
#include "platform/input/event_queue.h"
#include "platform/input/probe.h"

struct evdev_reader;

// Returns NULL with the cause.
struct evdev_reader *evdev_reader_create(struct event_queue *queue, struct error *error);
void evdev_reader_destroy(struct evdev_reader *reader);

// Takes the probe's descriptor, and announces the device with `added`. Returns false, and does
// neither, if another program has grabbed it or there are too many.
bool evdev_reader_add(struct evdev_reader *reader, struct probe *probe, struct device_event added);

// Closes a pen at the next sweep, though it is still plugged in.
void evdev_reader_drop_pen(struct evdev_reader *reader, int device);

// Closes the devices that are gone.
void evdev_reader_sweep(struct evdev_reader *reader);

// Sets a lamp, such as LED_CAPSL, on every keyboard.
void evdev_reader_set_led(struct evdev_reader *reader, int led, bool on);

// Passes one device's events to `sink` too: at once those that can be recalled, and from then on
// each as it is read, on the reader's thread. It replaces any earlier watch, and device 0 ends it.
void evdev_reader_watch(struct evdev_reader *reader, int device, event_sink *sink, void *context);
