#include "base/path.h"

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

bool path_make_folder(const char *folder)
{
    struct error error;
    return path_exists(folder) || (file_make_folders(folder, &error) && sync_name(folder));
}

static bool write_new(const char *path, const uint8_t *bytes, size_t size, mode_t mode)
{
    unlink(path);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0)
        return false;
    if (file_write_at(file, bytes, size, 0))
        return sync_and_close(file);
    close(file);
    return false;
}

bool path_write_atomically(const char *path, const void *bytes, size_t size, mode_t mode)
{
    const struct path draft = path_format("%s.new", path);
    if (!path_make_folder(parent_of(path).chars))
        return false;
    if (write_new(draft.chars, bytes, size, mode) && rename(draft.chars, path) == 0 &&
        sync_name(path))
        return true;
    const int cause = errno;
    unlink(draft.chars);
    errno = cause;
    return false;
}
