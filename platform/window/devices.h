// SDL's input events, in the kernel's terms.
#pragma once

#include <SDL.h>

#include "types/device_event.h"

struct window_devices {
    event_sink *sink;
    void *context;
    int width, height; // of the window
    bool announced;
};

// Passes on the events that this one amounts to, if any.
void window_devices_translate(struct window_devices *devices, const SDL_Event *event);

// Passes on, once, that there is a keyboard and something to touch with.
void window_devices_announce(struct window_devices *devices);
