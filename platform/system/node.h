// Device nodes under /dev.
#pragma once

#include "base/text.h"

// A new node is root's alone until udev gives it a group. Says whether that is why we are refused,
// which is no fault of the owner's.
bool node_awaits_udev(const char *path);

// Returns the name of a program that has the node open, or "" if none can be seen.
struct text node_holder(const char *path);
