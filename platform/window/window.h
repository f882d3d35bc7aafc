// A desktop window that stands in for the display. Its keyboard, mouse, touch screen and gamepads
// give the same events as the kernel's devices would. F11 switches to full screen and back.
#pragma once

#include "base/error.h"
#include "base/pixel.h"
#include "types/device_event.h"

struct window;

// Returns NULL with the cause.
struct window *window_create(int width, int height, struct error *error);
void window_destroy(struct window *window);

// Passes on what has happened since the last call. Returns false once the window has been closed.
bool window_drain(struct window *window, event_sink *sink, void *context);

// Returns memory of the window's size. `age` is 1 if it holds the picture last shown, or else 0.
struct surface window_canvas(struct window *window, int *age);

// Shows the canvas.
void window_show(struct window *window);
