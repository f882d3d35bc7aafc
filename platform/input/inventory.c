#include "platform/input/inventory.h"

#include <string.h>

#include "base/log.h"
#include "base/text.h"

struct scan {
    struct inventory *inventory;
    nanos now;
};

bool inventory_init(struct inventory *inventory, struct mailbox *mailbox, struct buttons *buttons,
                    struct error *error)
{
    *inventory = (struct inventory){.mailbox = mailbox, .buttons = buttons, .udev = udev_new()};
    inventory->monitor = udev_monitor_new_from_netlink(inventory->udev, "udev");
    if (!inventory->monitor || !pointers_init(&inventory->pointers, mailbox))
        return failure(error, "cannot follow input devices: %m");
    udev_monitor_filter_add_match_subsystem_devtype(inventory->monitor, "input", NULL);
    udev_monitor_filter_add_match_subsystem_devtype(inventory->monitor, "leds", NULL);
    udev_monitor_enable_receiving(inventory->monitor);
    return true;
}

static void dismiss(struct inventory *inventory, struct member *member, nanos now)
{
    // Its last events come before the news that it is gone.
    pointers_remove(&inventory->pointers, &member->pointer);
    buttons_drop_pen(inventory->buttons, member->device);
    buttons_sweep(inventory->buttons);
    mailbox_post(inventory->mailbox, &(struct event){EVENT_REMOVED, member->device, .time = now});
    udev_device_unref(member->udev);
    *member = (struct member){0};
}

void inventory_finish(struct inventory *inventory)
{
    for (int i = 0; i < INVENTORY_MAX; i++)
        if (inventory->members[i].udev)
            dismiss(inventory, &inventory->members[i], 0);
    pointers_finish(&inventory->pointers);
    udev_monitor_unref(inventory->monitor);
    udev_unref(inventory->udev);
}

// Returns the member for that node, or with NULL a free place. Either may be NULL.
static struct member *find(struct inventory *inventory, struct udev_device *device)
{
    for (struct member *member = inventory->members; member < inventory->members + INVENTORY_MAX;
         member++)
        if (device ? member->udev && text_equal(udev_device_get_syspath(member->udev),
                                                udev_device_get_syspath(device))
                   : !member->udev)
            return member;
    return NULL;
}

// Hands a node to its reader and announces it, or else fills in its problem.
static bool hand_over(struct inventory *inventory, struct member *member, struct probe *probe,
                      struct event added)
{
    if ((probe->kind == NODE_BUTTONS || probe->kind == NODE_PEN) &&
        buttons_add(inventory->buttons, probe, added))
        return true;
    if (probe->kind == NODE_TOUCH &&
        pointers_add(&inventory->pointers, &member->pointer, probe->info.node, added.device)) {
        mailbox_post(inventory->mailbox, &added);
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

static void admit(void *context, struct udev_device *device)
{
    const struct scan *scan = context;
    struct inventory *inventory = scan->inventory;
    struct member *const old = find(inventory, device);
    struct member *const member = old ? old : find(inventory, NULL);
    // Until udev has seen a node, it has no permissions. Its event is still to come.
    if (!member || (old && !old->refused) || !udev_device_get_is_initialized(device))
        return;

    struct probe probe = probe_node(device);
    member->for_one_output = *probe.output.chars;
    if (member->for_one_output &&
        !names_connector(probe.output.chars, inventory->connector.chars)) {
        if (*inventory->connector.chars)
            log_message("input: %s (%s): left to %s", probe.info.name, probe.info.node,
                        probe.output.chars);
        probe.kind = NODE_OTHER;
    }
    const struct event added = {EVENT_ADDED, ++inventory->devices_ever, scan->now,
                                .info = &probe.info};
    const bool used = probe.kind != NODE_OTHER && hand_over(inventory, member, &probe, added);
    const bool refused = probe.kind != NODE_OTHER && !used;
    probe_close(probe.evdev);
    if (old && refused)
        return;
    if (old)
        mailbox_post(inventory->mailbox,
                     &(struct event){EVENT_REMOVED, old->device, .time = scan->now});
    else
        member->udev = udev_device_ref(device);
    member->device = added.device;
    member->refused = refused;
    if (refused)
        mailbox_post(inventory->mailbox, &added);
    if (probe.kind != NODE_OTHER)
        log_message("input: %s (%s): %s", probe.info.name, probe.info.node,
                    refused ? probe.info.problem : "in use");
}

void inventory_scan(struct inventory *inventory, nanos now)
{
    probe_each(inventory->udev, admit, &(struct scan){inventory, now});
}

void inventory_set_connector(struct inventory *inventory, const char *connector, nanos now)
{
    if (text_equal(connector, inventory->connector.chars))
        return;
    TEXT_COPY(inventory->connector.chars, connector);
    for (int i = 0; i < INVENTORY_MAX; i++)
        if (inventory->members[i].for_one_output)
            dismiss(inventory, &inventory->members[i], now);
    inventory_scan(inventory, now);
}

int inventory_fd(const struct inventory *inventory)
{
    return udev_monitor_get_fd(inventory->monitor);
}

void inventory_read(struct inventory *inventory, nanos now)
{
    for (struct udev_device *device; (device = udev_monitor_receive_device(inventory->monitor));) {
        struct member *member = find(inventory, device);
        if (!text_equal(udev_device_get_action(device), "remove")) {
            if (probe_is_event_node(device))
                admit(&(struct scan){inventory, now}, device);
        } else if (member) {
            log_message("input: %s is gone", udev_device_get_devnode(member->udev));
            dismiss(inventory, member, now);
        }
        udev_device_unref(device);
    }
}

bool inventory_has_refused(const struct inventory *inventory)
{
    for (int i = 0; i < INVENTORY_MAX; i++)
        if (inventory->members[i].refused)
            return true;
    return false;
}
