#include "store/disk/folder.h"

#include <errno.h>
#include <fcntl.h>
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

static bool write_all(int file, const char *bytes, size_t size, int64_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = pwrite(file, bytes + done, size - done, offset + (int64_t)done);
        if (written < 0)
            return false;
        done += written;
    }
    return true;
}

static bool finish(int file, bool done, const char *path, struct disk *disk)
{
    const int cause = errno;
    if (file >= 0)
        close(file);
    return done || disk_failure(disk, path, cause);
}

bool folder_write_at(const char *path, const void *bytes, size_t size, int64_t offset,
                     struct disk *disk)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    return finish(file,
                  file >= 0 && ftruncate(file, offset) == 0 &&
                      write_all(file, bytes, size, offset) && fdatasync(file) == 0,
                  path, disk);
}

bool folder_sync(const char *folder, struct disk *disk)
{
    const int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return finish(file, file >= 0 && fsync(file) == 0, folder, disk);
}

void folder_rotate(const char *stem, const char *suffix, int count)
{
    for (int number = count; number > 1; number--) {
        const struct path to = path_format("%s-%d%s", stem, number, suffix);
        if (rename(path_format("%s-%d%s", stem, number - 1, suffix).chars, to.chars) != 0)
            unlink(to.chars);
    }
}
