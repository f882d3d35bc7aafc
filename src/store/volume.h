// What can be told of the file system that holds a folder, without writing to it.
#pragma once

#include "store/disk.h"

// Fails if it is full or read-only, so that this is known before a coin depends on it.
bool volume_check(const char *folder, struct disk *disk);

// Whether what is written there is lost with the power: tmpfs, a RAM disk, or an overlay on one.
bool volume_is_in_ram(const char *folder);
