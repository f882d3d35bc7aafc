// Which of several screens is the main one. The order depends on what is plugged in where, never
// on which driver loaded first.
#pragma once

#include "platform/kms/drm_probe.h"

// Sorts a survey's screens, the likeliest first. `wanted` is the setting display.connector.
void connectors_sort(struct drm_probe *probe, const char *wanted, bool lid_shut);
