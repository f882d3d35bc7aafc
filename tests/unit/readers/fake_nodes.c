#include "tests/unit/readers/fake_nodes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/input/fd_store.h"
#include "platform/input/probe.h"
#include "tests/unit/support/test.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

struct udev_monitor {
    int ends[2];
};

struct udev_device {
    struct text name;
    int fd; // of its own, or -1 in the event of a removal
    int references;
};

// Its fields are touched as the real one's are, but where ThreadSanitizer can see it.
struct libevdev {
    int fd, last_value;
};

atomic_int fake_lamp_writes;
static struct udev_monitor monitor;
static struct fd_store inherited;

struct fake_node fake_node_make(int number)
{
    struct fake_node node = {.number = number};
    assert_int_equal(pipe2(node.ends, O_NONBLOCK), 0);
    return node;
}

void fake_node_leave_open(const struct fake_node *node)
{
    inherited.devices[inherited.device_count++] = dup(node->ends[0]);
}

static void announce(const struct fake_node *node, int fd)
{
    const struct udev_device event = {text_format("%d", node->number), fd, 1};
    assert_int_equal(write(monitor.ends[1], &event, sizeof event), sizeof event);
}

void fake_node_plug(const struct fake_node *node)
{
    announce(node, dup(node->ends[0]));
}

void fake_node_unplug(const struct fake_node *node)
{
    close(node->ends[0]);
    close(node->ends[1]);
    announce(node, -1);
}

void fd_store_init(struct fd_store *fd_store)
{
    *fd_store = inherited;
    fd_store->memory = memfd_create("ring", 0);
    inherited = (struct fd_store){0};
}

void fd_store_finish(struct fd_store *fd_store)
{
    close(fd_store->memory);
}

void fd_store_start_keeper(struct fd_store *fd_store)
{
}

void fd_store_add_device(const struct fd_store *fd_store, int fd)
{
}

struct probe probe_node(struct udev_device *device)
{
    struct probe probe = {.kind = NODE_BUTTONS, .evdev = allocate(1, sizeof(struct libevdev))};
    probe.evdev->fd = device->fd;
    TEXT_COPY(probe.info.name, device->name.chars);
    return probe;
}

void probe_close(struct libevdev *evdev)
{
    if (evdev)
        close(evdev->fd);
    free(evdev);
}

bool probe_is_event_node(struct udev_device *device)
{
    return true;
}

void probe_each(struct udev *udev, void (*visit)(void *context, struct udev_device *device),
                void *context)
{
}

struct udev_monitor *udev_monitor_new_from_netlink(struct udev *udev, const char *name)
{
    return pipe2(monitor.ends, O_NONBLOCK) == 0 ? &monitor : NULL;
}

struct udev_monitor *udev_monitor_unref(struct udev_monitor *udev_monitor)
{
    close(udev_monitor->ends[0]);
    close(udev_monitor->ends[1]);
    return NULL;
}

struct udev_device *udev_monitor_receive_device(struct udev_monitor *udev_monitor)
{
    struct udev_device *device = allocate(1, sizeof *device);
    if (read(udev_monitor->ends[0], device, sizeof *device) == sizeof *device)
        return device;
    free(device);
    return NULL;
}

struct udev_device *udev_device_unref(struct udev_device *udev_device)
{
    if (--udev_device->references == 0)
        free(udev_device);
    return NULL;
}

struct udev_device *udev_device_ref(struct udev_device *udev_device)
{
    udev_device->references++;
    return udev_device;
}

void libevdev_free(struct libevdev *dev)
{
    free(dev);
}

#define FAKE(type, name, parameters, result) \
    type name parameters \
    { \
        return (result); \
    }

#define MONITOR struct udev_monitor *udev_monitor
#define DEVICE struct udev_device *udev_device

// clang-format off
FAKE(int, udev_monitor_filter_add_match_subsystem_devtype,
     (MONITOR, const char *subsystem, const char *devtype), 0)
FAKE(int, udev_monitor_enable_receiving, (MONITOR), 0)
FAKE(int, udev_monitor_get_fd, (MONITOR), udev_monitor->ends[0])
FAKE(int, udev_device_get_is_initialized, (DEVICE), true)
FAKE(const char *, udev_device_get_syspath, (DEVICE), udev_device->name.chars)
FAKE(const char *, udev_device_get_devnode, (DEVICE), udev_device->name.chars)
FAKE(const char *, udev_device_get_action, (DEVICE), udev_device->fd < 0 ? "remove" : "add")

FAKE(int, libevdev_get_fd, (const struct libevdev *dev), dev->fd)
FAKE(int, libevdev_change_fd, (struct libevdev *dev, int fd), (dev->fd = fd, 0))
FAKE(int, libevdev_set_clock_id, (struct libevdev *dev, int clockid), 0)
FAKE(int, libevdev_grab, (struct libevdev *dev, enum libevdev_grab_mode grab), 0)
FAKE(int, libevdev_next_event, (struct libevdev *dev, unsigned flags, struct input_event *ev),
     (dev->last_value = 0, -EAGAIN))
FAKE(int, libevdev_set_event_value, (struct libevdev *dev, unsigned type, unsigned code, int value),
     (dev->last_value = value, 0))
FAKE(int, libevdev_kernel_set_led_value,
     (struct libevdev *dev, unsigned code, enum libevdev_led_value value),
     (atomic_fetch_add(&fake_lamp_writes, 1), dev->last_value = value, 0))
// clang-format on

// NOLINTEND(misc-unused-parameters)
