#include "platform/input/hotplug.h"

#include <string.h>

#include "base/log.h"
#include "base/text.h"

struct hotplug_scan {
    struct input_hotplug *hotplug;
    nanos now;
};

bool hotplug_init(struct input_hotplug *hotplug, struct event_queue *queue,
                  struct evdev_reader *evdev_reader, struct error *error)
{
    *hotplug =
        (struct input_hotplug){.queue = queue, .evdev_reader = evdev_reader, .udev = udev_new()};
    hotplug->monitor = udev_monitor_new_from_netlink(hotplug->udev, "udev");
    if (!hotplug->monitor || !touch_reader_init(&hotplug->touch_reader, queue))
        return failure(error, "cannot follow input devices: %m");
    udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, "input", NULL);
    udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, "leds", NULL);
    udev_monitor_enable_receiving(hotplug->monitor);
    return true;
}

static void remove_node(struct input_hotplug *hotplug, struct hotplug_node *node, nanos now)
{
    // Its last events come before its EVENT_REMOVED.
    touch_reader_remove(&hotplug->touch_reader, &node->touch);
    evdev_reader_drop_pen(hotplug->evdev_reader, node->device);
    evdev_reader_sweep(hotplug->evdev_reader);
    event_queue_post(hotplug->queue,
                     &(struct device_event){EVENT_REMOVED, node->device, .time = now});
    udev_device_unref(node->udev);
    *node = (struct hotplug_node){0};
}

void hotplug_finish(struct input_hotplug *hotplug)
{
    for (int i = 0; i < HOTPLUG_MAX; i++)
        if (hotplug->nodes[i].udev)
            remove_node(hotplug, &hotplug->nodes[i], 0);
    touch_reader_finish(&hotplug->touch_reader);
    udev_monitor_unref(hotplug->monitor);
    udev_unref(hotplug->udev);
}

// Returns a udev device's node, or a free one if `device` is NULL; NULL if there is none.
static struct hotplug_node *find(struct input_hotplug *hotplug, struct udev_device *device)
{
    for (struct hotplug_node *node = hotplug->nodes; node < hotplug->nodes + HOTPLUG_MAX; node++)
        if (device ? node->udev && text_equal(udev_device_get_syspath(node->udev),
                                              udev_device_get_syspath(device))
                   : !node->udev)
            return node;
    return NULL;
}

// Hands a node to its reader and announces it, or else fills in its problem.
static bool start_reading(struct input_hotplug *hotplug, struct hotplug_node *node,
                          struct probe *probe, struct device_event added)
{
    if ((probe->kind == NODE_BUTTONS || probe->kind == NODE_PEN) &&
        evdev_reader_add(hotplug->evdev_reader, probe, added))
        return true;
    if (probe->kind == NODE_TOUCH &&
        touch_reader_add(&hotplug->touch_reader, &node->touch, probe->info.node, added.device)) {
        event_queue_post(hotplug->queue, &added);
        return true;
    }
    if (probe->kind != NODE_REFUSED)
        TEXT_COPY(probe->info.problem, probe->kind == NODE_TOUCH
                                           ? "libinput refuses it, or another program holds it"
                                           : "another program holds it");
    return false;
}

// Desktops leave the letter out of the kernel's "HDMI-A-1", and rules are written for either.
static bool names_connector(const char *name, const char *connector)
{
    const char *letter = strstr(connector, "-A-");
    return strcasecmp(name, connector) == 0 ||
           (letter &&
            strcasecmp(name, text_format("%.*s%s", (int)(letter - connector), connector, letter + 2)
                                 .chars) == 0);
}

static void add_node(void *context, struct udev_device *device)
{
    const struct hotplug_scan *scan = context;
    struct input_hotplug *hotplug = scan->hotplug;
    struct hotplug_node *const old = find(hotplug, device);
    struct hotplug_node *const node = old ? old : find(hotplug, NULL);
    // Until udev has seen a node, it has no permissions. Its event is still to come.
    if (!node || (old && !old->refused) || !udev_device_get_is_initialized(device))
        return;

    struct probe probe = probe_node(device);
    node->for_one_output = *probe.output.chars;
    if (node->for_one_output && !names_connector(probe.output.chars, hotplug->connector.chars)) {
        if (*hotplug->connector.chars)
            log_message("input: %s (%s): left to %s", probe.info.name, probe.info.node,
                        probe.output.chars);
        probe.kind = NODE_OTHER;
    }
    const struct device_event added = {EVENT_ADDED, ++hotplug->devices_ever, scan->now,
                                       .info = &probe.info};
    const bool used = probe.kind != NODE_OTHER && start_reading(hotplug, node, &probe, added);
    const bool refused = probe.kind != NODE_OTHER && !used;
    probe_close(probe.evdev);
    if (old && refused)
        return;
    if (old)
        event_queue_post(hotplug->queue,
                         &(struct device_event){EVENT_REMOVED, old->device, .time = scan->now});
    else
        node->udev = udev_device_ref(device);
    node->device = added.device;
    node->refused = refused;
    if (refused)
        event_queue_post(hotplug->queue, &added);
    if (probe.kind != NODE_OTHER)
        log_message("input: %s (%s): %s", probe.info.name, probe.info.node,
                    refused ? probe.info.problem : "in use");
}

void hotplug_scan(struct input_hotplug *hotplug, nanos now)
{
    probe_each(hotplug->udev, add_node, &(struct hotplug_scan){hotplug, now});
}

void hotplug_set_connector(struct input_hotplug *hotplug, const char *connector, nanos now)
{
    if (text_equal(connector, hotplug->connector.chars))
        return;
    TEXT_COPY(hotplug->connector.chars, connector);
    for (int i = 0; i < HOTPLUG_MAX; i++)
        if (hotplug->nodes[i].for_one_output)
            remove_node(hotplug, &hotplug->nodes[i], now);
    hotplug_scan(hotplug, now);
}

void hotplug_read(struct input_hotplug *hotplug, nanos now)
{
    for (struct udev_device *device; (device = udev_monitor_receive_device(hotplug->monitor));) {
        struct hotplug_node *node = find(hotplug, device);
        if (!text_equal(udev_device_get_action(device), "remove")) {
            if (probe_is_event_node(device))
                add_node(&(struct hotplug_scan){hotplug, now}, device);
        } else if (node) {
            log_message("input: %s is gone", udev_device_get_devnode(node->udev));
            remove_node(hotplug, node, now);
        }
        udev_device_unref(device);
    }
}

bool hotplug_has_refused(const struct input_hotplug *hotplug)
{
    for (int i = 0; i < HOTPLUG_MAX; i++)
        if (hotplug->nodes[i].refused)
            return true;
    return false;
}
