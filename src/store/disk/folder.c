#include "store/disk/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/tree.h"

bool folder_make(const char *folder, struct disk *disk)
{
    return path_make_folder(folder) || disk_failure(disk, folder, errno);
}

bool folder_write(const char *path, const void *bytes, size_t size, mode_t mode, struct disk *disk)
{
    return path_write_atomically(path, bytes, size, mode) || disk_failure(disk, path, errno);
}

bool folder_write_at(const char *path, const void *bytes, size_t size, int64_t offset,
                     struct disk *disk)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    const bool written = (file >= 0 && ftruncate(file, offset) == 0 &&
                          file_write_at(file, bytes, size, offset) && fdatasync(file) == 0) ||
                         disk_failure(disk, path, errno);
    if (file >= 0)
        close(file);
    return written;
}

bool folder_sync(const char *folder, struct disk *disk)
{
    return tree_sync_names(folder) || disk_failure(disk, folder, errno);
}

void folder_rotate(const char *stem, const char *suffix, int count)
{
    for (int number = count; number > 1; number--) {
        const struct path to = path_format("%s-%d%s", stem, number, suffix);
        if (rename(path_format("%s-%d%s", stem, number - 1, suffix).chars, to.chars) != 0)
            unlink(to.chars);
    }
}
