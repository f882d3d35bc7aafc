#include "tests/unit/controls/fixture.h"

#include <linux/input.h>
#include <stdlib.h>
#include <string.h>

static struct controls_fixture start(const char *saved, int64_t pulse_time)
{
    struct problems problems = {0};
    const struct controls_fixture fixture = {controls_create(test_share(), &problems),
                                             1000 * SECOND, 0};
    assert_int_equal(problems.count, 0);
    controls_restore(fixture.controls, STORE_READY, saved,
                     (const int64_t[COIN_CHUTES]){pulse_time});
    return fixture;
}

struct controls_fixture fixture_start(const char *saved)
{
    return start(saved, 0);
}

struct controls_fixture fixture_start_after_coins(int64_t pulse_time)
{
    return start("", pulse_time);
}

void fixture_stop(struct controls_fixture *fixture)
{
    controls_destroy(fixture->controls);
}

void fixture_reboot(struct controls_fixture *fixture)
{
    const char *saved = controls_saved(fixture->controls);
    assert_non_null(saved);
    const struct controls_fixture next = fixture_start(saved);
    fixture_stop(fixture);
    *fixture = next;
}

int fixture_plug(struct controls_fixture *fixture, struct device_info info, const char *port)
{
    TEXT_COPY(info.port, port);
    controls_event(fixture->controls, &(struct device_event){EVENT_ADDED, ++fixture->devices,
                                                             fixture->now, .info = &info});
    return fixture->devices;
}

void fixture_unplug(struct controls_fixture *fixture, int device)
{
    controls_event(fixture->controls,
                   &(struct device_event){EVENT_REMOVED, device, .time = fixture->now});
}

void fixture_key(struct controls_fixture *fixture, int device, int key, bool down)
{
    controls_event(fixture->controls,
                   &(struct device_event){EVENT_KEY, device, fixture->now, key, .value = down});
}

void fixture_axis(struct controls_fixture *fixture, int device, int axis, int value)
{
    controls_event(fixture->controls,
                   &(struct device_event){EVENT_AXIS, device, fixture->now, axis, .value = value});
}

void fixture_touch(struct controls_fixture *fixture, int device, int slot, vec2 at, bool down)
{
    controls_event(fixture->controls,
                   &(struct device_event){EVENT_TOUCH, device, fixture->now, slot, down, .at = at});
}

struct input_frame fixture_tick(struct controls_fixture *fixture)
{
    fixture->now += 100 * MILLISECOND;
    return controls_tick(fixture->controls, fixture->now);
}

struct input_frame fixture_tap(struct controls_fixture *fixture, int device, int key)
{
    fixture_key(fixture, device, key, true);
    fixture->now += 50 * MILLISECOND;
    fixture_key(fixture, device, key, false);
    return fixture_tick(fixture);
}

struct machine_status fixture_status(const struct controls_fixture *fixture)
{
    struct machine_status status = {0};
    controls_report(fixture->controls, &status);
    return status;
}

struct device_info fake_device(const char *name, uint16_t vendor, uint16_t product, const int *keys)
{
    struct device_info info = {.bus = BUS_USB, .vendor = vendor, .product = product};
    TEXT_COPY(info.name, name);
    for (; *keys; keys++)
        info.keys[*keys] = true;
    return info;
}

struct device_info fake_keyboard(uint16_t vendor)
{
    struct device_info info = fake_device("Keyboard", vendor, 0x0420, KEYS(KEY_POWER));
    memset(&info.keys[KEY_ESC], true, KEY_MUTE);
    return info;
}

struct device_info fake_joystick(uint16_t vendor, uint16_t product, int buttons)
{
    struct device_info info = fake_device("Joystick", vendor, product, KEYS(BTN_TRIGGER));
    for (int i = 0; i < buttons; i++)
        info.keys[i < 16 ? BTN_TRIGGER + i : BTN_TRIGGER_HAPPY + i - 16] = true;
    info.axes[ABS_X] = info.axes[ABS_Y] = (struct axis_info){0, 255, 127};
    info.axes[ABS_HAT0X] = info.axes[ABS_HAT0Y] = (struct axis_info){-1, 1, 0};
    return info;
}

struct device_info fake_dragonrise(void)
{
    return fake_joystick(0x0079, 0x0006, 12);
}

struct device_info fake_touchscreen(void)
{
    struct device_info info = fake_device("Touchscreen", 0x0eef, 0x0001, KEYS(BTN_TOUCH));
    info.touch = true;
    return info;
}
