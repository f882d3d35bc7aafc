// Files in the state folder, changed so that a power cut leaves either the old or the new.
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "store/disk.h"

struct path {
    char chars[PATH_MAX];
};

struct path path_format(const char *format, ...) PRINTF_LIKE(1, 2);
bool path_exists(const char *path);

// Creates a folder and those above it, if they are missing.
bool folder_make(const char *folder, struct disk *disk);

// Writes a whole file in place of any other, making its folder, and returns once it is on the disk.
bool folder_write(const char *path, const void *bytes, size_t size, mode_t mode, struct disk *disk);

// Makes room for "STEM-1SUFFIX" by renumbering the others. The one after `count` is lost.
void folder_rotate(const char *stem, const char *suffix, int count);
