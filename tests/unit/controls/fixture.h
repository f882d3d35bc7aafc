// Controls with the real profiles, a clock, and devices to plug in.
#pragma once

#include "controls/controls.h"
#include "tests/unit/support/test.h"

#define KEYS(...) ((const int[]){__VA_ARGS__, 0})

struct controls_fixture {
    struct controls *controls;
    nanos now;
    int devices;
};

// `saved` is what the store kept.
struct controls_fixture fixture_start(const char *saved);
struct controls_fixture fixture_start_after_coins(int64_t pulse_time);
void fixture_stop(struct controls_fixture *fixture);

// Stops it and starts another with what it saved, and with no devices.
void fixture_reboot(struct controls_fixture *fixture);

// Returns the device's number.
int fixture_plug(struct controls_fixture *fixture, struct device_info info, const char *port);
void fixture_unplug(struct controls_fixture *fixture, int device);

void fixture_key(struct controls_fixture *fixture, int device, int key, bool down);
void fixture_axis(struct controls_fixture *fixture, int device, int axis, int value);
void fixture_touch(struct controls_fixture *fixture, int device, int slot, vec2 at, bool down);

// Lets a tenth of a second pass, and ticks.
struct input_frame fixture_tick(struct controls_fixture *fixture);

// Holds a key for 50 ms, lets go, and ticks.
struct input_frame fixture_tap(struct controls_fixture *fixture, int device, int key);

struct machine_status fixture_status(const struct controls_fixture *fixture);

// `keys` ends with 0.
struct device_info fake_device(const char *name, uint16_t vendor, uint16_t product,
                               const int *keys);
struct device_info fake_keyboard(uint16_t vendor);
struct device_info fake_joystick(uint16_t vendor, uint16_t product, int buttons);
struct device_info fake_dragonrise(void);
struct device_info fake_touchscreen(void);
