// Device nodes under /dev.
#pragma once

#include "base/common.h"

// A new node is root's alone until udev gives it a group. Says whether that is why we are refused,
// which is no fault of the owner's.
bool node_awaits_udev(const char *path);
