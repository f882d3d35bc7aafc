// Stands in for udev, libevdev and systemd's fd store, so that the real reader threads can
// run with pipes for event nodes. Each node is a keyboard, named by its number.
#pragma once

#include <stdatomic.h>

#include "base/common.h"

struct fake_node {
    int number;
    int ends[2]; // the test writes events to the second
};

extern atomic_int fake_lamp_writes;

struct fake_node fake_node_make(int number);

// Has the next `input_backend_create` find the node among those that an earlier process left open.
void fake_node_leave_open(const struct fake_node *node);

// These two tell udev's listener, so there must be an input backend.
void fake_node_plug(const struct fake_node *node);
void fake_node_unplug(const struct fake_node *node);
