// Tells, through udev, when a display card or a screen may have come, gone or changed.
#pragma once

#include "base/error.h"

struct hotplug;

// Returns NULL with the cause.
struct hotplug *hotplug_create(struct error *error);
void hotplug_destroy(struct hotplug *hotplug);

// It becomes readable at a change.
int hotplug_descriptor(const struct hotplug *hotplug);

// Discards the pending events. They do not say reliably what changed, so the caller probes again.
void hotplug_clear(struct hotplug *hotplug);
