#include "tests/unit/controls/rig.h"

#include <linux/input.h>
#include <stdlib.h>
#include <string.h>

static struct rig start(const char *saved, int64_t stamp)
{
    struct problems problems = {0};
    const struct rig rig = {controls_create(test_share(), &problems), 1000 * SECOND, 0};
    assert_int_equal(problems.count, 0);
    controls_restore(rig.controls, STORE_READY, saved, (const int64_t[COIN_CHUTES]){stamp});
    return rig;
}

struct rig rig_start(const char *saved)
{
    return start(saved, 0);
}

struct rig rig_start_after_coins(int64_t stamp)
{
    return start("", stamp);
}

void rig_stop(struct rig *rig)
{
    controls_destroy(rig->controls);
}

void rig_reboot(struct rig *rig)
{
    const char *saved = controls_saved(rig->controls);
    assert_non_null(saved);
    const struct rig next = rig_start(saved);
    rig_stop(rig);
    *rig = next;
}

int rig_plug(struct rig *rig, struct device_info info, const char *port)
{
    TEXT_COPY(info.port, port);
    controls_event(rig->controls,
                   &(struct event){EVENT_ADDED, ++rig->devices, rig->now, .info = &info});
    return rig->devices;
}

void rig_unplug(struct rig *rig, int device)
{
    controls_event(rig->controls, &(struct event){EVENT_REMOVED, device, .time = rig->now});
}

void rig_key(struct rig *rig, int device, int key, bool down)
{
    controls_event(rig->controls, &(struct event){EVENT_KEY, device, rig->now, key, .value = down});
}

void rig_axis(struct rig *rig, int device, int axis, int value)
{
    controls_event(rig->controls,
                   &(struct event){EVENT_AXIS, device, rig->now, axis, .value = value});
}

void rig_touch(struct rig *rig, int device, int slot, vec2 at, bool down)
{
    controls_event(rig->controls,
                   &(struct event){EVENT_TOUCH, device, rig->now, slot, down, .at = at});
}

struct panel rig_tick(struct rig *rig)
{
    rig->now += 100 * MILLISECOND;
    return controls_tick(rig->controls, rig->now);
}

struct panel rig_tap(struct rig *rig, int device, int key)
{
    rig_key(rig, device, key, true);
    rig->now += 50 * MILLISECOND;
    rig_key(rig, device, key, false);
    return rig_tick(rig);
}

struct machine_status rig_status(const struct rig *rig)
{
    struct machine_status status = {0};
    controls_report(rig->controls, &status);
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

struct device_info fake_touch_panel(void)
{
    struct device_info info = fake_device("Panel", 0x0eef, 0x0001, KEYS(BTN_TOUCH));
    info.touch = true;
    return info;
}
