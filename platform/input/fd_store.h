// Keeps the button devices open while the cabinet restarts. systemd's fd store holds their
// descriptors and the ring's memory, and hands them to the next process. Outside the unit it does
// nothing. It holds the connection to the coin keeper too, so the keeper ends when the unit stops.
#pragma once

#include "base/common.h"

enum { FD_STORE_DEVICES_MAX = 60 };

struct fd_store {
    int keeper; // or -1
    int memory; // the ring's, or -1 with errno
    // Those that were inherited. They are the caller's to close.
    int devices[FD_STORE_DEVICES_MAX];
    int device_count;
};

void fd_store_init(struct fd_store *fd_store);

// Starts a coin keeper if there is none. Call it once the memory holds a ring.
void fd_store_start_keeper(struct fd_store *fd_store);

void fd_store_finish(struct fd_store *fd_store);

// systemd and the keeper each drop a device by themselves when it is unplugged.
void fd_store_add_device(const struct fd_store *fd_store, int fd);
