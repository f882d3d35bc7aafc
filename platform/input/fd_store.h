// What outlives a crash: the button devices, the journal's memory, and the connection to the
// keeper. systemd stores their descriptors and hands them to the next process. Outside the unit
// nothing is inherited or kept.
#pragma once

#include "base/common.h"

enum { FD_STORE_DEVICES_MAX = 60 };

struct fd_store {
    int keeper; // or -1
    int memory; // the journal's, or -1 with errno
    // Those that were inherited. They are the caller's to close.
    int devices[FD_STORE_DEVICES_MAX];
    int device_count;
};

void fd_store_init(struct fd_store *fd_store);

// Starts a keeper if there is none. Call it once the memory holds a journal.
void fd_store_start_keeper(struct fd_store *fd_store);

void fd_store_finish(struct fd_store *fd_store);

// systemd and the keeper each drop a device by themselves when it is unplugged.
void fd_store_add_device(const struct fd_store *fd_store, int fd);
