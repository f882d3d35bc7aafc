#include "store/disk/folder.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

bool folder_make(const char *folder, struct disk *disk)
{
    return path_make_folder(folder) || disk_failure(disk, folder, errno);
}

bool folder_write(const char *path, const void *bytes, size_t size, mode_t mode, struct disk *disk)
{
    return path_write_atomically(path, bytes, size, mode) || disk_failure(disk, path, errno);
}

void folder_rotate(const char *stem, const char *suffix, int count)
{
    for (int number = count; number > 1; number--) {
        const struct path to = path_format("%s-%d%s", stem, number, suffix);
        if (rename(path_format("%s-%d%s", stem, number - 1, suffix).chars, to.chars) != 0)
            unlink(to.chars);
    }
}
