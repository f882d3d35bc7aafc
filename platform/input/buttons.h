// Reads keys, buttons, sticks and pens, on a real-time thread that does nothing else: the kernel
// queues only 15 pulses of a coin line. The descriptors and the journal outlive the process. Those
// that an earlier process left there are read from the start, before anything is known of them. All
// but `buttons_create` and `buttons_destroy` belong to the thread that finds devices.
#pragma once

#include "base/error.h"
#include "platform/input/mailbox.h"
#include "platform/input/probe.h"

struct buttons;

// Returns NULL with the cause.
struct buttons *buttons_create(struct mailbox *mailbox, struct error *error);
void buttons_destroy(struct buttons *buttons);

// Takes the probe's descriptor, and announces the device with `added`. Returns false, and does
// neither, if another program has grabbed it or there are too many.
bool buttons_add(struct buttons *buttons, struct probe *probe, struct event added);

// Closes a pen at the next sweep, though it is still plugged in.
void buttons_drop_pen(struct buttons *buttons, int device);

// Closes the devices that are gone.
void buttons_sweep(struct buttons *buttons);

// Sets a lamp, such as LED_CAPSL, on every keyboard.
void buttons_light(struct buttons *buttons, int led, bool on);
