// Every input device of the machine, grabbed and followed as they come and go, and the lamps.
// Threads of its own read them, so the frame thread only empties a queue. Under systemd the button
// devices stay open and their latest edges are remembered from one process to the next, so that a
// crash loses no coin.
#pragma once

#include "base/error.h"
#include "types/device_event.h"
#include "types/machine.h"

enum lamp { LAMP_START1, LAMP_COIN_METER = MAX_PLAYERS, LAMP_COIN_LOCKOUT, LAMP_COUNT };

// Names in /sys/class/leds, or a keyboard's "numlock", "capslock" or "scrolllock"; empty for none.
struct lamp_names {
    struct text of[LAMP_COUNT];
};

struct input_backend;

// Returns NULL with the cause.
struct input_backend *input_backend_create(struct error *error);

// Puts the lamps out and lets go of the devices. Takes NULL.
void input_backend_destroy(struct input_backend *backend);

// Passes on what has happened since the last call, without waiting.
void input_backend_drain(struct input_backend *backend, event_sink *sink, void *context);

// Asks for these lamps. It is cheap enough for every tick.
void input_backend_set_lamps(struct input_backend *backend, const struct lamp_names *names,
                             struct lamps lamps);

// Says which connector has the picture, by the kernel's name. A touch panel that udev gives to
// another is left alone. An empty name changes nothing. It is cheap enough for every tick.
void input_backend_set_connector(struct input_backend *backend, const char *connector);

// Returns the fault of PART_LAMPS, which is empty when all is well.
struct text input_backend_lamp_fault(struct input_backend *backend);

// Passes on an EVENT_ADDED for each device there is now, and grabs none.
void input_backend_list(event_sink *sink, void *context);
