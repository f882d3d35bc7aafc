#include "platform/input/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool has_key_in(const struct libevdev *evdev, int first, int last)
{
    for (int key = first; key <= last; key++)
        if (libevdev_has_event_code(evdev, EV_KEY, key))
            return true;
    return false;
}

static bool has_axis(const struct libevdev *evdev, int axis)
{
    return libevdev_has_event_code(evdev, EV_ABS, axis);
}

static bool is_touchpad(const struct libevdev *evdev)
{
    return libevdev_has_event_code(evdev, EV_KEY, BTN_TOOL_FINGER) &&
           libevdev_has_property(evdev, INPUT_PROP_POINTER);
}

// A drawing tablet lies beside the screen, and says so.
static enum node_kind kind_of_pointer(const struct libevdev *evdev, struct udev_device *device)
{
    const char *ignored = udev_device_get_property_value(device, "LIBINPUT_IGNORE_DEVICE");
    if (ignored && !text_equal(ignored, "0"))
        return NODE_OTHER;
    if (!libevdev_has_event_code(evdev, EV_KEY, BTN_TOOL_PEN))
        return NODE_TOUCH;
    return libevdev_has_property(evdev, INPUT_PROP_POINTER) ? NODE_OTHER : NODE_PEN;
}

static enum node_kind kind_of(const struct libevdev *evdev, struct udev_device *device)
{
    if (libevdev_has_property(evdev, INPUT_PROP_ACCELEROMETER))
        return NODE_OTHER;
    const bool points = libevdev_has_property(evdev, INPUT_PROP_DIRECT) ||
                        libevdev_has_event_code(evdev, EV_KEY, BTN_TOUCH) ||
                        libevdev_has_event_code(evdev, EV_KEY, BTN_LEFT);
    if (points && (has_axis(evdev, ABS_X) || has_axis(evdev, ABS_MT_POSITION_X)) &&
        !is_touchpad(evdev) && !has_key_in(evdev, BTN_JOYSTICK, BTN_THUMBR))
        return kind_of_pointer(evdev, device);
    return has_key_in(evdev, KEY_ESC, KEY_MAX) || has_axis(evdev, ABS_X) ||
                   has_axis(evdev, ABS_HAT0X)
               ? NODE_BUTTONS
               : NODE_OTHER;
}

static void describe(struct device_info *info, const struct libevdev *evdev)
{
    // Bluetooth devices share their adapter's address as a port, and have their own as a name.
    const char *port = libevdev_get_id_bustype(evdev) == BUS_BLUETOOTH ? libevdev_get_uniq(evdev)
                                                                       : libevdev_get_phys(evdev);
    TEXT_COPY(info->port, port ? port : "");
    info->bus = libevdev_get_id_bustype(evdev);
    info->vendor = libevdev_get_id_vendor(evdev);
    info->product = libevdev_get_id_product(evdev);
    for (int key = 0; key < KEY_CNT; key++)
        info->keys[key] = libevdev_has_event_code(evdev, EV_KEY, key);
    for (int axis = 0; axis < ABS_CNT && !is_touchpad(evdev); axis++) {
        const struct input_absinfo *range = libevdev_get_abs_info(evdev, axis);
        if (range)
            info->axes[axis] = (struct axis_info){range->minimum, range->maximum, range->value};
    }
}

static void read_matrix(struct affine *matrix, struct udev_device *device)
{
    const char *text = udev_device_get_property_value(device, "LIBINPUT_CALIBRATION_MATRIX");
    struct affine m;
    if (text && sscanf(text, "%f %f %f %f %f %f", &m.xx, &m.xy, &m.x0, &m.yx, &m.yy, &m.y0) == 6)
        *matrix = m;
}

struct probe probe_node(struct udev_device *device)
{
    struct probe probe = {0};
    struct device_info *info = &probe.info;
    struct udev_device *parent = udev_device_get_parent(device);
    const char *name = parent ? udev_device_get_sysattr_value(parent, "name") : NULL;
    TEXT_COPY(info->node, udev_device_get_devnode(device));
    TEXT_COPY(info->name, name ? name : info->node);

    const int fd = open(info->node, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 && (errno == EACCES || errno == EPERM)) {
        probe.kind = NODE_REFUSED;
        TEXT_COPY(info->problem, "permission denied; add this user to the group \"input\"");
    }
    if (fd < 0)
        return probe;
    if (libevdev_new_from_fd(fd, &probe.evdev) == 0)
        probe.kind = kind_of(probe.evdev, device);
    if (probe.kind == NODE_OTHER) {
        libevdev_free(probe.evdev);
        probe.evdev = NULL;
        close(fd);
        return probe;
    }
    describe(info, probe.evdev);
    info->touch = probe.kind == NODE_TOUCH || probe.kind == NODE_PEN;
    const char *output = udev_device_get_property_value(device, "WL_OUTPUT");
    TEXT_COPY(probe.output.chars, info->touch && output ? output : "");
    read_matrix(&info->matrix, device);
    return probe;
}

void probe_close(struct libevdev *evdev)
{
    if (evdev)
        close(libevdev_get_fd(evdev));
    libevdev_free(evdev);
}

bool probe_is_event_node(struct udev_device *device)
{
    return udev_device_get_devnode(device) &&
           strncmp(udev_device_get_sysname(device), "event", strlen("event")) == 0;
}

void probe_each(struct udev *udev, void (*visit)(void *context, struct udev_device *device),
                void *context)
{
    struct udev_enumerate *search = udev_enumerate_new(udev);
    udev_enumerate_add_match_subsystem(search, "input");
    udev_enumerate_add_match_sysname(search, "event*");
    udev_enumerate_scan_devices(search);
    for (struct udev_list_entry *entry = udev_enumerate_get_list_entry(search); entry;
         entry = udev_list_entry_get_next(entry)) {
        struct udev_device *device =
            udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
        if (device && probe_is_event_node(device))
            visit(context, device);
        udev_device_unref(device);
    }
    udev_enumerate_unref(search);
}
