// The devices that are plugged in, and all that depends on several at once: which player each board
// belongs to (its seat), which bindings apply to it, and whether it counts yet. A device that may
// be a phantom is unconfirmed, and so takes no seat and adds no buttons, until it is first used.
#pragma once

#include "controls/controls.h"
#include "controls/device.h"
#include "controls/saved_bindings.h"

enum { DEVICES_MAX = 64 };

struct device_list {
    struct saved_bindings *saved;
    struct device *items[DEVICES_MAX]; // in the order of their ports
    int count;
    unsigned buttons[MAX_PLAYERS]; // the sets of `enum button` that the cabinet has
    bool has_touch;
};

void device_list_add(struct device_list *list, const struct device_event *added,
                     const struct profiles *profiles);
struct device *device_list_find(const struct device_list *list, int id);

// Frees a device. The others keep their seats, so that a loose plug does not swap the players.
void device_list_remove(struct device_list *list, struct device *device);

// Notes that one of a device's keys or axes has been used.
void device_list_confirm(struct device_list *list, struct device *device, int code);

// Call one of these when the bindings change. The first also does the second.
void device_list_assign_seats(struct device_list *list);
void device_list_update_keymaps(struct device_list *list);

// Says whether a device has no profile, while another node of its plug has one.
bool device_list_is_secondary(const struct device_list *list, const struct device *device);

// Names a device's key or axis so that `device_list_has_binding` knows it after a reboot.
struct binding device_list_binding(const struct device_list *list, const struct device *device,
                                   int code);
bool device_list_has_binding(const struct device_list *list, const struct binding *binding,
                             const struct device *device);

struct device_summary device_list_describe(const struct device_list *list,
                                           const struct device *device);
