#include "platform/kms/lid.h"

#include <fcntl.h>
#include <libudev.h>
#include <linux/input.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "platform/input/probe.h"

struct lid {
    struct udev *udev;
    struct udev_monitor *monitor;
    int descriptor; // or -1
};

// Says whether SW_LID is among the switches that a request of evdev's returns.
static bool reports_lid(int descriptor, unsigned long request)
{
    unsigned long switches = 0;
    return ioctl(descriptor, request, &switches) >= 0 && switches >> SW_LID & 1;
}

static bool is_lid(int descriptor)
{
    return reports_lid(descriptor, EVIOCGBIT(EV_SW, sizeof(long)));
}

static void try_device(void *context, struct udev_device *device)
{
    struct lid *lid = context;
    const char *node = udev_device_get_devnode(device);
    if (!node || !udev_device_get_property_value(device, "ID_INPUT_SWITCH") ||
        is_lid(lid->descriptor))
        return;
    if (lid->descriptor >= 0)
        close(lid->descriptor);
    lid->descriptor = open(node, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

struct lid *lid_create(void)
{
    struct lid *lid = allocate(1, sizeof *lid);
    lid->descriptor = -1;
    lid->udev = udev_new();
    lid->monitor = udev_monitor_new_from_netlink(lid->udev, "udev");
    if (lid->monitor) {
        udev_monitor_filter_add_match_subsystem_devtype(lid->monitor, "input", NULL);
        udev_monitor_enable_receiving(lid->monitor);
    }
    probe_each(lid->udev, try_device, lid);
    return lid;
}

void lid_destroy(struct lid *lid)
{
    if (lid->descriptor >= 0)
        close(lid->descriptor);
    udev_monitor_unref(lid->monitor);
    udev_unref(lid->udev);
    free(lid);
}

// The switch is polled, because its events would not come while another reader has grabbed it.
bool lid_is_shut(struct lid *lid)
{
    struct udev_device *device;
    while (lid->monitor && (device = udev_monitor_receive_device(lid->monitor))) {
        try_device(lid, device);
        udev_device_unref(device);
    }
    return reports_lid(lid->descriptor, EVIOCGSW(sizeof(long)));
}
