// Paths as values, and changes to files that a power cut leaves either done or not begun. Those
// return once the change is on the disk, or fail with the cause in `errno`.
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "base/common.h"

struct path {
    char chars[PATH_MAX];
};

struct path path_format(const char *format, ...) PRINTF_LIKE(1, 2);
bool path_exists(const char *path);

// Creates a folder and those above it, if they are missing.
bool path_make_folder(const char *folder);

// Writes a whole file in place of any other, making its folder.
bool path_write_atomically(const char *path, const void *bytes, size_t size, mode_t mode);
