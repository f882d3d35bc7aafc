// What can be told of the file system that holds a folder, without writing to it.
#pragma once

#include "store/model/disk_status.h"

enum { VOLUME_ROOM_BYTES = 1 << 20 }; // enough for the WAL at its longest, and a replay twice

// Fails if it is full or read-only, so that this is known before a coin depends on it.
bool volume_check(const char *folder, struct disk *disk);

// Whether there is room for any write that the store may make next.
bool volume_has_room(const char *folder);

bool volume_has_free(const char *folder, int64_t bytes);

// Fails if /etc/fstab puts the folder on a file system that is not mounted. What was written
// there now would be hidden once it is.
bool volume_check_mounted(const char *folder, struct disk *disk);

// Fails if what is written there is lost with the power: tmpfs, a RAM disk, or an overlay on one.
bool volume_check_lasting(const char *folder, struct disk *disk);
