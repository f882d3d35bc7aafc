// Changes to the state folder, whose failures become the disk's condition. See base/path.h.
#pragma once

#include "base/path.h"
#include "store/model/disk_status.h"

bool folder_make(const char *folder, struct disk *disk);
bool folder_write(const char *path, const void *bytes, size_t size, mode_t mode, struct disk *disk);

// Makes the file end with these bytes at that offset, creating it if need be, and syncs its data.
bool folder_write_at(const char *path, const void *bytes, size_t size, int64_t offset,
                     struct disk *disk);

// Puts on the disk the names that were made, moved or removed in a folder.
bool folder_sync(const char *folder, struct disk *disk);

// Makes room for "STEM-1SUFFIX" by renumbering the others. The one after `count` is lost.
void folder_rotate(const char *stem, const char *suffix, int count);
