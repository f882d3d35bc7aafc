// Changes to the state folder, whose failures become the disk's condition. See base/path.h.
#pragma once

#include "base/path.h"
#include "store/model/disk_status.h"

bool folder_make(const char *folder, struct disk *disk);
bool folder_write(const char *path, const void *bytes, size_t size, mode_t mode, struct disk *disk);

// Makes room for "STEM-1SUFFIX" by renumbering the others. The one after `count` is lost.
void folder_rotate(const char *stem, const char *suffix, int count);
