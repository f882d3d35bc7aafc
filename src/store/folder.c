#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/format.h"

struct path path_format(const char *format, ...)
{
    struct path path;
    FORMAT_ARGUMENTS(path.chars, sizeof path.chars, format);
    return path;
}

bool path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 || errno != ENOENT;
}

static struct path parent_of(const char *path)
{
    struct path copy = path_format("%s", path);
    return path_format("%s", dirname(copy.chars));
}

static bool sync_and_close(int file)
{
    const bool synced = fsync(file) == 0;
    return close(file) == 0 && synced;
}

// A new name is on the disk only once the folder that holds it is.
static bool sync_name(const char *path)
{
    const int parent = open(parent_of(path).chars, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return parent >= 0 && sync_and_close(parent);
}

bool folder_make(const char *folder, struct disk *disk)
{
    struct error error;
    if (path_exists(folder))
        return true;
    return (file_make_folders(folder, &error) && sync_name(folder)) ||
           disk_failure(disk, folder, errno);
}

static bool write_new(const char *path, const uint8_t *bytes, size_t size, mode_t mode)
{
    unlink(path);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0)
        return false;
    for (size_t done = 0; done < size;) {
        const ssize_t written = pwrite(file, bytes + done, size - done, (off_t)done);
        if (written < 0) {
            close(file);
            return false;
        }
        done += written;
    }
    return sync_and_close(file);
}

bool folder_write(const char *path, const void *bytes, size_t size, mode_t mode, struct disk *disk)
{
    const struct path draft = path_format("%s.new", path);
    if (!folder_make(parent_of(path).chars, disk))
        return false;
    if (write_new(draft.chars, bytes, size, mode) && rename(draft.chars, path) == 0 &&
        sync_name(path))
        return true;
    disk_failure(disk, path, errno);
    unlink(draft.chars);
    return false;
}

void folder_rotate(const char *stem, const char *suffix, int count)
{
    for (int number = count; number > 1; number--) {
        const struct path to = path_format("%s-%d%s", stem, number, suffix);
        if (rename(path_format("%s-%d%s", stem, number - 1, suffix).chars, to.chars) != 0)
            unlink(to.chars);
    }
}
