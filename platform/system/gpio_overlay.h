// The standard pinout of a Raspberry Pi's header: image/pi/flapcade.dts.
#pragma once

#include "platform/outputs/leds.h"

bool gpio_overlay_is_loaded(void);

// Gives each lamp that has no name the overlay's output for it, unless another lamp has that one.
void gpio_overlay_name_lamps(struct lamp_names *names);
