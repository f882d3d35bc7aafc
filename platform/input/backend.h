// Reads every input device of the machine, and drives the outputs. It has two threads: one reads
// buttons (evdev_reader.h); the other follows hot-plugging (hotplug.h), reads touchscreens and
// switches lamps. The frame thread only drains their queue. Under systemd, a crash loses no coin:
// the button devices stay open (fd_store.h) and their latest events are kept (ring.h).
#pragma once

#include "base/error.h"
#include "platform/outputs/leds.h"
#include "types/device_event.h"
#include "types/dispenser.h"

struct input_backend;

// On failure, returns NULL and sets `error`.
struct input_backend *input_backend_create(struct error *error);

// Switches the lamps off and releases the devices. NULL does nothing.
void input_backend_destroy(struct input_backend *backend);

// Passes on what has happened since the last call, without waiting.
void input_backend_drain(struct input_backend *backend, event_sink *sink, void *context);

// Asks for these lamps. It is cheap enough for every tick.
void input_backend_set_lamps(struct input_backend *backend, const struct lamp_names *names,
                             struct lamps lamps);

// Passes a request to the ticket dispenser. Call it at every frame, or its motor stops.
struct dispenser_status input_backend_dispense(struct input_backend *backend,
                                               const struct dispenser_request *request);

// Says which connector has the picture, by the kernel's name. A touchscreen that udev assigns
// to another is left alone. An empty name changes nothing. It is cheap enough for every tick.
void input_backend_set_connector(struct input_backend *backend, const char *connector);

// Returns what is wrong with the lamps, or an empty text.
struct text input_backend_lamp_fault(struct input_backend *backend);

// Passes on an EVENT_ADDED for each device there is now, and grabs none.
void input_backend_list(event_sink *sink, void *context);
