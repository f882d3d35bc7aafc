// Stands in for the C library's calls beneath the store and SQLite, to make the disk misbehave.
// Files are real, but a sync is only counted, which keeps the tests quick.
#pragma once

#include <stdatomic.h>

enum { FAKE_DISK_CUT = 86 }; // the exit status after a power cut

struct fake_disk {
    atomic_int write_error; // an errno for writes, or zero
    atomic_int writes_left; // so many succeed before that begins
    atomic_int sync_error;
    atomic_int open_error; // for every file
    atomic_bool read_only;
    atomic_bool in_ram;
    atomic_bool stalled; // a sync does not return until this is cleared
    atomic_int syncs;
    atomic_int free_kilobytes; // what the file system admits to; zero for plenty
    // The power goes at this many writes, syncs, renames and removals from now; zero for never. All
    // that was written and not synced then turns to zeros, and the process ends.
    atomic_int cut_in;
    const char *fstab; // the file that stands for /etc/fstab; NULL for none
};

extern struct fake_disk fake_disk;
